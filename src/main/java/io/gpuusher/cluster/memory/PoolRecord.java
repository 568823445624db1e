package io.gpuusher.cluster.memory;

import java.time.Instant;
import java.util.List;

/**
 * What is remembered of a pool as a whole, with or without accelerators.
 *
 * @param groups the autoscaler groups that it had when it last had nodes
 */
public record PoolRecord(String pool, Instant lastSeen, boolean accelerators, List<String> groups) {
    /** The later of the two. A status that could not be read does not erase the groups. */
    PoolRecord merge(PoolRecord other) {
        if (lastSeen.isAfter(other.lastSeen)) {
            return other.merge(this);
        }
        return other.groups.isEmpty() ? new PoolRecord(pool, other.lastSeen, other.accelerators, groups) : other;
    }

    boolean saysTheSameAs(PoolRecord fresh) {
        return accelerators == fresh.accelerators && (fresh.groups.isEmpty() || groups.equals(fresh.groups));
    }
}
