package io.gpuusher.cluster.pool;

import java.util.HashMap;
import java.util.Map;

/** Keeps each group's last back-off while a retry hides it: in a stock-out, the status alternates between Backoff and InProgress. Not thread-safe. */
public final class Backoffs {
    private Map<String, GroupActivity> last = Map.of();

    /** A retry counts as failing until it brings a node, or the autoscaler comes to rest. */
    public Map<String, GroupActivity> withHidden(Map<String, GroupActivity> now) {
        Map<String, GroupActivity> seen = new HashMap<>(now);
        last.forEach((group, before) -> {
            if (before.isFailing()) {
                seen.computeIfPresent(
                        group,
                        (unused, activity) ->
                                activity.nodes() > before.nodes() || !(activity.isInProgress() || activity.isFailing())
                                        ? activity
                                        : new GroupActivity(
                                                before.status(),
                                                activity.isFailing() ? activity.errorCode() : before.errorCode(),
                                                before.since(),
                                                activity.nodes(),
                                                activity.target(),
                                                activity.maxNodes()));
            }
        });
        last = seen;
        return seen;
    }
}
