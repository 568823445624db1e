package io.gpuusher.cluster.source;

import io.gpuusher.config.Config;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Source;
import java.util.List;

/** The pools that {@code inventory: partial} says there are. Only the offerings narrow them. */
final class UnlistedPools implements CandidateSource {

    @Override
    public Source source() {
        return Source.UNSEEN;
    }

    @Override
    public boolean isOn(Config config) {
        return config.inventory() == Config.Completeness.PARTIAL;
    }

    @Override
    public List<Candidate> candidates(Evidence evidence) {
        return evidence.offerings()
                .narrow(List.of(Candidate.unknown(
                        Source.UNSEEN,
                        "(unlisted)",
                        "the configuration says that there are pools which gpu-usher cannot see")));
    }
}
