package io.gpuusher.decision.filter;

import io.gpuusher.decision.demand.ComputeClassRules;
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
        boolean seesAll = pod.index().all().isWithin(pod.inventory().usable());
        String asked = Wording.joined(shown, " and ");
        List<String> classes = ComputeClassRules.unselected(pod);
        if (!classes.isEmpty()) {
            return new Explanation.Fault(
                    code(),
                    "Only a compute class that this pod does not select gives " + asked + ".",
                    "Classes that do: " + Text.names(classes, Wording.LISTED) + ".");
        }
        List<String> offered = pod.index().offeredAccelerators().stream()
                .filter(name -> pod.index().resource(name).offered().intersects(entered))
                .map(Wording::resource)
                .toList();
        return new Explanation.Fault(
                code(),
                (missing.isEmpty()
                                ? "No single node offers "
                                : seesAll ? "No node or pool offers " : "No known node or pool offers ")
                        + asked + ".",
                pod.emptiedPool()
                        .orElse(
                                !offered.isEmpty()
                                        ? "Offered: " + Text.list(offered, Wording.LISTED) + "."
                                        : seesAll ? "This cluster has no accelerators." : ""));
    }

    /** Another accelerator makes it another pod, which the search for a fix judges afresh. */
    @Override
    public Concession concession() {
        return Concession.IMPOSSIBLE;
    }
}
