package io.gpuusher.cluster;

import io.gpuusher.input.Field;
import io.gpuusher.input.Json;
import io.gpuusher.input.Times;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** The last object of a file that {@code snapshot} wrote: when that was, and what it could not or did not read. */
public final class SnapshotFile {
    private static final String API_VERSION = "gpu-usher.io/v1";
    private static final String KIND = "Snapshot";

    private SnapshotFile() {}

    /**
     * The object that ends a snapshot, and says what the others cannot.
     *
     * @param unread resources, as {@link Query#resource} spells them, each followed by its selector if only some of its objects are meant
     */
    public static ObjectNode summary(Instant time, Collection<String> unread, Collection<String> served) {
        ObjectNode summary =
                Json.object().put("apiVersion", API_VERSION).put("kind", KIND).put("time", Times.format(time));
        return summary.set("unread", Json.array(unread)).set("served", Json.array(served));
    }

    public static boolean isSummary(Field object) {
        return object.get("kind").text().equals(KIND)
                && object.get("apiVersion").text().equals(API_VERSION);
    }

    public static Optional<Instant> time(Field summary) {
        return Times.parse(summary.get("time").text());
    }

    public static List<String> unread(Field summary) {
        return summary.get("unread").texts();
    }

    /** What was not read is doubt, as it was on the live cluster. */
    static void applyTo(Cluster cluster, Field summary) {
        for (Store<?> store : cluster.stores()) {
            String resource = store.kind().query().resource();
            if (unread(summary).contains(resource)
                    || unread(summary).contains(resource + store.kind().query().selector())) {
                store.missingFromSnapshot();
            }
            if (summary.get("served").texts().contains(resource)) {
                store.listEnds(true);
            }
        }
    }
}
