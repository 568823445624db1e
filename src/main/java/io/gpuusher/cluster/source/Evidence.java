package io.gpuusher.cluster.source;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.dra.DeviceClasses;
import io.gpuusher.cluster.node.LiveNodes;
import io.gpuusher.cluster.pool.Offerings;
import io.gpuusher.cluster.pool.Pools;
import io.gpuusher.config.Config;
import io.gpuusher.kube.WatchedKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * All that a source may read.
 *
 *
 * @param unpublished the accelerator classes whose driver has published nothing
 * @param inputs the objects of the kinds that it declared
 */
public record Evidence(
        Config config,
        Vocabulary vocabulary,
        LiveNodes live,
        Pools pools,
        List<DeviceClasses.DeviceClass> unpublished,
        SourceObjects inputs) {
    <T> List<T> objects(WatchedKind<T> kind) {
        return inputs.of(kind);
    }

    /** The most of each accelerator that nodes of each machine type were seen to offer. */
    Map<String, Map<String, Long>> seenByMachineType() {
        Map<String, Map<String, Long>> seen = new HashMap<>();
        pools.everyTemplate()
                .forEach(template -> template.accelerators(vocabulary)
                        .forEach((name, amount) -> seen.computeIfAbsent(
                                        vocabulary.catalog().machineType(template.labels()), unused -> new HashMap<>())
                                .merge(name, amount, Math::max)));
        return seen;
    }

    Offerings offerings() {
        return new Offerings(config.offerings(), pools, vocabulary);
    }
}
