package io.gpuusher.cluster;

import io.gpuusher.input.Field;
import io.gpuusher.input.Json;
import io.gpuusher.input.Times;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** The first object of a file that {@code snapshot} wrote: when that was, and what it could not or did not read. */
public final class SnapshotFile {
    private static final String API_VERSION = "gpu-usher.io/v1";
    private static final String KIND = "Snapshot";

    private SnapshotFile() {}

    /** @param unread resources, as {@link Query#resource} spells them */
    public static ObjectNode header(Instant time, Collection<String> unread, Collection<String> served) {
        ObjectNode header =
                Json.object().put("apiVersion", API_VERSION).put("kind", KIND).put("time", Times.format(time));
        return header.set("unread", Json.array(unread)).set("served", Json.array(served));
    }

    public static boolean isHeader(Field object) {
        return object.get("kind").text().equals(KIND)
                && object.get("apiVersion").text().equals(API_VERSION);
    }

    public static Optional<Instant> time(Field header) {
        return Times.parse(header.get("time").text());
    }

    /** What was not read is doubt, as it was on the live cluster. */
    static void applyTo(Cluster cluster, Field header) {
        for (Store<?> store : cluster.stores()) {
            String resource = store.kind().query().resource();
            if (header.get("unread").texts().contains(resource)) {
                store.missingFromSnapshot();
            }
            if (header.get("served").texts().contains(resource)) {
                store.listEnds(true);
            }
        }
    }
}
