package io.gpuusher.cluster.memory;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.TaintHistory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Pool memory.
 *
 * @param sightings the latest for each kind of node
 * @param earlier sightings that a later, smaller one has replaced
 * @param taintHistories by pool
 * @param forgottenAt the latest sighting that had to be dropped for want of room; the epoch if none was
 */
public record RememberedPools(
        List<Sighting> sightings,
        List<Sighting> earlier,
        List<PoolRecord> pools,
        Map<String, TaintHistory> taintHistories,
        LastGroups lastGroups,
        Instant forgottenAt) {
    static final RememberedPools EMPTY = of(List.of());

    static RememberedPools of(List<Sighting> sightings) {
        return new RememberedPools(sightings, List.of(), List.of(), Map.of(), LastGroups.NONE, Instant.EPOCH);
    }

    public boolean isFull() {
        return forgottenAt.isAfter(Instant.EPOCH);
    }

    /** The latest sightings and the earlier ones. */
    public Stream<Sighting> everySighting() {
        return Stream.concat(sightings.stream(), earlier.stream());
    }

    /** The histories, and for a pool that has only sightings, what the latest of them shows. */
    public Map<String, TaintHistory> everyTaintHistory() {
        Map<String, TaintHistory> histories = new HashMap<>();
        sightings.forEach(each -> histories.merge(
                each.template().pool(),
                new TaintHistory(
                        each.lastSeen().getEpochSecond(),
                        Set.copyOf(each.template().taints())),
                TaintHistory::merge));
        histories.putAll(taintHistories);
        return histories;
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
        Map<String, PoolRecord> records = Stream.concat(pools.stream(), other.pools.stream())
                .collect(Collectors.toMap(PoolRecord::pool, pool -> pool, PoolRecord::merge, TreeMap::new));
        Map<String, TaintHistory> histories = new TreeMap<>(taintHistories);
        other.taintHistories.forEach((pool, history) -> histories.merge(pool, history, TaintHistory::merge));
        return new RememberedPools(
                byKind.values().stream().map(kind -> kind.get(0)).toList(),
                byKind.values().stream().flatMap(kind -> kind.stream().skip(1)).toList(),
                List.copyOf(records.values()),
                histories,
                lastGroups.merge(other.lastGroups),
                Collections.max(List.of(forgottenAt, other.forgottenAt)));
    }

    /** A pool's taint history goes with its last sighting. */
    RememberedPools keeping(Predicate<Sighting> sighting, Predicate<PoolRecord> pool) {
        Set<String> poolsKept = sightings.stream()
                .filter(sighting)
                .map(each -> each.template().pool())
                .collect(Collectors.toSet());
        Map<String, TaintHistory> histories = new TreeMap<>(taintHistories);
        histories.keySet().retainAll(poolsKept);
        return new RememberedPools(
                sightings.stream().filter(sighting).toList(),
                earlier.stream().filter(sighting).toList(),
                pools.stream().filter(pool).toList(),
                histories,
                lastGroups,
                forgottenAt);
    }

    /** Without what has expired. */
    RememberedPools within(Retention retention) {
        Instant horizon = retention.horizon();
        RememberedPools kept = keeping(
                each -> !each.lastSeen().isBefore(horizon),
                each -> !each.lastSeen().isBefore(horizon));
        return new RememberedPools(
                kept.sightings,
                kept.earlier,
                kept.pools,
                kept.taintHistories,
                lastGroups.at(retention.now()),
                horizon.isBefore(forgottenAt) ? forgottenAt : Instant.EPOCH);
    }
}
