package io.gpuusher.inventory;

import java.util.OptionalLong;

/**
 * What is known of a pool as a whole.
 *
 * @param lastSeen the day on which it last had nodes, if all that we know of its nodes is from memory; otherwise empty
 * @param maxNodes over all its zones, if its declaration or its autoscaler groups say
 * @param drift a sentence on how its declaration differs from the cluster; empty if it does not
 */
public record PoolFacts(String lastSeen, OptionalLong maxNodes, Growth growth, String drift) {
    public static final PoolFacts NONE = new PoolFacts("", OptionalLong.empty(), Growth.NONE, "");
}
