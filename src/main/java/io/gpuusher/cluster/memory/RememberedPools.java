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
 * @param rememberedTemplates the latest for each kind of node
 * @param earlier templates that a later, smaller one has replaced
 * @param taintHistories by pool
 * @param forgottenAt the latest template that had to be dropped for want of room; the epoch if none was
 */
public record RememberedPools(
        List<RememberedTemplate> rememberedTemplates,
        List<RememberedTemplate> earlier,
        List<PoolRecord> pools,
        Map<String, TaintHistory> taintHistories,
        LastGroups lastGroups,
        Instant forgottenAt) {
    static final RememberedPools EMPTY = of(List.of());

    static RememberedPools of(List<RememberedTemplate> rememberedTemplates) {
        return new RememberedPools(rememberedTemplates, List.of(), List.of(), Map.of(), LastGroups.NONE, Instant.EPOCH);
    }

    public boolean isFull() {
        return forgottenAt.isAfter(Instant.EPOCH);
    }

    /** The latest templates and the earlier ones. */
    public Stream<RememberedTemplate> everyTemplate() {
        return Stream.concat(rememberedTemplates.stream(), earlier.stream());
    }

    /** The histories, and for a pool that has only templates, what the latest of them shows. */
    public Map<String, TaintHistory> everyTaintHistory() {
        Map<String, TaintHistory> histories = new HashMap<>();
        rememberedTemplates.forEach(each -> histories.merge(
                each.template().pool(),
                new TaintHistory(
                        each.lastSeen().getEpochSecond(),
                        Set.copyOf(each.template().taints())),
                TaintHistory::merge));
        histories.putAll(taintHistories);
        return histories;
    }

    /** Both memories as one. Of the templates of one kind of node it keeps the latest, and each earlier one that exceeds all after it. */
    RememberedPools plus(RememberedPools other, Vocabulary vocabulary) {
        Map<String, List<RememberedTemplate>> byKind = new TreeMap<>();
        Stream.concat(other.everyTemplate(), everyTemplate())
                .sorted(Comparator.comparing(RememberedTemplate::lastSeen).reversed())
                .forEach(rememberedTemplate -> {
                    List<RememberedTemplate> later = byKind.computeIfAbsent(
                            rememberedTemplate.template().key(vocabulary), unused -> new ArrayList<>());
                    if (later.stream()
                            .allMatch(each -> rememberedTemplate.template().exceeds(each.template(), vocabulary))) {
                        later.add(rememberedTemplate);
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

    /** A pool's taint history goes with its last template. */
    RememberedPools keeping(Predicate<RememberedTemplate> rememberedTemplate, Predicate<PoolRecord> pool) {
        Set<String> poolsKept = rememberedTemplates.stream()
                .filter(rememberedTemplate)
                .map(each -> each.template().pool())
                .collect(Collectors.toSet());
        Map<String, TaintHistory> histories = new TreeMap<>(taintHistories);
        histories.keySet().retainAll(poolsKept);
        return new RememberedPools(
                rememberedTemplates.stream().filter(rememberedTemplate).toList(),
                earlier.stream().filter(rememberedTemplate).toList(),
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
                kept.rememberedTemplates,
                kept.earlier,
                kept.pools,
                kept.taintHistories,
                lastGroups.at(retention.now()),
                horizon.isBefore(forgottenAt) ? forgottenAt : Instant.EPOCH);
    }
}
