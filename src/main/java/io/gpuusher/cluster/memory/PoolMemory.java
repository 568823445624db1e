package io.gpuusher.cluster.memory;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.NodeTemplate;
import io.gpuusher.cluster.node.TaintHistory;
import io.gpuusher.input.Memo;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a replica has seen of the pools and not yet saved.
 *
 * <p>The ConfigMap is the truth, and a replica holds only what it has seen since it last wrote. So what an administrator removes there is forgotten everywhere.
 */
public final class PoolMemory {
    private static final Logger LOG = LoggerFactory.getLogger(PoolMemory.class);

    /** How soon what is unsaved should be written. */
    enum Urgency {
        NONE,
        LEISURELY,
        SOON
    }

    private record Round(Recollection recollection, Observation seen) {}

    private record Saved(List<StoredPools> stored, Retention retention, Vocabulary vocabulary) {
        RememberedPools pools() {
            return new Recollection(stored, RememberedPools.EMPTY, retention).saved(vocabulary);
        }
    }

    private final InstantSource clock;
    private final Memo<Saved, RememberedPools> saved = new Memo<>(Saved::pools);
    private final Memo<RememberedPools, Boolean> crowded = new Memo<>(MemoryTrimmer::isCrowded);

    /** By kind of node and size. */
    private final Map<List<Object>, RememberedTemplate> rememberedTemplates = new HashMap<>();

    private final Map<String, PoolRecord> pools = new HashMap<>();
    private final Map<String, TaintHistory> histories = new HashMap<>();
    private LastGroups groups = LastGroups.NONE;
    private @Nullable Round last;
    private Urgency urgency = Urgency.NONE;
    private volatile boolean lost;

    public PoolMemory(InstantSource clock) {
        this.clock = clock;
    }

    /** With a period of zero, nothing that is stored counts. The taints' histories and the autoscaler's groups then last as long as the process. */
    public synchronized Recollection recollect(List<StoredPools> stored, Duration period) {
        Retention retention = Retention.at(clock.instant(), period);
        rememberedTemplates
                .values()
                .removeIf(each -> !retention.isOn() || each.lastSeen().isBefore(retention.horizon()));
        pools.values().removeIf(each -> !retention.isOn() || each.lastSeen().isBefore(retention.horizon()));
        groups = groups.at(retention.now());
        return new Recollection(retention.isOn() ? stored : List.of(), unsaved(), retention);
    }

    /** Takes note of what was seen by a build that started from this recollection. */
    public synchronized void note(Recollection recollection, Observation seen) {
        Round round = new Round(recollection, seen);
        if (round.equals(last) && rememberedTemplates.isEmpty()) {
            return;
        }
        last = round;
        Retention retention = recollection.retention();
        RememberedPools stored = saved.get(new Saved(recollection.stored(), retention, seen.vocabulary()));
        if (stored.isFull() && !lost) {
            LOG.warn(
                    "pool memory is full, and a pool without nodes was forgotten; nothing is denied for want of nodes until that pool would have expired");
        }
        lost = stored.isFull();
        boolean newDetails = noteHistories(seen, stored);
        newDetails |= noteGroups(seen, stored);
        if (!retention.isOn()) {
            urgency = Urgency.NONE;
            return;
        }
        newDetails |= notePools(seen, stored, retention);
        boolean newTemplates = noteTemplates(seen, stored, retention);
        if (newTemplates
                || (newDetails && !crowded.get(stored))
                || recollection.stored().stream().anyMatch(StoredPools::outdated)) {
            urgency = Urgency.SOON;
        } else {
            urgency = unsaved().equals(RememberedPools.EMPTY) ? Urgency.NONE : Urgency.LEISURELY;
        }
    }

    /** Returns whether there is news. */
    private boolean noteTemplates(Observation seen, RememberedPools stored, Retention retention) {
        Vocabulary vocabulary = seen.vocabulary();
        Map<String, List<RememberedTemplate>> known = stored.everyTemplate()
                .collect(Collectors.groupingBy(each -> each.template().key(vocabulary)));
        Function<NodeTemplate, List<RememberedTemplate>> kindOf =
                template -> known.getOrDefault(template.key(vocabulary), List.of());
        rememberedTemplates
                .values()
                .removeIf(ours -> kindOf.apply(ours.template()).stream()
                        .anyMatch(theirs -> supersedes(theirs, ours, vocabulary)));
        for (NodeTemplate template : seen.templates()) {
            List<Object> key = List.of(
                    template.key(vocabulary),
                    template.accelerators(vocabulary),
                    template.amounts().getOrDefault("cpu", 0L));
            Optional<RememberedTemplate> latest =
                    kindOf.apply(template).stream().findFirst();
            if (latest.filter(theirs -> theirs.shows(template, vocabulary)
                            && theirs.lastSeen().isAfter(retention.staleBefore()))
                    .isPresent()) {
                rememberedTemplates.remove(key);
            } else {
                rememberedTemplates.put(
                        key, new RememberedTemplate(template, notBefore(latest.map(RememberedTemplate::lastSeen))));
            }
        }
        // With the ConfigMap crowded there is always something unsaved, and only a pool that has lost its nodes cannot
        // wait.
        Predicate<RememberedTemplate> occupied = occupied(seen);
        return !stored.isFull()
                && rememberedTemplates.values().stream()
                        .filter(ours -> !occupied.test(ours) || !crowded.get(stored))
                        .anyMatch(ours -> kindOf.apply(ours.template()).stream()
                                .findFirst()
                                .map(theirs -> !theirs.lastSeen().isAfter(retention.staleBefore())
                                        || differs(ours.template(), theirs.template(), vocabulary))
                                .orElse(true));
    }

    /** Returns whether there is news. */
    private boolean notePools(Observation seen, RememberedPools stored, Retention retention) {
        Map<String, PoolRecord> known =
                stored.pools().stream().collect(Collectors.toMap(PoolRecord::pool, pool -> pool));
        seen.groups().forEach((pool, names) -> {
            PoolRecord fresh = new PoolRecord(
                    pool,
                    notBefore(Optional.ofNullable(known.get(pool)).map(PoolRecord::lastSeen)),
                    seen.withAccelerators().contains(pool),
                    names);
            if (!isCurrent(known.get(pool), fresh, retention) && !isCurrent(pools.get(pool), fresh, retention)) {
                pools.put(pool, fresh);
            }
        });
        pools.values()
                .removeIf(ours -> isCurrent(known.get(ours.pool()), ours, retention)
                        || (known.containsKey(ours.pool())
                                && known.get(ours.pool()).lastSeen().isAfter(ours.lastSeen())
                                && !seen.groups().containsKey(ours.pool())));
        return !pools.isEmpty();
    }

    /** Returns whether there is news. That a node has joined can wait, unless it is all that tells a fence from the pool's own taint. */
    private boolean noteHistories(Observation seen, RememberedPools stored) {
        Set<String> present = seen.templates().stream().map(NodeTemplate::pool).collect(Collectors.toSet());
        Set<String> remembered = Stream.concat(
                        rememberedTemplates.values().stream(), stored.rememberedTemplates().stream())
                .map(each -> each.template().pool())
                .collect(Collectors.toSet());
        seen.taintHistories().forEach((pool, history) -> {
            if (present.contains(pool)) {
                histories.merge(pool, history, TaintHistory::merge);
            }
        });
        Function<String, Optional<TaintHistory>> known =
                pool -> Optional.ofNullable(stored.taintHistories().get(pool));
        histories
                .entrySet()
                .removeIf(ours -> !(present.contains(ours.getKey()) || remembered.contains(ours.getKey()))
                        || known.apply(ours.getKey())
                                .filter(theirs -> theirs.merge(ours.getValue()).equals(theirs))
                                .isPresent());
        return histories.entrySet().stream()
                .anyMatch(ours -> seen.fenced().contains(ours.getKey())
                        || known.apply(ours.getKey())
                                .filter(theirs -> theirs.joinedWith()
                                        .equals(ours.getValue().joinedWith()))
                                .isEmpty());
    }

    /** Returns whether there is news. */
    private boolean noteGroups(Observation seen, RememberedPools stored) {
        LastGroups known = stored.lastGroups().merge(groups);
        LastGroups now = seen.status().map(status -> known.after(status, now())).orElse(known);
        groups = now.equals(stored.lastGroups()) ? LastGroups.NONE : now;
        return !groups.equals(LastGroups.NONE);
    }

    private static Predicate<RememberedTemplate> occupied(Observation seen) {
        Set<String> places = seen.templates().stream().map(NodeTemplate::place).collect(Collectors.toSet());
        return rememberedTemplate ->
                places.contains(rememberedTemplate.template().place());
    }

    private static boolean isCurrent(@Nullable PoolRecord held, PoolRecord fresh, Retention retention) {
        return held != null && held.saysTheSameAs(fresh) && held.lastSeen().isAfter(retention.staleBefore());
    }

    private static boolean supersedes(RememberedTemplate theirs, RememberedTemplate ours, Vocabulary vocabulary) {
        return theirs.template().equals(ours.template())
                || (theirs.lastSeen().isAfter(ours.lastSeen())
                        && !ours.template().exceeds(theirs.template(), vocabulary));
    }

    /** Like nodes differ by a little memory, which can wait. */
    private static boolean differs(NodeTemplate ours, NodeTemplate theirs, Vocabulary vocabulary) {
        return !theirs.taints().equals(ours.taints())
                || !theirs.standings().equals(ours.standings())
                || ours.exceeds(theirs, vocabulary)
                || theirs.exceeds(ours, vocabulary);
    }

    /** The latest template wins, so after a clock was set back ours must not seem older than the stored one. */
    private Instant notBefore(Optional<Instant> stored) {
        return stored.filter(now()::isBefore).orElseGet(this::now);
    }

    private Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.SECONDS);
    }

    private RememberedPools unsaved() {
        return new RememberedPools(
                List.copyOf(rememberedTemplates.values()),
                List.of(),
                List.copyOf(pools.values()),
                Map.copyOf(histories),
                groups,
                Instant.EPOCH);
    }

    /** Whether a pool without nodes had to be dropped for want of room. */
    public boolean hasLost() {
        return lost;
    }

    synchronized Urgency urgency() {
        return urgency;
    }

    /** The latest stored memory with what is unsaved added, and what has expired dropped. */
    synchronized RememberedPools mergedInto(RememberedPools latest) {
        if (last == null) {
            return latest;
        }
        Vocabulary vocabulary = last.seen.vocabulary();
        return MemoryTrimmer.fitted(
                latest.plus(unsaved(), vocabulary).within(last.recollection.retention()),
                occupied(last.seen),
                vocabulary);
    }
}
