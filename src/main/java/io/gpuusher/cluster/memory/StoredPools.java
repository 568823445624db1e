package io.gpuusher.cluster.memory;

import io.gpuusher.kube.WatchedKind;

/**
 * What one ConfigMap holds.
 *
 * @param outdated whether that is in an earlier format, and so should be written once more
 */
public record StoredPools(RememberedPools pools, boolean outdated) {
    public static final WatchedKind<StoredPools> KIND = WatchedKind.ofOurConfigMaps(
            "data(" + MemoryFormat.KEY + " " + MemoryFormat.V1_DETAILS_KEY + ")", MemoryFormat::read);
}
