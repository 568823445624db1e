package io.gpuusher.cluster.source;

import io.gpuusher.cluster.node.PoolNodeSummary;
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
        Collection<PoolNodeSummary> pools = evidence.live().nodeSummary().values();
        boolean elsewhere = pools.stream().anyMatch(PoolNodeSummary::placeholders)
                || (!pools.isEmpty() && pools.stream().allMatch(PoolNodeSummary::virtual));
        return elsewhere
                ? List.of(Candidate.unknown(
                        Source.UNSEEN,
                        "(elsewhere)",
                        "this cluster's nodes stand for machines elsewhere, which gpu-usher cannot see"))
                : List.of();
    }
}
