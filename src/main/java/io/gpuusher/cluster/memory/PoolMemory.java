package io.gpuusher.cluster.memory;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.NodeTemplate;
import io.gpuusher.input.Memo;
import io.gpuusher.kube.WatchedKind;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Pools that had nodes and may get them again.
 *
 * <p>The ConfigMap is the truth, and a replica holds only what it has seen since it last wrote. So what an administrator removes there is forgotten everywhere.
 */
public final class PoolMemory {
    public static final WatchedKind<RememberedPools> KIND = WatchedKind.ofOurConfigMaps(
            "data(" + RememberedPools.KEY + " " + RememberedPools.DETAILS_KEY + ")", RememberedPools::read);
    private static final Logger LOG = LoggerFactory.getLogger(PoolMemory.class);
    private static final Duration LONGEST_REFRESH = Duration.ofHours(6);

    /** How soon what is unsaved should be written. */
    enum Urgency {
        NONE,
        LEISURELY,
        SOON
    }

    private final InstantSource clock;
    private final Memo<RememberedPools> storedMemo = new Memo<>();
    private final Memo<RememberedPools> recalled = new Memo<>();
    private final Memo<Boolean> crowdedMemo = new Memo<>();

    /** By kind of node and size. */
    private final Map<List<Object>, Sighting> unsaved = new HashMap<>();

    private final Map<String, PoolRecord> unsavedPools = new HashMap<>();
    private RememberedPools stored = RememberedPools.EMPTY;
    private Instant staleBefore = Instant.EPOCH;
    private Set<String> occupied = Set.of();
    private volatile boolean lost;
    private boolean on;
    private boolean news;
    private UnaryOperator<RememberedPools> merge = UnaryOperator.identity();

    public PoolMemory(InstantSource clock) {
        this.clock = clock;
    }

    /** Notes the templates that have nodes now, and returns what is remembered beyond them. Its latest sightings are of the pools and zones that have no nodes. */
    public synchronized RememberedPools observe(
            List<NodeTemplate> live, List<RememberedPools> saved, Duration period, Vocabulary vocabulary) {
        on = !period.isZero();
        if (!on) {
            unsaved.clear();
            unsavedPools.clear();
            lost = false;
            return RememberedPools.EMPTY;
        }
        Duration refresh =
                Collections.min(List.of(LONGEST_REFRESH, period.dividedBy(10).plusSeconds(1)));
        staleBefore = now().minus(refresh);
        // A stored time lags by up to one refresh, and a pool must not be forgotten early.
        Instant horizon = staleBefore.minus(period);
        stored = storedMemo
                .get(
                        () -> saved.stream().reduce(RememberedPools.EMPTY, (all, each) -> all.plus(each, vocabulary)),
                        saved,
                        vocabulary)
                .since(horizon);
        if (stored.isFull() && !lost) {
            LOG.warn(
                    "pool memory is full, and a pool without nodes was forgotten; nothing is denied for want of nodes until that pool would have expired");
        }
        lost = stored.isFull();
        unsaved.values().removeIf(each -> each.lastSeen().isBefore(horizon));
        merge = latest -> latest.plus(unsaved(), vocabulary).since(horizon).fitted(this::isOccupied, vocabulary);
        // Time matters only by the refresh, so most calls find that nothing has changed.
        return recalled.get(
                () -> recall(live, vocabulary),
                live,
                stored,
                vocabulary,
                unsaved.isEmpty() ? staleBefore.getEpochSecond() / Math.min(60, refresh.toSeconds()) : now(),
                Map.copyOf(unsavedPools));
    }

    private RememberedPools recall(List<NodeTemplate> live, Vocabulary vocabulary) {
        Predicate<NodeTemplate> telling = telling(
                Stream.concat(
                        live.stream(),
                        Stream.concat(stored.sightings().stream(), unsaved.values().stream())
                                .map(Sighting::template)),
                vocabulary);
        List<NodeTemplate> present = live.stream().filter(telling).toList();
        occupied = present.stream().map(NodeTemplate::place).collect(Collectors.toSet());
        note(present, vocabulary);
        RememberedPools all = (unsaved.isEmpty() && unsavedPools.isEmpty()
                        ? stored
                        : stored.plus(unsaved(), vocabulary))
                .keeping(each -> telling.test(each.template()), pool -> true);

        Set<String> current =
                present.stream().map(template -> template.key(vocabulary)).collect(Collectors.toSet());
        Map<Boolean, List<Sighting>> vacant =
                all.sightings().stream().collect(Collectors.partitioningBy(each -> !isOccupied(each)));
        Stream<Sighting> displaced = vacant.getOrDefault(false, List.of()).stream()
                .filter(each -> !current.contains(each.template().key(vocabulary)));
        return new RememberedPools(
                vacant.getOrDefault(true, List.of()),
                all.forgottenAt(),
                new PoolDetails(
                        all.details().pools(),
                        Stream.concat(all.details().earlier().stream(), displaced)
                                .toList()));
    }

    private void note(List<NodeTemplate> present, Vocabulary vocabulary) {
        Map<String, List<Sighting>> known = stored.everySighting()
                .collect(Collectors.groupingBy(each -> each.template().key(vocabulary)));
        Function<NodeTemplate, List<Sighting>> kindOf =
                template -> known.getOrDefault(template.key(vocabulary), List.of());
        unsaved.values()
                .removeIf(ours ->
                        kindOf.apply(ours.template()).stream().anyMatch(saved -> supersedes(saved, ours, vocabulary)));
        for (NodeTemplate template : present) {
            List<Object> key = List.of(
                    template.key(vocabulary),
                    template.accelerators(vocabulary),
                    template.amounts().getOrDefault("cpu", 0L));
            Optional<Sighting> latest = kindOf.apply(template).stream().findFirst();
            if (latest.filter(saved -> saved.shows(template, vocabulary)
                            && saved.lastSeen().isAfter(staleBefore))
                    .isPresent()) {
                unsaved.remove(key);
            } else {
                unsaved.put(key, new Sighting(template, notBefore(latest.map(Sighting::lastSeen))));
            }
        }
        // With the ConfigMap crowded there is always something unsaved, and only a pool that has lost its nodes cannot
        // wait.
        boolean crowded = !unsaved.isEmpty() && crowdedMemo.get(stored::isCrowded, stored);
        news = !stored.isFull()
                && unsaved.values().stream()
                        .filter(ours -> !crowded || !isOccupied(ours))
                        .anyMatch(ours -> kindOf.apply(ours.template()).stream()
                                .findFirst()
                                .map(saved -> isNews(ours, saved, vocabulary))
                                .orElse(true));
    }

    private boolean isOccupied(Sighting sighting) {
        return occupied.contains(sighting.template().place());
    }

    /** Whether a pool without nodes had to be dropped for want of room. */
    public boolean hasLost() {
        return lost;
    }

    /** Notes the pools that have nodes now, each with its autoscaler groups. Call it after {@link #observe}. */
    public synchronized void notePools(Map<String, List<String>> groups, Set<String> withAccelerators) {
        Map<String, PoolRecord> known =
                stored.details().pools().stream().collect(Collectors.toMap(PoolRecord::pool, pool -> pool));
        groups.forEach((pool, names) -> {
            PoolRecord fresh = new PoolRecord(
                    pool,
                    notBefore(Optional.ofNullable(known.get(pool)).map(PoolRecord::lastSeen)),
                    withAccelerators.contains(pool),
                    names);
            if (on && !isCurrent(known.get(pool), fresh) && !isCurrent(unsavedPools.get(pool), fresh)) {
                unsavedPools.put(pool, fresh);
            }
        });
        unsavedPools
                .values()
                .removeIf(ours -> isCurrent(known.get(ours.pool()), ours)
                        || (known.containsKey(ours.pool())
                                && known.get(ours.pool()).lastSeen().isAfter(ours.lastSeen())
                                && !groups.containsKey(ours.pool())));
    }

    private boolean isCurrent(@Nullable PoolRecord held, PoolRecord fresh) {
        return held != null && held.saysTheSameAs(fresh) && held.lastSeen().isAfter(staleBefore);
    }

    /** Every new node waits a while for its device plugin, and may lack labels meanwhile. So such a template says something only of a named pool that was never seen to work. */
    private static Predicate<NodeTemplate> telling(Stream<NodeTemplate> seen, Vocabulary vocabulary) {
        Set<String> working = seen.filter(template -> template.works(vocabulary))
                .map(NodeTemplate::pool)
                .collect(Collectors.toSet());
        return template -> template.works(vocabulary)
                || (!working.contains(template.pool())
                        && !vocabulary.pool(template.labels()).isEmpty());
    }

    private static boolean supersedes(Sighting saved, Sighting ours, Vocabulary vocabulary) {
        return saved.template().equals(ours.template())
                || (saved.lastSeen().isAfter(ours.lastSeen())
                        && !ours.template().exceeds(saved.template(), vocabulary));
    }

    /** Like nodes differ by a little memory, which can wait. */
    private boolean isNews(Sighting ours, Sighting saved, Vocabulary vocabulary) {
        return !saved.template().taints().equals(ours.template().taints())
                || ours.template().exceeds(saved.template(), vocabulary)
                || saved.template().exceeds(ours.template(), vocabulary)
                || !saved.lastSeen().isAfter(staleBefore);
    }

    /** The latest sighting wins, so after a clock was set back ours must not seem older than the stored one. */
    private Instant notBefore(Optional<Instant> saved) {
        return saved.filter(now()::isBefore).orElseGet(this::now);
    }

    private Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.SECONDS);
    }

    private RememberedPools unsaved() {
        return new RememberedPools(
                List.copyOf(unsaved.values()),
                Instant.EPOCH,
                new PoolDetails(List.copyOf(unsavedPools.values()), List.of()));
    }

    synchronized Urgency urgency() {
        if (unsaved.isEmpty() && unsavedPools.isEmpty()) {
            return Urgency.NONE;
        }
        boolean roomForPools =
                !unsavedPools.isEmpty() && stored.details().toJson().length() < PoolDetails.MAX_BYTES * 9 / 10;
        return (news && !unsaved.isEmpty()) || roomForPools ? Urgency.SOON : Urgency.LEISURELY;
    }

    /** The latest stored memory with what is unsaved added, and what has expired dropped. */
    synchronized RememberedPools mergedInto(RememberedPools latest) {
        return merge.apply(latest);
    }
}
