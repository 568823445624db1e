package io.gpuusher.decision.filter;

import io.gpuusher.catalog.Dimension;
import io.gpuusher.decision.demand.NodeConstraint;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Pod;
import java.util.List;
import java.util.Optional;

/** Keeps the candidates that meet the pod's pool, its node name, and its selectors on anything but model and zone. */
final class NodeFilter extends ConstraintFilter {
    NodeFilter() {
        super(NodeConstraint.Topic.NODE, Code.NO_MATCHING_NODE);
    }

    @Override
    public Explanation.Fault explain(Funnel funnel, CandidateSet entered) {
        PodConstraints pod = funnel.constraints();
        CandidateSet known = entered.and(pod.index().known());
        List<String> pools = pod.index().pools(known).stream()
                .filter(pool -> !pool.equals(Candidate.NO_POOL))
                .toList();
        Optional<String> unlabelled = pod.asks().stream()
                .filter(ask -> ask.dimension() == Dimension.POOL
                        && !ask.match(pod.index()).intersects(entered))
                .flatMap(ask -> ask.named().stream())
                .filter(pools::contains)
                .findFirst();
        if (unlabelled.isPresent()) {
            return new Explanation.Fault(
                    code(),
                    "The nodes of " + Text.name(unlabelled.get()) + " have no pool label, so annotation " + Pod.POOL
                            + " cannot select them.",
                    "An administrator can give them the label " + Pod.POOL + ".");
        }
        return mismatch(
                pod,
                entered,
                funnel.subject(),
                known.isEmpty()
                        ? ""
                        : pools.isEmpty()
                                ? "Its nodes have no pool label."
                                : "Pools with " + funnel.subject() + ": " + Text.list(pools, Wording.LISTED) + ".");
    }
}
