package io.gpuusher.inventory.index;

import io.gpuusher.catalog.TaintClass;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.model.Taint;
import java.util.ArrayList;
import java.util.Comparator;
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
record TaintColumn(List<Tainted> lasting, Set<String> lifecycleKeys) {
    static TaintColumn of(Cells<List<Taint>> cells, Vocabulary vocabulary) {
        Map<Taint, Holders> byTaint = new HashMap<>();
        cells.forEach((taints, position) -> {
            for (Taint taint : taints) {
                byTaint.computeIfAbsent(taint, unused -> new Holders()).add(position);
            }
        });
        List<Tainted> lasting = new ArrayList<>();
        Set<String> lifecycleKeys = new HashSet<>();
        byTaint.forEach((taint, holders) -> {
            TaintClass taintClass = vocabulary.classify(taint);
            if (taintClass == TaintClass.LIFECYCLE) {
                lifecycleKeys.add(taint.key());
            } else {
                lasting.add(new Tainted(taint, taintClass, holders));
            }
        });
        lasting.sort(Comparator.comparing(Tainted::taint));
        return new TaintColumn(List.copyOf(lasting), lifecycleKeys);
    }
}
