package io.gpuusher.cluster.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.gpuusher.catalog.Dimension;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.input.Documents;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The stored form of pool memory.
 *
 * @param forgottenAt the latest sighting that had to be dropped for want of room; the epoch if none was
 */
public record RememberedPools(List<Sighting> sightings, Instant forgottenAt) {
    static final RememberedPools EMPTY = new RememberedPools(List.of(), Instant.EPOCH);
    private static final int VERSION = 1;
    /** Leaves room under the 1 MiB object limit for the ConfigMap's other fields. */
    static final int MAX_BYTES = 900_000;

    private record Stored(
            int version,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) String forgottenAt,
            List<Sighting.Stored> pools) {}

    /** @throws InputException if the text is corrupt or from a later version */
    static RememberedPools parse(String text) {
        Field root = Documents.single(text);
        long version = root.get("version").number(0);
        if (version > VERSION) {
            throw new InputException(
                    "it has format version " + version + ", and this gpu-usher reads up to " + VERSION);
        }
        if (version < 1 || !root.get("pools").isPresent()) {
            throw new InputException("it has no format version or no pools");
        }
        Stored stored = root.as(Stored.class);
        return new RememberedPools(
                stored.pools.stream().map(Sighting.Stored::read).toList(),
                stored.forgottenAt.isEmpty() ? Instant.EPOCH : Sighting.time(stored.forgottenAt));
    }

    String toJson() {
        return Json.MAPPER.writeValueAsString(new Stored(
                VERSION,
                forgottenAt.isAfter(Instant.EPOCH) ? forgottenAt.toString() : "",
                sightings.stream().map(Sighting::stored).toList()));
    }

    /** Sheds ordinary labels first, which only turns some no into maybe, and then the oldest sightings. */
    RememberedPools fitted(Vocabulary vocabulary) {
        if (toJson().getBytes(UTF_8).length <= MAX_BYTES) {
            return this;
        }
        List<Sighting> kept = new ArrayList<>();
        long room = MAX_BYTES - 100;
        for (Sighting sighting : sightings.stream()
                .sorted(Comparator.comparing(Sighting::lastSeen).reversed())
                .toList()) {
            Sighting lean = new Sighting(
                    sighting.template().keeping(key -> vocabulary.dimension(key) != Dimension.OTHER),
                    sighting.lastSeen());
            room -= Json.MAPPER.writeValueAsBytes(lean.stored()).length + 1;
            if (room < 0) {
                return new RememberedPools(kept, Collections.max(List.of(forgottenAt, sighting.lastSeen())));
            }
            kept.add(lean);
        }
        return new RememberedPools(kept, forgottenAt);
    }
}
