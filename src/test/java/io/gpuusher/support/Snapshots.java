package io.gpuusher.support;

import io.gpuusher.admission.json.Review;
import io.gpuusher.catalog.Catalog;
import io.gpuusher.cluster.Cluster;
import io.gpuusher.cluster.SnapshotSource;
import io.gpuusher.cluster.memory.PoolMemory;
import io.gpuusher.config.CatalogFile;
import io.gpuusher.config.Config;
import io.gpuusher.config.ConfigReader;
import io.gpuusher.input.Field;
import io.gpuusher.inventory.Snapshot;
import java.time.Clock;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Inventories built in memory, without a server. */
public final class Snapshots {
    public static final Catalog CATALOG = CatalogFile.load();

    private Snapshots() {}

    public static Snapshot of(List<JsonNode> objects, String configuration) {
        Cluster cluster = new Cluster(Clock.systemUTC());
        objects.forEach(object -> cluster.add(Field.root(object)));
        cluster.complete();
        Config config = ConfigReader.parse(configuration, "config");
        return new SnapshotSource(cluster, new PoolMemory(Clock.systemUTC())).next(config);
    }

    public static Review creating(JsonNode object) {
        return Review.creating(Field.root(object), "default");
    }
}
