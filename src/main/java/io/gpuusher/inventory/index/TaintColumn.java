package io.gpuusher.inventory.index;

import io.gpuusher.catalog.TaintClass;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.TaintStanding;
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
 * @param lasting every taint that may last, sorted. One that stands differently on different candidates is listed once for each standing
 * @param passingKeys the keys of the others
 */
record TaintColumn(List<Tainted> lasting, Set<String> passingKeys) {
    record Cell(List<Taint> taints, Map<Taint, TaintStanding> standings) {
        static Cell of(Candidate candidate) {
            return new Cell(candidate.taints(), candidate.standings());
        }
    }

    private record StandingTaint(Taint taint, TaintStanding standing) {}

    static TaintColumn of(Cells<Cell> cells, Vocabulary vocabulary) {
        Map<StandingTaint, Holders> byTaint = new HashMap<>();
        cells.forEach((cell, position) -> {
            for (Taint taint : cell.taints) {
                TaintStanding standing = cell.standings.getOrDefault(taint, TaintStanding.OWN);
                byTaint.computeIfAbsent(
                                new StandingTaint(
                                        taint, standing == TaintStanding.LISTED ? TaintStanding.OWN : standing),
                                unused -> new Holders())
                        .add(position);
            }
        });
        List<Tainted> lasting = new ArrayList<>();
        Set<String> passingKeys = new HashSet<>();
        byTaint.forEach((key, holders) -> {
            TaintClass taintClass = vocabulary.classify(key.taint);
            if (taintClass == TaintClass.LIFECYCLE || key.standing == TaintStanding.REPAIR) {
                passingKeys.add(key.taint.key());
            } else {
                lasting.add(new Tainted(key.taint, taintClass, key.standing, holders));
            }
        });
        lasting.sort(Comparator.comparing(Tainted::taint).thenComparing(Tainted::standing));
        return new TaintColumn(List.copyOf(lasting), passingKeys);
    }
}
