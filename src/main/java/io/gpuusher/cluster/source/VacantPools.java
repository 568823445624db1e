package io.gpuusher.cluster.source;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.memory.StoredPools;
import io.gpuusher.cluster.pool.Pool;
import io.gpuusher.cluster.pool.Pools;
import io.gpuusher.config.Config;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.kube.WatchedKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What pools were like before: in zones where they have no nodes now, or at a larger size. Nothing says that they will be so again. */
final class VacantPools implements CandidateSource {

    @Override
    public Source source() {
        return Source.REMEMBERED;
    }

    @Override
    public List<? extends WatchedKind<?>> inputs() {
        return List.of(StoredPools.KIND);
    }

    @Override
    public boolean isOn(Config config) {
        return !config.rememberPools().isZero();
    }

    @Override
    public List<Candidate> candidates(Evidence evidence) {
        return candidates(evidence.pools(), evidence.vocabulary());
    }

    public static List<Candidate> candidates(Pools pools, Vocabulary vocabulary) {
        List<Candidate> candidates = new ArrayList<>();
        for (Pool pool : pools.byName().values()) {
            Stream.concat(
                            pool.vacant().stream(),
                            pool.earlier().stream().filter(each -> pool.mayStillBe(each.template(), vocabulary)))
                    .forEach(rememberedTemplate -> candidates.add(rememberedTemplate
                            .template()
                            .candidate(
                                    Source.REMEMBERED,
                                    Pool.gaps(rememberedTemplate, vocabulary),
                                    "pool " + pool.name() + " has no such nodes now; one was seen on "
                                            + rememberedTemplate.day(),
                                    vocabulary)));
        }
        if (pools.forgotten()) {
            candidates.add(Candidate.unknown(
                    Source.UNSEEN, "(forgotten)", "pool memory was full, and some pools were dropped from it"));
        }
        return candidates;
    }
}
