package io.gpuusher.cluster.source;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.memory.PoolMemory;
import io.gpuusher.cluster.memory.RememberedPools;
import io.gpuusher.cluster.memory.Sighting;
import io.gpuusher.config.Config;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.kube.WatchedKind;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** Pools and zones that had nodes, and have none now. */
public final class VacantPools implements CandidateSource {
    @Override
    public Source source() {
        return Source.REMEMBERED;
    }

    @Override
    public List<? extends WatchedKind<?>> inputs() {
        return List.of(PoolMemory.KIND);
    }

    @Override
    public boolean isOn(Config config) {
        return !config.rememberPools().isZero();
    }

    @Override
    public List<Candidate> candidates(Evidence evidence) {
        return candidates(evidence.vacant(), evidence.vocabulary());
    }

    public static List<Candidate> candidates(RememberedPools vacant, Vocabulary vocabulary) {
        List<Candidate> candidates = new ArrayList<>();
        for (Sighting sighting : vacant.sightings()) {
            String doubt = "pool " + sighting.template().pool() + " has no such nodes now; one was seen on "
                    + sighting.lastSeen().atOffset(ZoneOffset.UTC).toLocalDate();
            candidates.add(sighting.template().candidate(Source.REMEMBERED, doubt, vocabulary));
        }
        if (vacant.forgottenAt().isAfter(Instant.EPOCH)) {
            candidates.add(Candidate.unknown(
                    Source.UNSEEN, "(forgotten)", "pool memory was full, and some pools were dropped from it"));
        }
        return candidates;
    }
}
