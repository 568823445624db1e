package io.gpuusher.cluster.source;

import io.gpuusher.cluster.node.Census;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Source;
import java.util.Collection;
import java.util.List;

/** A cluster whose nodes only stand for another's. What its pods can run on is decided there. */
final class VirtualNodes implements CandidateSource {
    @Override
    public Source source() {
        return Source.UNSEEN;
    }

    @Override
    public List<Candidate> candidates(Evidence evidence) {
        Collection<Census> pools = evidence.live().census().values();
        boolean elsewhere = pools.stream().anyMatch(Census::placeholders)
                || (!pools.isEmpty() && pools.stream().allMatch(Census::virtual));
        return elsewhere
                ? List.of(Candidate.unknown(
                        Source.UNSEEN,
                        "(elsewhere)",
                        "this cluster's nodes stand for machines elsewhere, which gpu-usher cannot see"))
                : List.of();
    }
}
