package io.gpuusher.decision.filter;

import io.gpuusher.decision.demand.NodeConstraint;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.index.CandidateSet;
import java.util.List;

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
