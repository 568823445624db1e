package io.gpuusher.cluster;

import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Memo;
import io.gpuusher.inventory.Candidate;
import io.gpuusher.inventory.Source;
import io.gpuusher.inventory.Vocabulary;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pools that had nodes and may get them again.
 *
 * <p>The ConfigMap is the truth, and a replica holds only what it has seen since it last wrote. So what an administrator removes
 * there is forgotten everywhere.
 */
public final class PoolMemory {
    static final String KEY = "pools.json";
    private static final Duration LONGEST_REFRESH = Duration.ofHours(6);

    static final Kind<Recollection> KIND = Kind.ofOurConfigMaps("data(" + KEY + ")", PoolMemory::read);

    /** How soon the unsaved sightings should be written. */
    enum Urgency {
        NONE,
        LEISURELY,
        SOON
    }

    private final InstantSource clock;
    private final Memo<Map<String, Recollection.Sighting>> stored = new Memo<>();
    private final Memo<Map<String, Shape>> present = new Memo<>();
    private final Map<String, Recollection.Sighting> unsaved = new HashMap<>();
    private Urgency urgency = Urgency.NONE;
    private UnaryOperator<Recollection> merge = UnaryOperator.identity();

    public PoolMemory(InstantSource clock) {
        this.clock = clock;
    }

    static Optional<Recollection> read(Field map) {
        Field text = map.get("data", KEY);
        try {
            return text.isPresent() ? Optional.of(Recollection.parse(text.text())) : Optional.empty();
        } catch (InputException e) {
            throw text.fault(e.reason());
        }
    }

    /** Notes the shapes that have nodes now, and returns what is remembered of the pools and zones that have none. */
    synchronized Recollection observe(
            List<Shape> shapes, List<Recollection> saved, Duration period, Vocabulary vocabulary) {
        if (period.isZero()) {
            unsaved.clear();
            urgency = Urgency.NONE;
            return Recollection.EMPTY;
        }
        Instant now = clock.instant().truncatedTo(ChronoUnit.SECONDS);
        Duration refresh =
                Collections.min(List.of(LONGEST_REFRESH, period.dividedBy(10).plusSeconds(1)));
        // A stored time lags by up to one refresh, and a pool must not be forgotten early.
        Instant horizon = now.minus(period).minus(refresh);
        Map<String, Recollection.Sighting> known = stored.get(
                () -> byKey(saved.stream().flatMap(each -> each.sightings().stream()), vocabulary), saved, vocabulary);
        unsaved.entrySet()
                .removeIf(entry -> entry.getValue().lastSeen().isBefore(horizon)
                        || isSuperseded(entry.getValue(), known.get(entry.getKey())));
        List<Recollection.Sighting> remembered = remembered(known, horizon);
        Predicate<Shape> telling = telling(
                Stream.concat(shapes.stream(), remembered.stream().map(Recollection.Sighting::shape)), vocabulary);
        present.get(
                        () -> shapes.stream()
                                .collect(Collectors.toMap(
                                        shape -> shape.key(vocabulary), shape -> shape, (first, second) -> first)),
                        shapes,
                        vocabulary)
                .forEach((key, shape) -> {
                    if (telling.test(shape) && !isRecorded(shape, known.get(key), now.minus(refresh))) {
                        unsaved.put(key, new Recollection.Sighting(shape, now));
                    } else {
                        unsaved.remove(key);
                    }
                });

        Instant forgottenAt = saved.stream()
                .map(Recollection::forgottenAt)
                .filter(horizon::isBefore)
                .max(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
        // With the ConfigMap full there is always something unsaved.
        boolean news = forgottenAt.equals(Instant.EPOCH)
                && unsaved.entrySet().stream()
                        .anyMatch(entry -> isNews(entry.getValue(), known.get(entry.getKey()), refresh));
        planWrite(news, horizon, vocabulary);

        Set<String> occupied = shapes.stream().filter(telling).map(Shape::place).collect(Collectors.toSet());
        return new Recollection(
                remembered.stream()
                        .filter(each -> telling.test(each.shape())
                                && !occupied.contains(each.shape().place()))
                        .toList(),
                forgottenAt);
    }

    private List<Recollection.Sighting> remembered(Map<String, Recollection.Sighting> known, Instant horizon) {
        Map<String, Recollection.Sighting> all = new TreeMap<>(known);
        all.putAll(unsaved);
        return all.values().stream()
                .filter(each -> !each.lastSeen().isBefore(horizon))
                .toList();
    }

    private void planWrite(boolean news, Instant horizon, Vocabulary vocabulary) {
        urgency = unsaved.isEmpty() ? Urgency.NONE : news ? Urgency.SOON : Urgency.LEISURELY;
        List<Recollection.Sighting> fresh = List.copyOf(unsaved.values());
        merge = latest -> new Recollection(
                        byKey(Stream.concat(latest.sightings().stream(), fresh.stream()), vocabulary).values().stream()
                                .filter(each -> !each.lastSeen().isBefore(horizon))
                                .toList(),
                        latest.forgottenAt())
                .fitted(vocabulary);
    }

    /**
     * Every new node waits a while for its device plugin, and may lack labels meanwhile. So such a shape says something only of a
     * named pool that was never seen to work.
     */
    private static Predicate<Shape> telling(Stream<Shape> seen, Vocabulary vocabulary) {
        Set<String> working =
                seen.filter(shape -> shape.works(vocabulary)).map(Shape::pool).collect(Collectors.toSet());
        return shape -> shape.works(vocabulary)
                || (!working.contains(shape.pool())
                        && !vocabulary.pool(shape.labels()).isEmpty());
    }

    private static boolean isRecorded(Shape shape, Recollection.@Nullable Sighting saved, Instant since) {
        return saved != null && saved.shape().equals(shape) && saved.lastSeen().isAfter(since);
    }

    private static boolean isSuperseded(Recollection.Sighting ours, Recollection.@Nullable Sighting saved) {
        return saved != null
                && (saved.lastSeen().isAfter(ours.lastSeen()) || saved.shape().equals(ours.shape()));
    }

    private static boolean isNews(Recollection.Sighting ours, Recollection.@Nullable Sighting saved, Duration refresh) {
        return saved == null
                || !saved.shape().taints().equals(ours.shape().taints())
                || !saved.shape().amounts().equals(ours.shape().amounts())
                || !saved.lastSeen().plus(refresh).isAfter(ours.lastSeen());
    }

    private static Map<String, Recollection.Sighting> byKey(
            Stream<Recollection.Sighting> sightings, Vocabulary vocabulary) {
        return sightings.collect(Collectors.toMap(
                each -> each.shape().key(vocabulary),
                each -> each,
                (first, second) -> first.lastSeen().isAfter(second.lastSeen()) ? first : second,
                TreeMap::new));
    }

    synchronized Urgency urgency() {
        return urgency;
    }

    /** The latest stored memory with our unsaved sightings added, and the expired ones dropped. */
    synchronized Recollection mergedInto(Recollection latest) {
        return merge.apply(latest);
    }

    static List<Candidate> candidates(Recollection vacant, Vocabulary vocabulary) {
        List<Candidate> candidates = new ArrayList<>();
        for (Recollection.Sighting sighting : vacant.sightings()) {
            String doubt = "pool " + sighting.shape().pool() + " has no such nodes now; one was seen on "
                    + sighting.lastSeen().atOffset(ZoneOffset.UTC).toLocalDate();
            candidates.add(sighting.shape().candidate(Source.REMEMBERED, doubt, vocabulary));
        }
        if (vacant.forgottenAt().isAfter(Instant.EPOCH)) {
            candidates.add(Candidate.unknown(
                    Source.UNSEEN, "(forgotten)", "pool memory was full, and some pools were dropped from it"));
        }
        return candidates;
    }
}
