package io.gpuusher.cluster.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * The second key of pool memory. Version 0.1 would read a pool without accelerators as one with unknown ones, and keeps one size for each kind of node, so these
 * cannot go in the first.
 *
 * @param earlier sightings that a later, smaller one has replaced
 */
public record PoolDetails(List<PoolRecord> pools, List<Sighting> earlier) {
    public static final PoolDetails EMPTY = new PoolDetails(List.of(), List.of());
    private static final int VERSION = 1;

    /** What is left of the 1 MiB object limit when the first key is full. */
    static final int MAX_BYTES = 140_000;

    private record Stored(int version, List<PoolRecord> pools, List<Sighting.Stored> earlier) {}

    static PoolDetails parse(String text) {
        Stored stored = RememberedPools.versioned(text, VERSION).as(Stored.class);
        if (stored.pools.stream().anyMatch(pool -> pool.pool().isEmpty() || Objects.isNull(pool.lastSeen()))) {
            throw new InputException("a pool has no name or no time");
        }
        return new PoolDetails(
                stored.pools, stored.earlier.stream().map(Sighting.Stored::read).toList());
    }

    String toJson() {
        return Json.MAPPER.writeValueAsString(new Stored(
                VERSION, pools, earlier.stream().map(Sighting::stored).toList()));
    }

    /** Sheds ordinary labels, then the oldest pools, which only become unknown again, and last the oldest sizes. */
    PoolDetails fitted(Vocabulary vocabulary) {
        if (toJson().getBytes(UTF_8).length <= MAX_BYTES) {
            return this;
        }
        Room room = new Room(MAX_BYTES);
        List<Sighting> sizes = earlier.stream()
                .sorted(Comparator.comparing(Sighting::lastSeen).reversed())
                .map(each -> each.lean(vocabulary))
                .takeWhile(each -> room.takes(each.stored()))
                .toList();
        return new PoolDetails(
                pools.stream()
                        .sorted(Comparator.comparing(PoolRecord::lastSeen).reversed())
                        .takeWhile(room::takes)
                        .toList(),
                sizes);
    }
}
