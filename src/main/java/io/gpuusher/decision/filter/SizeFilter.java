package io.gpuusher.decision.filter;

import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.inventory.index.ResourceColumn;
import io.gpuusher.model.Container;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.RequestReducer;
import java.util.List;

/** Keeps the candidates that would hold the pod when empty. */
final class SizeFilter implements Filter {
    @Override
    public String name() {
        return "size";
    }

    @Override
    public Code code() {
        return Code.TOO_LARGE;
    }

    @Override
    public CandidateSet keep(PodConstraints pod, CandidateSet entered) {
        CandidateSet left = entered;
        for (String name : pod.demand().amounts().keySet()) {
            left = left.and(holding(name, pod));
        }
        return left;
    }

    private static CandidateSet holding(String name, PodConstraints pod) {
        return pod.index().resource(name).atLeast(pod.demand().amount(name));
    }

    private static List<String> beyondAll(PodConstraints pod, CandidateSet candidates) {
        return pod.demand().amounts().keySet().stream()
                .filter(name -> !holding(name, pod).intersects(candidates))
                .toList();
    }

    @Override
    public Explanation.Fault explain(Funnel funnel, CandidateSet entered) {
        PodConstraints pod = funnel.constraints();
        List<String> beyondAll = beyondAll(pod, entered);
        List<String> names = beyondAll.isEmpty()
                ? pod.demand().amounts().keySet().stream()
                        .filter(name -> !entered.isWithin(holding(name, pod)))
                        .toList()
                : beyondAll;
        List<String> asked = names.stream()
                .map(name -> Quantity.format(name, pod.demand().amount(name)) + " " + Text.name(name) + " (from "
                        + Wording.sources(pod.pod(), name) + ")")
                .toList();
        // The policy is a later step, but a size that the namespace may not have would mislead.
        CandidateSet open = entered.without(pod.allowed().closed());
        CandidateSet shown = open.intersects(pod.index().known()) ? open : entered;
        List<String> largest =
                names.stream().map(name -> largest(name, pod.index(), shown)).toList();
        return new Explanation.Fault(
                code(),
                "No matching node holds " + Wording.joined(asked, " and ") + (beyondAll.isEmpty() ? " together" : "")
                        + ", even when empty.",
                "Largest: " + Text.list(largest, 3) + ".");
    }

    /** A guess is named only where there is nothing else. */
    private static String largest(String name, CandidateIndex index, CandidateSet entered) {
        ResourceColumn column = index.resource(name);
        CandidateSet known = entered.and(index.known());
        long amount = column.largestAmong(known);
        if (known.isEmpty() || (amount == 0 && column.boundAmong(known) > 0)) {
            long bound = column.boundAmong(known.isEmpty() ? entered : known);
            return (bound == Quantity.AMPLE ? "an unknown amount of" : "at most " + Quantity.format(name, bound)) + " "
                    + Text.name(name);
        }
        return (amount == Quantity.AMPLE ? "enough" : Quantity.format(name, amount)) + " " + Text.name(name)
                + inGib(name, amount) + " ("
                + Wording.pools(index.pools(
                        amount == 0 ? known : known.and(column.atLeast(amount)).best())) + ")";
    }

    /** A kubelet reports memory in KiB, which no one can read. */
    private static String inGib(String name, long amount) {
        long gib = (amount / Quantity.ONE) >> 30;
        return gib > 0 && Quantity.format(name, amount).endsWith("Ki") ? ", or over " + gib + "Gi" : "";
    }

    @Override
    public void narrow(Relaxation fix) {
        fix.constraints().demand().amounts().keySet().forEach(name -> fix.narrow(holding(name, fix.constraints())));
    }

    @Override
    public void relax(Relaxation fix) {
        for (String name : beyondAll(fix.constraints(), fix.targets())) {
            long largest = fix.index().resource(name).largestAmong(fix.targets());
            if (largest == 0 && fix.index().resource(name).boundAmong(fix.targets()) > 0) {
                // There is no figure to lower it to.
                continue;
            }
            fix.narrow(fix.index()
                    .resource(name)
                    .atLeast(largest)
                    .and(fix.targets())
                    .best());
            fix.add(
                    largest == 0
                            ? RequestReducer.toNone(fix.edited(), name)
                            : RequestReducer.totalTo(
                                    fix.edited(), name, largest - ofRuntimeClass(name, fix.constraints())));
        }
    }

    private static long ofRuntimeClass(String name, PodConstraints pod) {
        return pod.demand().amount(name)
                - Quantity.asScheduled(
                        name, Container.totals(pod.pod().containers()).getOrDefault(name, 0L));
    }
}
