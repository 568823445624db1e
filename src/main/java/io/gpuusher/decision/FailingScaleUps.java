package io.gpuusher.decision;

import io.gpuusher.decision.context.DecisionContext;
import io.gpuusher.decision.filter.Funnel;
import io.gpuusher.decision.fix.Explainer;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.inventory.ScaleUp;
import io.gpuusher.inventory.ScaleUps;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Pod;
import java.util.List;
import java.util.Optional;

/** {@code SCALE_UP_FAILING}: the pod can run, but only on a new node, and none of its pools can get one just now. */
final class FailingScaleUps {
    private FailingScaleUps() {}

    static Optional<Finding> of(Pod pod, Funnel funnel, DecisionContext context) {
        ScaleUps scaleUps = context.inventory().scaleUps();
        CandidateIndex index = context.inventory().index();
        CandidateSet remaining = funnel.remaining();
        if (!remaining.intersects(scaleUps.failing())) {
            return Optional.empty();
        }
        CandidateSet planned = remaining.without(index.nodes()).best();
        if (planned.isEmpty()
                || !planned.isWithin(scaleUps.failing())
                || remaining.positions().anyMatch(at -> index.candidate(at).isUsableNow(index.vocabulary()))) {
            return Optional.empty();
        }
        return Optional.of(Finding.of(Code.SCALE_UP_FAILING, () -> {
            List<ScaleUp> failures = scaleUps.failuresAmong(planned, index);
            String fault = "This pod needs a new node, and adding one to "
                    + Wording.pools(
                            failures.stream().map(ScaleUp::pool).distinct().toList()) + " has failed"
                    + failures.get(0).failure() + ". It will wait.";
            Optional<Explanation> elsewhere =
                    Explainer.fixWithin(pod, context.within(index.known().without(scaleUps.failing())));
            return new Explanation(
                    List.of(new Explanation.Fault(Code.SCALE_UP_FAILING, fault, "")),
                    elsewhere.map(Explanation::fix).orElse(List.of()),
                    elsewhere.map(Explanation::remedy).orElse(List.of()));
        }));
    }
}
