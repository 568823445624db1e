package io.gpuusher.decision.filter;

import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.RequestReducer;
import io.gpuusher.model.Requirement;
import java.util.List;

/** Keeps the candidates whose device plugin gives one container as many units as it asks for. */
final class SharingFilter implements Filter {
    @Override
    public String name() {
        return "sharing";
    }

    @Override
    public Code code() {
        return Code.SHARING_LIMIT;
    }

    @Override
    public CandidateSet keep(PodConstraints pod, CandidateSet entered) {
        CandidateSet left = entered;
        for (String name : pod.wantedInSeveralUnits()) {
            left = left.and(pod.index().resource(name).severalUnits()).and(withEnoughCards(name, pod, entered));
        }
        return left;
    }

    /** HAMi gives each share from a different card, and only a label can show that a node has that many. */
    private static CandidateSet withEnoughCards(String name, PodConstraints pod, CandidateSet entered) {
        return pod.takesShares()
                ? entered.doubted()
                        .or(pod.index()
                                .match(new Requirement(
                                        name + ".count",
                                        "Gte",
                                        List.of(Long.toString(pod.pod().largestShare(name) / Quantity.ONE)))))
                : entered;
    }

    @Override
    public Explanation.Fault explain(Funnel funnel, CandidateSet entered) {
        PodConstraints pod = funnel.constraints();
        String name = pod.wantedInSeveralUnits().get(0);
        return new Explanation.Fault(
                code(),
                "A container asks for more than 1 " + Text.name(name) + " (from " + Wording.sources(pod.pod(), name)
                        + "), but every node that fits shares its GPUs.",
                "At most 1 per container in " + Wording.pools(pod.index().pools(entered)) + ".");
    }

    @Override
    public void relax(Relaxation fix) {
        for (String name : fix.constraints().wantedInSeveralUnits()) {
            if (!fix.narrow(fix.index().resource(name).severalUnits())) {
                fix.add(RequestReducer.eachTo(fix.edited(), name, Quantity.ONE));
            }
        }
    }
}
