package io.gpuusher.decision.filter;

import io.gpuusher.decision.demand.Condition;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.inventory.index.CandidateSet;

/** Keeps the candidates that the pod's volumes can be attached to. */
public final class VolumeFilter extends ConditionFilter {
    VolumeFilter() {
        super(Condition.Topic.VOLUME, Code.NOT_IN_ZONE);
    }

    @Override
    public CandidateSet keep(PodConstraints pod, CandidateSet entered) {
        return OneZone.keep(
                OneZone.about(pod.conditions().stream(), Condition.Topic.VOLUME),
                pod.index(),
                super.keep(pod, entered));
    }

    @Override
    public Explanation.Finding explain(Funnel funnel, CandidateSet entered) {
        return ZoneFilter.elsewhere(funnel);
    }

    /** No edit to the pod moves a disk. */
    @Override
    public Concession concession() {
        return Concession.IMPOSSIBLE;
    }
}
