package io.gpuusher.cluster;

import io.gpuusher.cluster.memory.PoolMemoryMap;
import io.gpuusher.cluster.memory.StoredPools;
import io.gpuusher.cluster.node.Node;
import io.gpuusher.cluster.source.CandidateSource;
import io.gpuusher.input.InputException;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.Listing;
import io.gpuusher.kube.Query;
import io.gpuusher.kube.Reflector;
import io.gpuusher.kube.WatchedKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/** Fills a cluster from the API server, once or from now on. */
public final class ClusterWatcher {

    private static final int LISTS_AT_ONCE = 4;

    private ClusterWatcher() {}

    /** Until the connection is closed. */
    public static CatchUp follow(Cluster cluster, Api api, PoolMemoryMap memory, Reflector.Pace pace) {
        // The webhook reads its configuration from a file.
        cluster.store(InstalledConfig.KIND).inTouch();
        List<WatchedKind<?>> widening = Stream.concat(
                        Stream.of(Node.KIND, Namespaces.KIND),
                        CandidateSource.all().stream().flatMap(source -> source.inputs().stream()))
                .toList();
        Map<WatchedKind<?>, Reflector> watches = new HashMap<>();
        for (Store<?> store : unlisted(cluster)) {
            watches.put(
                    store.kind(),
                    api.follow(
                            store.kind().equals(StoredPools.KIND)
                                    ? memory.query()
                                    : store.kind().query(),
                            store,
                            widening.contains(store.kind()) ? pace : pace.relaxed()));
        }
        return new CatchUp(cluster, api, watches);
    }

    /** Lists everything once. What may not be read becomes doubt, but without nodes there is nothing to say. */
    public static void listOnce(Cluster cluster, Api api) {
        Store<?> nodes = cluster.store(Node.KIND);
        Listing.of(api, Node.KIND.query()).orElseThrow().list(nodes::changed, nodes::unreadable);
        nodes.inTouch();
        Installation installation = Installation.find(api);
        installation.list(cluster.store(InstalledConfig.KIND), "", api);
        installation.list(cluster.store(StoredPools.KIND), "-pools", api);
        // Most of the time goes on waiting for the API server, so several kinds are listed at once.
        ExecutorService lists = Executors.newFixedThreadPool(LISTS_AT_ONCE);
        try {
            unlisted(cluster).stream()
                    .filter(store -> store.lastStatus() == 0)
                    .map(store -> CompletableFuture.runAsync(
                            () -> list(store, store.kind().query(), api), lists))
                    .toList()
                    .forEach(CompletableFuture::join);
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        } finally {
            lists.shutdownNow();
        }
    }

    static void list(Store<?> store, Query query, Api api) {
        new Reflector(api, query, store, Reflector.Pace.USUAL).advance();
        // As doubt, a busy moment would let a pod pass that is denied a second later.
        if (store.lastStatus() == 429) {
            throw new InputException(
                    "the API server is too busy to list " + query.resource() + " (HTTP 429); try again");
        }
    }

    private static List<Store<?>> unlisted(Cluster cluster) {
        return cluster.stores().stream().filter(store -> !store.wasListed()).toList();
    }
}
