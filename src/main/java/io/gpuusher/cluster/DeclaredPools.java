package io.gpuusher.cluster;

import io.gpuusher.config.Config;
import io.gpuusher.inventory.Answer;
import io.gpuusher.inventory.Candidate;
import io.gpuusher.inventory.Capacity;
import io.gpuusher.inventory.Labels;
import io.gpuusher.inventory.Source;
import io.gpuusher.inventory.Vocabulary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Pools that the configuration vouches for: one candidate for each zone. */
final class DeclaredPools {
    private DeclaredPools() {}

    static List<Candidate> candidates(List<Config.Pool> pools, Vocabulary vocabulary) {
        List<Candidate> candidates = new ArrayList<>();
        for (Config.Pool pool : pools) {
            for (Map<String, String> labels : Labels.inEachZone(pool.labels(), pool.zones())) {
                Capacity capacity = pool.allocatable()
                        .map(amounts -> capacity(amounts, vocabulary))
                        .orElse(Capacity.UNKNOWN);
                candidates.add(new Candidate(
                        Source.DECLARED,
                        pool.name(),
                        Labels.ofPool(labels, vocabulary),
                        pool.taints(),
                        true,
                        capacity,
                        pool.allocatable().isPresent()
                                ? ""
                                : "pool " + pool.name() + " is declared without allocatable"));
            }
        }
        return candidates;
    }

    private static Capacity capacity(Map<String, Long> amounts, Vocabulary vocabulary) {
        boolean accelerated = Capacity.exactly(amounts).hasAccelerator(vocabulary);
        return new Capacity(
                amounts,
                new Capacity.Unlisted(
                        Answer.YES, Answer.NO, Answer.NO, accelerated ? Set.of(Vocabulary.DEVICE_CLASS) : Set.of()));
    }
}
