package io.gpuusher.inventory;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Which pools can grow just now. That passes, so it never denies a pod and never goes into a patch.
 *
 * @param failing the candidates, nodes included, of each pool and zone whose scale-up is failing
 */
public record ScaleUps(Map<String, List<ScaleUp>> byPool, CandidateSet failing) {
    public static ScaleUps of(List<ScaleUp> all, CandidateIndex index) {
        ScaleUps known = new ScaleUps(
                all.stream().collect(groupingBy(ScaleUp::pool, TreeMap::new, toList())), CandidateSet.NONE);
        if (all.stream().noneMatch(each -> each.state() == ScaleUp.Standing.FAILING)) {
            return known;
        }
        return new ScaleUps(
                known.byPool,
                index.by(candidate -> Optional.of(isFailing(known.of(candidate, index.vocabulary()))))
                        .getOrDefault(true, CandidateSet.NONE));
    }

    /** Those of a candidate's pool, in its zone. */
    public List<ScaleUp> of(Candidate candidate, Vocabulary vocabulary) {
        String zone = vocabulary.zone(candidate.labels().fixed());
        return byPool.getOrDefault(ScaleUp.poolOf(candidate, vocabulary), List.of()).stream()
                .filter(each -> each.isIn(zone))
                .toList();
    }

    /** The failures that keep these candidates from coming. */
    public List<ScaleUp> failuresAmong(CandidateSet candidates, CandidateIndex index) {
        return candidates
                .and(failing)
                .positions()
                .mapToObj(index::candidate)
                .flatMap(candidate -> of(candidate, index.vocabulary()).stream())
                .filter(each -> each.state() == ScaleUp.Standing.FAILING)
                .distinct()
                .toList();
    }

    private static boolean isFailing(List<ScaleUp> scaleUps) {
        return scaleUps.stream().anyMatch(each -> each.state() == ScaleUp.Standing.FAILING)
                && scaleUps.stream()
                        .allMatch(each -> each.state() == ScaleUp.Standing.FAILING
                                || each.state() == ScaleUp.Standing.AT_MAXIMUM);
    }
}
