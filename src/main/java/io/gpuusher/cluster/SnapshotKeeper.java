package io.gpuusher.cluster;

import static java.util.Objects.requireNonNull;

import io.gpuusher.config.Config;
import io.gpuusher.input.BusyTimer;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.inventory.index.CandidateIndex;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Builds the next snapshot on a thread of its own, so that a request only ever reads a finished one. */
public final class SnapshotKeeper implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SnapshotKeeper.class);
    /** The configuration and the passing of time send no signal. */
    private static final Duration IDLE_CHECK = Duration.ofMillis(500);

    private static final long LONGEST_REST_MILLIS = 1000;
    private static final int REST_FACTOR = 20;
    private static final int INDEXED_PER_MILLI = 6;

    private final BusyTimer building = new BusyTimer();
    private final Cluster cluster;
    private final SnapshotSource source;
    private final Supplier<Config> config;
    private final Thread thread = new Thread(this::follow, "inventory");
    private volatile Snapshot snapshot;
    private volatile boolean synced;
    private final Semaphore waiting = new Semaphore(0);
    private final AtomicReference<CompletableFuture<Void>> nextBuild = new AtomicReference<>(new CompletableFuture<>());

    /** The cluster's count of changes when the current snapshot was begun. */
    private volatile long changesBuilt;

    public SnapshotKeeper(Cluster cluster, SnapshotSource source, Supplier<Config> config) {
        this.cluster = cluster;
        this.source = source;
        this.config = config;
        synced = cluster.isSynced();
        snapshot = build();
        thread.setDaemon(true);
        thread.start();
    }

    /** With the namespaces as they are now, since pods follow a new one sooner than an index can be built. */
    public Snapshot current() {
        Snapshot built = snapshot;
        return new Snapshot(built.inventory().withNamespaces(cluster.facts(Namespaces.KIND)), built.config());
    }

    /** Whether the current snapshot holds a first reading of everything. Losing touch later does not undo that. */
    public boolean isSynced() {
        return synced;
    }

    /** Completes when the current snapshot holds every change that the stores have now. */
    public CompletableFuture<Void> whenCurrent() {
        if (changesBuilt >= cluster.changeCount()) {
            return CompletableFuture.completedFuture(null);
        }
        CompletableFuture<Void> next = requireNonNull(nextBuild.get());
        cluster.noteChange();
        waiting.release();
        return next;
    }

    /** How long the build that is under way has taken. */
    public Duration buildingFor() {
        return building.busyFor();
    }

    private Snapshot build() {
        return building.time(() -> source.next(config.get()));
    }

    private void follow() {
        try {
            while (true) {
                if (synced) {
                    cluster.awaitChange(IDLE_CHECK);
                } else {
                    awaitSync();
                }
                long start = System.nanoTime();
                CandidateIndex before = snapshot.inventory().index();
                waiting.drainPermits();
                CompletableFuture<Void> build = requireNonNull(nextBuild.getAndSet(new CompletableFuture<>()));
                long changes = cluster.changeCount();
                refresh();
                changesBuilt = changes;
                build.complete(null);
                rest(System.nanoTime() - start, before);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** A review that waits cuts the rest short, but building never takes more than half the time. */
    private void rest(long nanosTaken, CandidateIndex before) throws InterruptedException {
        TimeUnit.NANOSECONDS.sleep(nanosTaken);
        if (waiting.tryAcquire(restMillis(nanosTaken, before), TimeUnit.MILLISECONDS)) {
            waiting.drainPermits();
        }
    }

    /** A small cluster is current at once; a large, restless one takes a small share of the CPU and leaves little garbage. */
    private long restMillis(long nanosTaken, CandidateIndex before) {
        CandidateIndex now = snapshot.inventory().index();
        int indexed = now.equals(before) ? 0 : now.candidates().size();
        return Math.min(
                LONGEST_REST_MILLIS,
                REST_FACTOR * TimeUnit.NANOSECONDS.toMillis(nanosTaken) + indexed / INDEXED_PER_MILLI);
    }

    /** Half a cluster is seldom worth indexing. */
    private void awaitSync() throws InterruptedException {
        for (int waits = 0; waits < 250 && !cluster.isSynced(); waits++) {
            Thread.sleep(20);
        }
    }

    private void refresh() {
        Inventory before = snapshot.inventory();
        try {
            boolean complete = cluster.isSynced();
            snapshot = build();
            List<String> blindSpots = snapshot.inventory().blindSpots();
            if (complete && !blindSpots.isEmpty() && !(synced && blindSpots.equals(before.blindSpots()))) {
                LOG.atWarn()
                        .addKeyValue("cause", String.join("; ", blindSpots))
                        .log("denying only wrong names until the inventory is whole");
            }
            synced |= complete;
        } catch (RuntimeException e) {
            List<String> stale = List.of("the inventory could not be rebuilt");
            if (!stale.equals(before.blindSpots())) {
                LOG.error(stale.get(0), e);
            }
            snapshot = new Snapshot(before.withBlindSpots(stale), snapshot.config());
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
