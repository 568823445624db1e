package io.gpuusher.cluster;

import io.gpuusher.cluster.memory.PoolMemory;
import io.gpuusher.cluster.memory.PoolMemoryMap;
import io.gpuusher.cluster.node.Node;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.Listing;
import io.gpuusher.kube.Query;
import io.gpuusher.kube.Reflector;
import java.util.ArrayList;
import java.util.List;

/** Fills a cluster from the API server, once or for as long as it is open. */
public final class ClusterWatcher implements AutoCloseable {
    private final List<Thread> threads = new ArrayList<>();

    public ClusterWatcher(Cluster cluster, Api api, PoolMemoryMap memory, Reflector.Pace pace) {
        // The webhook reads its configuration from a file.
        cluster.store(InstalledConfig.KIND).inTouch();
        for (Store<?> store : unlisted(cluster)) {
            Query query = store.kind().equals(PoolMemory.KIND)
                    ? memory.query()
                    : store.kind().query();
            Thread thread = new Thread(new Reflector(api, query, store, pace), "watch-" + query.plural());
            thread.setDaemon(true);
            thread.start();
            threads.add(thread);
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

    @Override
    public void close() {
        threads.forEach(Thread::interrupt);
    }
}
