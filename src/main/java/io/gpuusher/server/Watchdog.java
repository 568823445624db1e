package io.gpuusher.server;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Notices when a replica can no longer answer in time, although its event loop still turns. */
final class Watchdog {
    /** Many times what the costliest review, or a rebuild of the largest cluster, takes on a busy core. */
    private static final Duration STUCK = Duration.ofSeconds(30);

    private static final double THRASHING = 0.8;

    private final Map<String, Supplier<Duration>> tasks = new ConcurrentHashMap<>();
    private final LongSupplier nanoTime;
    private final Supplier<Duration> collecting;
    private long lastNanos;
    private Duration lastCollecting;
    private volatile boolean thrashing;

    /** @param collecting how long the garbage collector has run in all */
    Watchdog(LongSupplier nanoTime, Supplier<Duration> collecting) {
        this.nanoTime = nanoTime;
        this.collecting = collecting;
        lastNanos = nanoTime.getAsLong();
        lastCollecting = collecting.get();
    }

    static Duration timeCollecting() {
        return Duration.ofMillis(ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                .sum());
    }

    /** @param busyFor how long its current piece of work has taken; zero if it has none */
    void watch(String task, Supplier<Duration> busyFor) {
        tasks.put(task, busyFor);
    }

    /** Takes the collector's share of the time since the last call. */
    synchronized void sample() {
        long now = nanoTime.getAsLong();
        Duration collected = collecting.get();
        thrashing = collected.minus(lastCollecting).toNanos() > THRASHING * (now - lastNanos);
        lastNanos = now;
        lastCollecting = collected;
    }

    Optional<String> fault() {
        if (thrashing) {
            return Optional.of("nearly all its time goes on collecting garbage; raise resources.limits.memory");
        }
        return tasks.entrySet().stream()
                .filter(task -> task.getValue().get().compareTo(STUCK) > 0)
                .map(task -> task.getKey() + " has run for too long")
                .findFirst();
    }
}
