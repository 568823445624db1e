package io.gpuusher.decision.filter;

import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.index.CandidateSet;
import java.util.List;

/** Keeps the candidates that have all of the pod's accelerators, in any amount. */
final class AcceleratorFilter implements Filter {
    @Override
    public String name() {
        return "accelerator";
    }

    @Override
    public Code code() {
        return Code.NOT_OFFERED;
    }

    @Override
    public CandidateSet keep(PodConstraints pod, CandidateSet entered) {
        return pod.offering();
    }

    @Override
    public Explanation.Fault explain(Funnel funnel, CandidateSet entered) {
        PodConstraints pod = funnel.constraints();
        List<List<String>> wanted = pod.demand().accelerators();
        List<List<String>> missing = wanted.stream()
                .filter(names -> !PodConstraints.offered(names, pod.index()).intersects(entered))
                .toList();
        List<String> shown = (missing.isEmpty() ? wanted : missing)
                .stream()
                        .map(names -> Wording.resources(names, " or ") + " (from "
                                + Wording.sources(pod.pod(), names.get(0)) + ")")
                        .toList();
        List<String> offered = pod.index().offeredAccelerators().stream()
                .map(Wording::resource)
                .toList();
        return new Explanation.Fault(
                code(),
                (missing.isEmpty() ? "No single node offers " : "No node or pool offers ")
                        + Wording.joined(shown, " and ") + ".",
                offered.isEmpty()
                        ? "This cluster has no accelerators."
                        : "Offered: " + Text.list(offered, Wording.LISTED) + ".");
    }

    /** Another accelerator makes it another pod, which the search for a fix judges afresh. */
    @Override
    public Concession concession() {
        return Concession.IMPOSSIBLE;
    }
}
