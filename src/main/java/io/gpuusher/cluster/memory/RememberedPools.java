package io.gpuusher.cluster.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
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
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Pool memory, as it is stored.
 *
 * @param sightings the latest for each kind of node
 * @param forgottenAt the latest sighting that had to be dropped for want of room; the epoch if none was
 */
public record RememberedPools(List<Sighting> sightings, Instant forgottenAt, PoolDetails details) {
    static final RememberedPools EMPTY = new RememberedPools(List.of(), Instant.EPOCH, PoolDetails.EMPTY);
    static final String KEY = "pools.json";
    static final String DETAILS_KEY = "pool-details.json";
    private static final int VERSION = 1;

    /** Leaves room under the 1 MiB object limit for the second key. */
    static final int MAX_BYTES = 900_000;

    private record Stored(
            int version,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) String forgottenAt,
            List<Sighting.Stored> pools) {}

    /** Empty if the ConfigMap holds no pool memory. Throws an {@link InputException} if it is corrupt or from a later version. */
    static Optional<RememberedPools> read(Field map) {
        return key(map, KEY, RememberedPools::parse)
                .map(first -> new RememberedPools(
                        first.sightings,
                        first.forgottenAt,
                        key(map, DETAILS_KEY, PoolDetails::parse).orElse(PoolDetails.EMPTY)));
    }

    private static <T> Optional<T> key(Field map, String key, Function<String, T> parse) {
        Field text = map.get("data", key);
        try {
            return text.isPresent() ? Optional.of(parse.apply(text.text())) : Optional.empty();
        } catch (InputException e) {
            throw text.fault(e.reason());
        }
    }

    static RememberedPools parse(String text) {
        Stored stored = versioned(text, VERSION).as(Stored.class);
        return new RememberedPools(
                stored.pools.stream().map(Sighting.Stored::read).toList(),
                stored.forgottenAt.isEmpty() ? Instant.EPOCH : Sighting.time(stored.forgottenAt),
                PoolDetails.EMPTY);
    }

    static Field versioned(String text, int latest) {
        Field root = Documents.single(text);
        long version = root.get("version").number(0);
        if (version > latest) {
            throw new InputException("it has format version " + version + ", and this gpu-usher reads up to " + latest);
        }
        if (version < 1 || !root.get("pools").isPresent()) {
            throw new InputException("it has no format version or no pools");
        }

        return root;
    }

    String toJson() {
        return Json.MAPPER.writeValueAsString(new Stored(
                VERSION,
                isFull() ? forgottenAt.toString() : "",
                sightings.stream().map(Sighting::stored).toList()));
    }

    Map<String, String> data() {
        return Map.of(KEY, toJson(), DETAILS_KEY, details.toJson());
    }

    public boolean isFull() {
        return forgottenAt.isAfter(Instant.EPOCH);
    }

    /** The latest sightings and the earlier ones. */
    public Stream<Sighting> everySighting() {
        return Stream.concat(sightings.stream(), details.earlier().stream());
    }

    /** Both memories as one. Of the sightings of one kind of node it keeps the latest, and each earlier one that exceeds all after it. */
    RememberedPools plus(RememberedPools other, Vocabulary vocabulary) {
        Map<String, List<Sighting>> byKind = new TreeMap<>();
        Stream.concat(other.everySighting(), everySighting())
                .sorted(Comparator.comparing(Sighting::lastSeen).reversed())
                .forEach(sighting -> {
                    List<Sighting> later =
                            byKind.computeIfAbsent(sighting.template().key(vocabulary), unused -> new ArrayList<>());
                    if (later.stream().allMatch(each -> sighting.template().exceeds(each.template(), vocabulary))) {
                        later.add(sighting);
                    }
                });
        Map<String, PoolRecord> pools = Stream.concat(details.pools().stream(), other.details.pools().stream())
                .collect(Collectors.toMap(PoolRecord::pool, pool -> pool, PoolRecord::merge, TreeMap::new));
        return new RememberedPools(
                byKind.values().stream().map(kind -> kind.get(0)).toList(),
                Collections.max(List.of(forgottenAt, other.forgottenAt)),
                new PoolDetails(
                        List.copyOf(pools.values()),
                        byKind.values().stream()
                                .flatMap(kind -> kind.stream().skip(1))
                                .toList()));
    }

    RememberedPools keeping(Predicate<Sighting> sighting, Predicate<PoolRecord> pool) {
        return new RememberedPools(
                sightings.stream().filter(sighting).toList(),
                forgottenAt,
                new PoolDetails(
                        details.pools().stream().filter(pool).toList(),
                        details.earlier().stream().filter(sighting).toList()));
    }

    RememberedPools since(Instant horizon) {
        RememberedPools kept = keeping(
                each -> !each.lastSeen().isBefore(horizon),
                each -> !each.lastSeen().isBefore(horizon));
        return new RememberedPools(
                kept.sightings, horizon.isBefore(forgottenAt) ? forgottenAt : Instant.EPOCH, kept.details);
    }

    /** Sheds ordinary labels, then places that have nodes and so need no memory yet, and last the oldest of the others, which is a loss. */
    RememberedPools fitted(Predicate<Sighting> occupied, Vocabulary vocabulary) {
        if (bytes() <= MAX_BYTES) {
            return new RememberedPools(sightings, forgottenAt, details.fitted(vocabulary));
        }
        Room room = new Room(MAX_BYTES);
        // The occupied keep their order, so that each write keeps the same ones.
        List<Sighting> ranked = Stream.concat(
                        sightings.stream()
                                .filter(occupied.negate())
                                .sorted(Comparator.comparing(Sighting::lastSeen).reversed()),
                        sightings.stream().filter(occupied))
                .map(each -> each.lean(vocabulary))
                .toList();
        List<Sighting> kept =
                ranked.stream().takeWhile(each -> room.takes(each.stored())).toList();
        Instant dropped = ranked.stream()
                .skip(kept.size())
                .findFirst()
                .filter(occupied.negate())
                .map(Sighting::lastSeen)
                .orElse(forgottenAt);
        return new RememberedPools(kept, Collections.max(List.of(forgottenAt, dropped)), details.fitted(vocabulary));
    }

    boolean isCrowded() {
        return bytes() > MAX_BYTES * 0.99;
    }

    private int bytes() {
        return toJson().getBytes(UTF_8).length;
    }
}
