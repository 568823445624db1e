package io.gpuusher.cluster;

import static java.util.Objects.requireNonNull;

import io.gpuusher.admission.Review;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.Listing;
import io.gpuusher.kube.Reflector;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** What we know of a cluster's objects: a store for each kind, filled from files, by one listing, or by watches. */
public final class Cluster implements AutoCloseable {
    /** What a pod refers to within its own namespace. */
    private static final Set<Kind<?>> CLAIMS = Set.of(Volumes.CLAIMS, DeviceClaims.CLAIMS, DeviceClaims.TEMPLATES);

    private final Map<Kind<?>, Store<?>> stores = new LinkedHashMap<>();
    private final List<Thread> watchers = new ArrayList<>();
    private final Semaphore changes = new Semaphore(0);

    public Cluster(InstantSource clock) {
        List<Kind<?>> kinds = new ArrayList<>(List.of(
                Nodes.KIND,
                Namespaces.KIND,
                Volumes.VOLUMES,
                Volumes.CLAIMS,
                Volumes.CLASSES,
                Karpenter.KIND,
                ComputeClasses.KIND,
                AutoscalerStatus.KIND,
                Devices.CLASSES,
                Devices.SLICES,
                DeviceClaims.CLAIMS,
                DeviceClaims.TEMPLATES,
                PoolMemory.KIND,
                InstalledConfig.KIND));
        kinds.addAll(MachineSets.KINDS);
        kinds.forEach(kind -> stores.put(kind, new Store<>(kind, clock, this::noteChange)));
    }

    /** Adds an object from a file. Kinds that do not bear on placement are passed over. */
    public void add(Field object) {
        for (Store<?> store : storesFor(object)) {
            if (Kind.nameOf(object).isEmpty()) {
                throw object.get("metadata", "name").fault("is missing");
            }
            store.put(object);
        }
    }

    /** Adds a namespace, claim or pool that is about to be applied along with the pods that need it, unless it exists already. */
    public void anticipate(Field object, String namespace) {
        try {
            String key = Kind.keyOf(object);
            for (Store<?> store : storesFor(object)) {
                store.putIfNew(CLAIMS.contains(store.kind()) ? Kind.namespaced(key, namespace) : key, object);
            }
        } catch (InputException malformed) {
            // It is not ours to judge, and the API server will refuse it.
        }
    }

    private List<Store<?>> storesFor(Field object) {
        Review review = Review.creating(object, "");
        return stores.values().stream()
                .filter(store -> store.kind().name().equals(review.kind())
                        && store.kind().query().group().equals(review.group()))
                .toList();
    }

    /** Declares that the objects added so far are all there are. */
    public void complete() {
        stores.values().forEach(Store::inTouch);
    }

    /** Lists everything once. What may not be read becomes doubt, but without nodes there is nothing to say. */
    public void list(Api api) {
        Store<?> nodes = store(Nodes.KIND);
        Listing.of(api, Nodes.KIND.query()).orElseThrow().list(nodes::changed);
        nodes.inTouch();
        stores.values().stream()
                .filter(store -> !store.wasListed())
                .forEach(store -> new Reflector(api, store.kind().query(), store, Reflector.Pace.USUAL).advance());
    }

    /** Follows the cluster until closed. */
    public void watch(Api api, PoolMemoryMap memory, Reflector.Pace pace) {
        store(InstalledConfig.KIND).inTouch();
        stores.forEach((kind, store) -> {
            if (!store.wasListed()) {
                Thread watcher = new Thread(
                        new Reflector(api, kind.equals(PoolMemory.KIND) ? memory.query() : kind.query(), store, pace),
                        "watch-" + kind.query().plural());
                watcher.setDaemon(true);
                watcher.start();
                watchers.add(watcher);
            }
        });
    }

    /** Whether every kind has been read or refused. A refusal is doubt, and waiting would not end it. */
    public boolean isSynced() {
        Store<?> nodes = store(Nodes.KIND);
        return (nodes.wasListed() || nodes.lastStatus() == 403)
                && stores.values().stream()
                        .allMatch(store -> store.wasListed() || (store.lastStatus() != 0 && store.lastStatus() != 429));
    }

    /** When the nodes were last known to be current. */
    public Instant nodesConfirmed() {
        return store(Nodes.KIND).heard();
    }

    /** Waits until a fact has changed since the last call, or the time is up. */
    void awaitChange(Duration patience) throws InterruptedException {
        if (changes.tryAcquire(patience.toMillis(), TimeUnit.MILLISECONDS)) {
            changes.drainPermits();
        }
    }

    private void noteChange() {
        changes.release();
    }

    <T> Map<String, T> facts(Kind<T> kind) {
        return store(kind).facts();
    }

    <T> List<T> sorted(Kind<T> kind) {
        return store(kind).sorted();
    }

    List<String> troubles(List<? extends Kind<?>> kinds) {
        return kinds.stream().flatMap(kind -> store(kind).trouble().stream()).toList();
    }

    @SuppressWarnings("unchecked") // Each store was made for its key.
    <T> Store<T> store(Kind<T> kind) {
        return (Store<T>) requireNonNull(stores.get(kind));
    }

    @Override
    public void close() {
        watchers.forEach(Thread::interrupt);
    }
}
