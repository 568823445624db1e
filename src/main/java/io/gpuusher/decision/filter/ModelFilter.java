package io.gpuusher.decision.filter;

import io.gpuusher.decision.demand.Condition;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import java.util.List;

/** Keeps the candidates with the model that the pod selects or its annotation names. */
final class ModelFilter extends ConditionFilter {
    ModelFilter() {
        super(Condition.Topic.MODEL, Code.NOT_OFFERED);
    }

    @Override
    public Explanation.Finding explain(Funnel funnel, CandidateSet entered) {
        PodConstraints pod = funnel.constraints();
        List<String> models = CandidateIndex.among(pod.index().models(), entered);
        return mismatch(
                pod,
                entered,
                funnel.subject(),
                models.isEmpty()
                        ? "Its nodes have no model label."
                        : "Models: " + Text.list(models, Wording.LISTED) + ".");
    }
}
