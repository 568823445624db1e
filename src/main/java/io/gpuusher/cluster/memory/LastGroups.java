package io.gpuusher.cluster.memory;

import io.gpuusher.cluster.node.NodeGroup;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The autoscaler's groups, as its status last gave them. It deletes the status whenever it stops, and a restart must not make its pools unknown.
 *
 * @param groups each with one node if it had any, so that ordinary scaling changes nothing
 * @param gone whether a replica has seen that the status is gone
 * @param since when either last changed
 */
public record LastGroups(List<NodeGroup> groups, boolean gone, Instant since) {
    static final LastGroups NONE = new LastGroups(List.of(), false, Instant.EPOCH);

    /** For how long the groups count once the status is gone. */
    private static final Duration GRACE = Duration.ofMinutes(30);

    /** @param status the groups that it lists now */
    LastGroups after(List<NodeGroup> status, Instant now) {
        // The later of two records wins, also after a clock was set back.
        Instant later = Collections.max(List.of(now, since.plusMillis(1)));
        if (status.isEmpty()) {
            return gone || groups.isEmpty() ? this : new LastGroups(groups, true, later);
        }
        // An autoscaler that is starting lists nothing yet.
        if (!groups.isEmpty()
                && !gone
                && status.stream().allMatch(group -> group.name().isEmpty())) {
            return this;
        }
        List<NodeGroup> coarse = status.stream()
                .map(group ->
                        new NodeGroup(group.name(), Math.min(1, group.nodes()), group.maxNodes(), group.namespace()))
                .sorted(Comparator.comparing(NodeGroup::name))
                .toList();
        return !gone && coarse.equals(groups) ? this : new LastGroups(coarse, false, later);
    }

    LastGroups merge(LastGroups other) {
        return other.since.isAfter(since) || (groups.isEmpty() && other.since.equals(since)) ? other : this;
    }

    LastGroups at(Instant now) {
        return gone && since.plus(GRACE).isBefore(now) && !groups.isEmpty()
                ? new LastGroups(List.of(), true, since.plusMillis(1))
                : this;
    }

    /** For want of room: only that there were groups. */
    LastGroups unnamed() {
        return new LastGroups(
                groups.stream()
                        .limit(1)
                        .map(group -> NodeGroup.unknown(group.namespace()))
                        .toList(),
                gone,
                since);
    }
}
