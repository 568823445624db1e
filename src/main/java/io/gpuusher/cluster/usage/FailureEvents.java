package io.gpuusher.cluster.usage;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.inventory.ScaleUp;
import io.gpuusher.usage.ClusterEvent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The failed scale-ups that only Events show: Karpenter deletes a claim that finds no capacity, and the autoscaler's retry hides its last error. */
public final class FailureEvents {
    private static final Set<String> OF_GROUPS = Set.of("ScaleUpFailed", "ScaleUpTimedOut", "FailedToScaleUpGroup");

    /** The clouds write their codes as LIKE_THIS or LikeThisOne. The autoscaler puts a class of its own before them. */
    private static final Pattern CODE = Pattern.compile(
            "\\b([A-Z]+(_[A-Z]+)+|(?!NodeClaim|NodePool|CreateFleet|OutOfResource\\.)[A-Z][a-z]*([A-Z]+[a-z]+)+)\\b");

    private static final Pattern GROUP = Pattern.compile("group (\\S+?)[:;,]?( |$)");

    private FailureEvents() {}

    /**
     * The latest failure in each pool and zone.
     *
     * @param events recent ones, oldest first
     * @param byGroup what the autoscaler's status says of each group
     */
    public static List<ScaleUp> in(List<ClusterEvent> events, Map<String, ScaleUp> byGroup, Catalog catalog) {
        Map<List<String>, ScaleUp> latest = new LinkedHashMap<>();
        for (ClusterEvent event : events) {
            failure(event, byGroup, catalog)
                    .ifPresent(failure -> latest.put(List.of(failure.pool(), failure.zone()), failure));
        }
        return List.copyOf(latest.values());
    }

    /** The cloud's code in an Event's message, or else the Event's reason. */
    public static String code(ClusterEvent event) {
        return CODE.matcher(event.message())
                .results()
                .map(found -> found.group(1))
                .findFirst()
                .orElse(event.reason());
    }

    private static Optional<ScaleUp> failure(ClusterEvent event, Map<String, ScaleUp> byGroup, Catalog catalog) {
        if (event.reason().equals("InsufficientCapacityError")) {
            // A claim is named after its NodePool.
            return Optional.of(ScaleUp.failing(
                    event.about().name().replaceFirst("-[a-z0-9]+$", ""),
                    "",
                    code(event)
                            + catalog.zoneIn(event.message())
                                    .map(zone -> " in " + zone)
                                    .orElse(""),
                    event.time()));
        }
        if (event.reason().equals("NoCompatibleInstanceTypes")) {
            return Optional.of(ScaleUp.failing(event.about().name(), "", event.reason(), event.time()));
        }
        return !OF_GROUPS.contains(event.reason())
                ? Optional.empty()
                : GROUP.matcher(event.message())
                        .results()
                        .flatMap(group -> Stream.ofNullable(byGroup.get(group.group(1))))
                        .findFirst()
                        .filter(now -> now.state() == ScaleUp.Standing.IN_PROGRESS)
                        .map(now -> ScaleUp.failing(now.pool(), now.zone(), code(event), event.time()));
    }
}
