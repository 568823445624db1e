package io.gpuusher.cluster.source;

import static java.util.Objects.requireNonNull;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.dra.Devices;
import io.gpuusher.cluster.memory.RememberedPools;
import io.gpuusher.cluster.node.LiveNodes;
import io.gpuusher.config.Config;
import io.gpuusher.kube.WatchedKind;
import java.util.List;
import java.util.Map;

/**
 * All that a source may read.
 *
 * @param vacant what is remembered of the pools and zones that have no nodes
 * @param inputs the objects of the kinds that it declared
 */
public record Evidence(
        Config config,
        Vocabulary vocabulary,
        LiveNodes live,
        RememberedPools vacant,
        Devices devices,
        Map<WatchedKind<?>, List<?>> inputs) {
    @SuppressWarnings("unchecked") // Each list was made for its key.
    <T> List<T> objects(WatchedKind<T> kind) {
        return (List<T>) requireNonNull(inputs.get(kind), "a source must declare what it reads");
    }
}
