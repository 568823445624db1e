package io.gpuusher.decision.filter;

import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import java.util.List;

/** Keeps the candidates that the namespace may use, so that no toleration or fix aims at any other. */
public final class PolicyFilter implements Filter {
    @Override
    public String name() {
        return "policy";
    }

    @Override
    public Code code() {
        return Code.NOT_PERMITTED;
    }

    @Override
    public boolean appliesTo(PodConstraints pod) {
        return pod.allowed().closesAnything();
    }

    @Override
    public CandidateSet keep(PodConstraints pod, CandidateSet entered) {
        return entered.without(pod.allowed().closed());
    }

    @Override
    public Explanation.Fault explain(Funnel funnel, CandidateSet entered) {
        return onlyClosed(funnel.constraints(), entered);
    }

    public static Explanation.Fault onlyClosed(PodConstraints pod, CandidateSet fitting) {
        CandidateSet known = fitting.and(pod.index().known());
        List<String> models = CandidateIndex.among(pod.index().models(), known);
        String namespace = Text.name(pod.pod().namespace());
        return new Explanation.Fault(
                Code.NOT_PERMITTED,
                known.isEmpty()
                        ? "This pod selects only what namespace " + namespace + " may not use."
                        : "This pod fits only " + Wording.pools(pod.index().pools(known))
                                + (models.isEmpty() ? "" : " (" + Text.list(models, 3) + ")") + ", which namespace "
                                + namespace + " may not use.",
                pod.allowed().instead(pod.offering(), pod.index()));
    }

    @Override
    public Concession concession() {
        return Concession.IMPOSSIBLE;
    }
}
