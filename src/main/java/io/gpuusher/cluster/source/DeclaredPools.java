package io.gpuusher.cluster.source;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.config.Config;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Capacity;
import io.gpuusher.inventory.candidate.Labels;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.model.Answer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Pools that the configuration vouches for: one candidate for each zone. */
final class DeclaredPools implements CandidateSource {
    @Override
    public Source source() {
        return Source.DECLARED;
    }

    @Override
    public List<Candidate> candidates(Evidence evidence) {
        Vocabulary vocabulary = evidence.vocabulary();

        List<Candidate> candidates = new ArrayList<>();
        for (Config.Pool pool : evidence.config().pools()) {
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
