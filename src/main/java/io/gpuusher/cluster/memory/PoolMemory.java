package io.gpuusher.cluster.memory;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.NodeTemplate;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Memo;
import io.gpuusher.kube.WatchedKind;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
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

    public static final WatchedKind<RememberedPools> KIND =
            WatchedKind.ofOurConfigMaps("data(" + KEY + ")", PoolMemory::read);

    /** How soon the unsaved sightings should be written. */
    enum Urgency {
        NONE,
        LEISURELY,
        SOON
    }

    private final InstantSource clock;
    private final Memo<Map<String, Sighting>> stored = new Memo<>();

    private final Map<String, Sighting> unsaved = new HashMap<>();
    private Urgency urgency = Urgency.NONE;
    private UnaryOperator<RememberedPools> merge = UnaryOperator.identity();

    public PoolMemory(InstantSource clock) {
        this.clock = clock;
    }

    static Optional<RememberedPools> read(Field map) {
        Field text = map.get("data", KEY);
        try {
            return text.isPresent() ? Optional.of(RememberedPools.parse(text.text())) : Optional.empty();
        } catch (InputException e) {
            throw text.fault(e.reason());
        }
    }

    /**
     * @param refresh how stale a stored time may get
     * @param horizon what was last seen before this is forgotten
     */
    private record Retention(Instant now, Duration refresh, Instant horizon) {
        static Retention of(Duration period, Instant now) {
            Duration refresh = Collections.min(
                    List.of(LONGEST_REFRESH, period.dividedBy(10).plusSeconds(1)));
            // A stored time lags by up to one refresh, and a pool must not be forgotten early.
            return new Retention(now, refresh, now.minus(period).minus(refresh));
        }
    }

    /** Notes the templates that have nodes now, and returns what is remembered of the pools and zones that have none. */
    public synchronized RememberedPools observe(
            List<NodeTemplate> templates, List<RememberedPools> saved, Duration period, Vocabulary vocabulary) {
        if (period.isZero()) {
            unsaved.clear();
            urgency = Urgency.NONE;
            return RememberedPools.EMPTY;
        }
        Retention retention = Retention.of(period, clock.instant().truncatedTo(ChronoUnit.SECONDS));
        Map<String, Sighting> known = stored.get(
                () -> byKey(saved.stream().flatMap(each -> each.sightings().stream()), vocabulary), saved, vocabulary);
        List<Sighting> remembered = remembered(known, retention.horizon);
        Predicate<NodeTemplate> telling =
                telling(Stream.concat(templates.stream(), remembered.stream().map(Sighting::template)), vocabulary);
        Instant forgottenAt = saved.stream()
                .map(RememberedPools::forgottenAt)
                .filter(retention.horizon::isBefore)
                .max(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
        note(templates, telling, known, retention, vocabulary);
        planWrite(known, forgottenAt.isAfter(Instant.EPOCH), retention, vocabulary);
        return new RememberedPools(vacant(remembered, templates, telling), forgottenAt);
    }

    private void note(
            List<NodeTemplate> templates,
            Predicate<NodeTemplate> telling,
            Map<String, Sighting> known,
            Retention retention,
            Vocabulary vocabulary) {
        for (NodeTemplate template : templates) {
            String key = template.key(vocabulary);
            if (telling.test(template)
                    && !isRecorded(template, known.get(key), retention.now.minus(retention.refresh))) {
                unsaved.put(key, new Sighting(template, retention.now));
            } else {
                unsaved.remove(key);
            }
        }
    }

    private static List<Sighting> vacant(
            List<Sighting> remembered, List<NodeTemplate> live, Predicate<NodeTemplate> telling) {
        Set<String> occupied =
                live.stream().filter(telling).map(NodeTemplate::place).collect(Collectors.toSet());
        return remembered.stream()
                .filter(each -> telling.test(each.template())
                        && !occupied.contains(each.template().place()))
                .toList();
    }

    private List<Sighting> remembered(Map<String, Sighting> known, Instant horizon) {
        unsaved.entrySet()
                .removeIf(entry -> entry.getValue().lastSeen().isBefore(horizon)
                        || isSuperseded(entry.getValue(), known.get(entry.getKey())));
        Map<String, Sighting> all = new TreeMap<>(known);
        all.putAll(unsaved);
        return all.values().stream()
                .filter(each -> !each.lastSeen().isBefore(horizon))
                .toList();
    }

    private void planWrite(Map<String, Sighting> known, boolean full, Retention retention, Vocabulary vocabulary) {
        // With the ConfigMap full there is always something unsaved.
        boolean news = !full
                && unsaved.entrySet().stream()
                        .anyMatch(entry -> isNews(entry.getValue(), known.get(entry.getKey()), retention.refresh));
        Instant horizon = retention.horizon;
        urgency = unsaved.isEmpty() ? Urgency.NONE : news ? Urgency.SOON : Urgency.LEISURELY;
        List<Sighting> fresh = List.copyOf(unsaved.values());
        merge = latest -> new RememberedPools(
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
    private static Predicate<NodeTemplate> telling(Stream<NodeTemplate> seen, Vocabulary vocabulary) {
        Set<String> working = seen.filter(template -> template.works(vocabulary))
                .map(NodeTemplate::pool)
                .collect(Collectors.toSet());
        return template -> template.works(vocabulary)
                || (!working.contains(template.pool())
                        && !vocabulary.pool(template.labels()).isEmpty());
    }

    private static boolean isRecorded(NodeTemplate template, @Nullable Sighting saved, Instant since) {
        return saved != null
                && saved.template().equals(template)
                && saved.lastSeen().isAfter(since);
    }

    private static boolean isSuperseded(Sighting ours, @Nullable Sighting saved) {
        return saved != null
                && (saved.lastSeen().isAfter(ours.lastSeen())
                        || saved.template().equals(ours.template()));
    }

    private static boolean isNews(Sighting ours, @Nullable Sighting saved, Duration refresh) {
        return saved == null
                || !saved.template().taints().equals(ours.template().taints())
                || !saved.template().amounts().equals(ours.template().amounts())
                || !saved.lastSeen().plus(refresh).isAfter(ours.lastSeen());
    }

    private static Map<String, Sighting> byKey(Stream<Sighting> sightings, Vocabulary vocabulary) {
        return sightings.collect(Collectors.toMap(
                each -> each.template().key(vocabulary),
                each -> each,
                (first, second) -> first.lastSeen().isAfter(second.lastSeen()) ? first : second,
                TreeMap::new));
    }

    synchronized Urgency urgency() {
        return urgency;
    }

    /** The latest stored memory with our unsaved sightings added, and the expired ones dropped. */
    synchronized RememberedPools mergedInto(RememberedPools latest) {
        return merge.apply(latest);
    }
}
