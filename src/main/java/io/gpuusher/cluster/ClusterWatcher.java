package io.gpuusher.cluster;

import io.gpuusher.cluster.memory.PoolMemory;
import io.gpuusher.cluster.memory.PoolMemoryMap;
import io.gpuusher.cluster.node.Node;
import io.gpuusher.cluster.source.CandidateSource;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.Listing;
import io.gpuusher.kube.Reflector;
import io.gpuusher.kube.WatchedKind;
import java.util.List;
import java.util.stream.Stream;

/** Fills a cluster from the API server, once or from now on. */
public final class ClusterWatcher {

    private ClusterWatcher() {}

    /** Until the connection is closed. */
    public static void follow(Cluster cluster, Api api, PoolMemoryMap memory, Reflector.Pace pace) {
        // The webhook reads its configuration from a file.
        cluster.store(InstalledConfig.KIND).inTouch();
        List<WatchedKind<?>> widening = Stream.concat(
                        Stream.of(Node.KIND, Namespaces.KIND),
                        CandidateSource.all().stream().flatMap(source -> source.inputs().stream()))
                .toList();
        for (Store<?> store : unlisted(cluster)) {
            api.follow(
                    store.kind().equals(PoolMemory.KIND)
                            ? memory.query()
                            : store.kind().query(),
                    store,
                    widening.contains(store.kind()) ? pace : pace.relaxed());
        }
    }

    /** Lists everything once. What may not be read becomes doubt, but without nodes there is nothing to say. */
    public static void listOnce(Cluster cluster, Api api) {
        Store<?> nodes = cluster.store(Node.KIND);
        Listing.of(api, Node.KIND.query()).orElseThrow().list(nodes::changed);
        nodes.inTouch();
        unlisted(cluster)
                .forEach(store -> new Reflector(api, store.kind().query(), store, Reflector.Pace.USUAL).advance());
    }

    private static List<Store<?>> unlisted(Cluster cluster) {
        return cluster.stores().stream().filter(store -> !store.wasListed()).toList();
    }
}
