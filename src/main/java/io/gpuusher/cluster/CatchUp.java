package io.gpuusher.cluster;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.gpuusher.cluster.dra.DeviceClaims;
import io.gpuusher.cluster.node.Node;
import io.gpuusher.cluster.quota.Kueue;
import io.gpuusher.cluster.quota.ResourceQuotas;
import io.gpuusher.cluster.source.CandidateSource;
import io.gpuusher.inventory.Basis;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.Listing;
import io.gpuusher.kube.Reflector;
import io.gpuusher.kube.WatchedKind;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Makes sure that the watches have delivered every change that the API server has accepted so far. Someone who applies a NodePool and then its
 * Deployment is often quicker than a watch.
 *
 * <p>A watch does not say that nothing has happened, so each kind is asked for its objects' versions. Nothing is stored from those answers.
 */
public final class CatchUp implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(3);

    /** Thousands of nodes change many times a second, and a later change shows that a watch has passed the list. To ask instead takes a second. */
    private static final Duration FOR_A_LATER_CHANGE = Duration.ofMillis(200);

    private static final int THREADS = 16;
    private static final int SCOPES_KEPT = 1_000;

    private static final Map<Basis.Part, List<? extends WatchedKind<?>>> KINDS = Map.of(
            Basis.Part.NAMESPACE, List.of(Namespaces.KIND),
            Basis.Part.CANDIDATES,
                    Stream.concat(
                                    Stream.of(Node.KIND, RuntimeClasses.KIND),
                                    CandidateSource.all().stream().flatMap(source -> source.inputs().stream()))
                            .distinct()
                            .toList(),
            Basis.Part.VOLUMES, Volumes.KINDS,
            Basis.Part.CLAIMS, List.of(DeviceClaims.CLAIMS, DeviceClaims.TEMPLATES),
            Basis.Part.QUOTAS,
                    Stream.concat(Stream.of(ResourceQuotas.KIND), Kueue.KINDS.stream())
                            .toList());

    /** @param namespace empty for the whole cluster */
    private record Listed(WatchedKind<?> kind, String namespace) {}

    private final Cluster cluster;
    private final Map<WatchedKind<?>, Reflector> watches;
    private final ThreadPoolExecutor executor = new ThreadPoolExecutor(
            THREADS,
            THREADS,
            10,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            new ThreadFactoryBuilder()
                    .setNameFormat("catch-up-%d")
                    .setDaemon(true)
                    .build());
    private final Map<Listed, SharedRead<Boolean>> reads = CacheBuilder.newBuilder()
            .maximumSize(SCOPES_KEPT)
            .<Listed, SharedRead<Boolean>>build()
            .asMap();
    private final SharedRead<Set<String>> discovery;

    CatchUp(Cluster cluster, Api api, Map<WatchedKind<?>, Reflector> watches) {
        this.cluster = cluster;
        this.watches = watches;
        executor.allowCoreThreadTimeOut(true);
        discovery = new SharedRead<>(api::servedResources, executor);
    }

    /** Says, in a while, whether the stores are current for this answer. A kind that is out of touch counts as doubt already, and is passed over. */
    public CompletableFuture<Boolean> confirm(Basis basis) {
        List<Listed> scopes = basis.parts().stream()
                .flatMap(part -> requireNonNull(KINDS.get(part)).stream())
                .filter(kind -> cluster.store(kind).outage().isEmpty())
                .map(kind ->
                        new Listed(kind, kind.ofTenants() || kind.equals(Namespaces.KIND) ? basis.namespace() : ""))
                // Thousands of nodes take a second to confirm, which only a refusal is worth.
                .filter(scope -> basis.refusal() || !isLarge(scope))
                .toList();
        List<Listed> absent =
                scopes.stream().filter(scope -> !cluster.serves(scope.kind)).toList();
        CompletableFuture<Boolean> installed = absent.isEmpty()
                ? CompletableFuture.completedFuture(true)
                : discovery
                        .next()
                        .thenCompose(served -> all(absent.stream()
                                .filter(scope ->
                                        served.contains(scope.kind.query().resource()))));
        return all(scopes.stream().filter(scope -> !absent.contains(scope)))
                .thenCombine(installed, Boolean::logicalAnd)
                .exceptionally(fault -> false);
    }

    private CompletableFuture<Boolean> all(Stream<Listed> scopes) {
        return scopes.map(scope -> reads.computeIfAbsent(
                                scope, unused -> new SharedRead<>(() -> isCurrent(scope), executor))
                        .next())
                .reduce(
                        CompletableFuture.completedFuture(true),
                        (first, second) -> first.thenCombine(second, Boolean::logicalAnd));
    }

    private boolean isLarge(Listed scope) {
        return scope.namespace.isEmpty() && cluster.store(scope.kind).size() >= Listing.PAGE;
    }

    private boolean isCurrent(Listed scope) {
        Store<?> store = cluster.store(scope.kind);
        Reflector watch = requireNonNull(watches.get(scope.kind));
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        try {
            if (!store.isServed()) {
                watch.wake();
            }
            Optional<Listing> objects = store.await(store::isServed, deadline) ? watch.listing() : Optional.empty();
            return objects.isPresent() && store.await(target(scope, objects.get(), store), deadline);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** What holds of the store once it has all that the API server has now. */
    private BooleanSupplier target(Listed scope, Listing all, Store<?> store) throws InterruptedException {
        boolean ofNamespace = scope.kind.equals(Namespaces.KIND);
        Listing objects = scope.namespace.isEmpty()
                ? all
                : all.narrowed(query ->
                        ofNamespace ? query.where("metadata.name=" + scope.namespace) : query.in(scope.namespace));
        Listing.Peek now = objects.peek(isLarge(scope) ? 1 : Listing.PAGE);
        if (!now.whole()) {
            long last = store.await(
                            () -> store.version() >= now.version(), System.nanoTime() + FOR_A_LATER_CHANGE.toNanos())
                    ? now.version()
                    : objects.lastChange(store.version(), now.version());
            return () -> store.version() >= last;
        }
        long newest = now.versions().values().stream()
                .mapToLong(version -> version)
                .max()
                .orElse(0);
        String prefix = scope.namespace.isEmpty() ? "" : scope.namespace + "/";
        // A deletion leaves no version behind, but shows as an object that only the store has.
        return () -> store.version() >= now.version()
                || (store.version() >= newest
                        && (ofNamespace || now.versions().keySet().containsAll(store.keys(prefix))));
    }

    @Override
    public void close() {
        executor.shutdownNow();
    }
}
