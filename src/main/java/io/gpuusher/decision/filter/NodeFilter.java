package io.gpuusher.decision.filter;

import io.gpuusher.decision.demand.Condition;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.index.CandidateSet;

/** Keeps the candidates that meet the pod's pool, its node name, and its selectors on anything but model and zone. */
final class NodeFilter extends ConditionFilter {
    NodeFilter() {
        super(Condition.Topic.NODE, Code.NO_MATCHING_NODE);
    }

    @Override
    public Explanation.Finding explain(Funnel funnel, CandidateSet entered) {
        PodConstraints pod = funnel.constraints();
        return mismatch(
                pod,
                entered,
                funnel.subject(),
                "Pools that have it: "
                        + Text.list(
                                pod.index()
                                        .pools(
                                                entered.intersects(pod.index().known())
                                                        ? entered.and(
                                                                pod.index().known())
                                                        : entered),
                                Wording.LISTED)
                        + ".");
    }
}
