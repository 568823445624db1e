package io.gpuusher.inventory.index;

import io.gpuusher.catalog.TaintClass;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.model.Taint;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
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
        cells.grouped(taints -> taints).forEach((taint, holders) -> {
            TaintClass taintClass = vocabulary.classify(taint);
            if (taintClass == TaintClass.LIFECYCLE) {
                lifecycleKeys.add(taint.key());
            } else {
                lasting.add(new CandidateIndex.Tainted(taint, taintClass, holders));
            }
        });
        return new TaintColumn(List.copyOf(lasting), lifecycleKeys);
    }
}
