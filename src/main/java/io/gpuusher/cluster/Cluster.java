package io.gpuusher.cluster;

import static java.util.Objects.requireNonNull;

import io.gpuusher.cluster.dra.DeviceClaims;
import io.gpuusher.cluster.dra.DeviceTaintRule;
import io.gpuusher.cluster.node.Node;
import io.gpuusher.cluster.node.NodeGroup;
import io.gpuusher.cluster.pool.AutoscalerStatus;
import io.gpuusher.cluster.quota.Kueue;
import io.gpuusher.cluster.quota.ResourceQuotas;
import io.gpuusher.cluster.quota.SchedulerQueues;
import io.gpuusher.cluster.source.CandidateSource;
import io.gpuusher.cluster.usage.UsageKinds;
import io.gpuusher.config.ApiTypes;
import io.gpuusher.config.Config;
import io.gpuusher.input.Field;
import io.gpuusher.kube.WatchedKind;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** What we know of a cluster's objects: a store for each kind, filled from files, by one listing, or by watches. */
public final class Cluster {

    private final Map<WatchedKind<?>, Store<?>> stores = new LinkedHashMap<>();

    private final Semaphore changes = new Semaphore(0);

    private final AtomicLong changeCount = new AtomicLong();

    private final InstantSource clock;

    public Cluster(InstantSource clock) {
        this.clock = clock;
        Stream.concat(
                        Stream.of(
                                Node.KIND,
                                Namespaces.KIND,
                                RuntimeClasses.KIND,
                                Volumes.VOLUMES,
                                Volumes.CLAIMS,
                                Volumes.CLASSES,
                                DeviceClaims.CLAIMS,
                                DeviceClaims.TEMPLATES,
                                ResourceQuotas.KIND,
                                Kueue.LOCAL_QUEUES,
                                Kueue.CLUSTER_QUEUES,
                                Kueue.COHORTS,
                                Kueue.FLAVORS,
                                SchedulerQueues.VOLCANO,
                                SchedulerQueues.KAI,
                                DeviceTaintRule.KIND,
                                InstalledConfig.KIND),
                        CandidateSource.all().stream().flatMap(source -> source.inputs().stream()))
                .forEach(kind -> stores.put(kind, new Store<>(kind, clock, this::noteChange)));
    }

    /** Also keeps what is in use. Call it before anything is added. */
    public Cluster withUsage() {
        return with(UsageKinds.ALL);
    }

    Cluster with(List<WatchedKind<?>> more) {
        more.forEach(kind -> stores.put(kind, new Store<>(kind, clock, this::noteChange)));
        return this;
    }

    /** Adds an object from a file. Kinds that do not bear on placement are passed over. */
    public void add(Field object) {
        for (Store<?> store : storesFor(object)) {
            if (WatchedKind.nameOf(object).isEmpty()) {
                throw object.get("metadata", "name").fault("is missing");
            }
            store.put(store.kind().projected(object));
        }
    }

    public Stream<String> kinds() {
        return stores.keySet().stream().map(WatchedKind::name);
    }

    public boolean keeps(Field object) {
        return !storesFor(object).isEmpty();
    }

    List<Store<?>> storesFor(Field object) {

        String kind = object.get("kind").text();
        return stores().stream()
                .filter(store -> store.kind().name().equals(kind)
                        && store.kind().query().group().equals(ApiTypes.group(object)))
                .toList();
    }

    Collection<Store<?>> stores() {
        return stores.values();
    }

    /** Declares that the objects added so far are all there are. */
    public void complete() {
        stores.values().forEach(Store::inTouch);
    }

    /** Whether every kind has been read or refused. A refusal is doubt, and waiting would not end it. */
    public boolean isSynced() {
        Store<?> nodes = store(Node.KIND);
        return (nodes.wasListed() || nodes.lastStatus() == 403)
                && stores.values().stream()
                        .allMatch(store -> store.wasListed() || (store.lastStatus() != 0 && store.lastStatus() != 429));
    }

    /** When the nodes were last known to be current. */
    public Instant nodesConfirmed() {
        return store(Node.KIND).lastConfirmed();
    }

    /** Waits until a fact has changed since the last call, or the time is up. */
    void awaitChange(Duration timeout) throws InterruptedException {
        if (changes.tryAcquire(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
            changes.drainPermits();
        }
    }

    void noteChange() {
        changeCount.incrementAndGet();
        changes.release();
    }

    <T> Map<String, T> facts(WatchedKind<T> kind) {
        return store(kind).facts();
    }

    <T> List<T> sorted(WatchedKind<T> kind) {
        return store(kind).sorted();
    }

    /** Whether the API server is known to serve this kind. Files do not say. */
    boolean serves(WatchedKind<?> kind) {
        return store(kind).isServed();
    }

    /** What may be missing from these kinds. A bad object that bears only on its own namespace does not count. */
    List<String> troubles(List<? extends WatchedKind<?>> kinds) {
        return kinds.stream()
                .map(this::store)
                .flatMap(store -> store
                        .outage()
                        .or(() -> store.kind().ofTenants() || store.kind().equals(Namespaces.KIND)
                                ? Optional.empty()
                                : store.firstUnreadable())
                        .stream())
                .toList();
    }

    /** Why each object that was left out could not be read, by its kind and key. */
    Map<String, String> unreadable() {
        Map<String, String> all = new TreeMap<>();
        stores.values()
                .forEach(store -> store.unreadable()
                        .forEach((key, fault) -> all.put(store.kind().name() + "/" + key, fault)));
        return all;
    }

    /** Goes up with every change to a fact. */
    long changeCount() {
        return changeCount.get();
    }

    @SuppressWarnings("unchecked") // Each store was made for its key.
    <T> Store<T> store(WatchedKind<T> kind) {
        return (Store<T>) requireNonNull(stores.get(kind));
    }

    /** Whether a cluster-autoscaler publishes its status. */
    public boolean hasAutoscaler() {
        return !facts(AutoscalerStatus.KIND).isEmpty();
    }

    /** The namespaces outside {@code autoscalerNamespaces} whose status counts, for want of one inside. */
    public List<String> foreignStatusNamespaces(Config config) {
        return AutoscalerStatus.counting(facts(AutoscalerStatus.KIND), List.of(), config.autoscalerNamespaces())
                .stream()
                .map(NodeGroup::namespace)
                .filter(name -> !config.autoscalerNamespaces().contains(name))
                .distinct()
                .toList();
    }
}
