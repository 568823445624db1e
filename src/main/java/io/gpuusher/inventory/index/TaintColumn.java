package io.gpuusher.inventory.index;

import static java.util.Objects.requireNonNull;

import io.gpuusher.catalog.TaintClass;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.model.Taint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The taints of all candidates.
 *
 * @param lasting every taint but the lifecycle ones, sorted
 */
record TaintColumn(List<CandidateIndex.Tainted> lasting, Set<String> lifecycleKeys) {
    static TaintColumn of(Cells<List<Taint>> cells, Vocabulary vocabulary) {
        List<CandidateIndex.Tainted> lasting = new ArrayList<>();
        Set<String> lifecycleKeys = new HashSet<>();
        Map<Taint, TaintClass> classes = new HashMap<>();
        // A lifecycle taint gets no set, since the autoscaler gives each node's a value of its own.
        cells.grouped(taints -> taints.stream()
                        .filter(taint -> classes.computeIfAbsent(taint, vocabulary::classify) != TaintClass.LIFECYCLE)
                        .toList())
                .forEach((taint, holders) ->
                        lasting.add(new CandidateIndex.Tainted(taint, requireNonNull(classes.get(taint)), holders)));
        classes.forEach((taint, taintClass) -> {
            if (taintClass == TaintClass.LIFECYCLE) {
                lifecycleKeys.add(taint.key());
            }
        });
        return new TaintColumn(List.copyOf(lasting), lifecycleKeys);
    }
}
