package io.gpuusher.cluster;

import static java.util.Objects.requireNonNull;

import io.gpuusher.cluster.memory.PoolMemory;
import io.gpuusher.cluster.memory.Recollection;
import io.gpuusher.cluster.memory.StoredPools;
import io.gpuusher.cluster.pool.AutoscalerStatus;
import io.gpuusher.cluster.pool.Backoffs;
import io.gpuusher.config.CatalogFile;
import io.gpuusher.config.Config;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.usage.Usage;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives the snapshots of one cluster, one after another. Each starts from pool memory, which then notes what it saw. Not thread-safe. */
public final class SnapshotSource {
    private static final int ROUNDS = 20;

    private final Cluster cluster;
    private final PoolMemory memory;
    private final Backoffs backoffs = new Backoffs();
    private InventoryBuilder.@Nullable Build last;
    private final InventoryBuilder builder = new InventoryBuilder(CatalogFile.load());

    public SnapshotSource(Cluster cluster, PoolMemory memory) {
        this.cluster = cluster;
        this.memory = memory;
    }

    public Snapshot next(Config config) {
        return new Snapshot(build(config).inventory(), config);
    }

    /** For a command, which has no later snapshot to leave costly claims to. */
    public Snapshot whole(Config config) {
        InventoryBuilder.Build built = build(config);
        for (int round = 1; round < ROUNDS && !built.finished(); round++) {
            built = build(config);
        }
        return new Snapshot(built.inventory(), config);
    }

    private InventoryBuilder.Build build(Config config) {
        List<String> blindSpots = builder.blindSpots(cluster, config);
        Recollection recollection = memory.recollect(cluster.sorted(StoredPools.KIND), config.rememberPools());
        InventoryBuilder.Build built = builder.build(
                cluster,
                recollection,
                config,
                blindSpots,
                backoffs.withHidden(AutoscalerStatus.activities(
                        cluster.sorted(AutoscalerStatus.KIND), config.autoscalerNamespaces())));
        last = built;
        memory.note(recollection, built.seen());
        return built;
    }

    /**
     * What is in use now, beside the last snapshot. The cluster must have been made {@link Cluster#withUsage}.
     *
     * @param now by which Events are told to be old; absent for files, whose newest Event then gives the time
     */
    public Usage usage(Config config, Optional<Instant> now) {
        return new UsageBuilder(cluster, requireNonNull(last), config.autoscalerNamespaces()).build(now);
    }
}
