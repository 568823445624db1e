package io.gpuusher.decision.filter;

import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.decision.placement.TolerationPlanner;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.inventory.index.Tainted;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import java.util.Comparator;
import java.util.List;

/** Keeps the candidates whose taints the pod tolerates, or will once it is patched. */
final class TaintFilter implements Filter {
    private static final int SHOWN = 3;

    @Override
    public String name() {
        return "taints";
    }

    @Override
    public Code code() {
        return Code.UNTOLERATED_TAINT;
    }

    @Override
    public CandidateSet keep(PodConstraints pod, CandidateSet entered) {
        return new TolerationPlanner(pod).unbarred(entered);
    }

    @Override
    public Explanation.Fault explain(Funnel funnel, CandidateSet entered) {
        PodConstraints pod = funnel.constraints();
        TolerationPlanner planner = new TolerationPlanner(pod);
        List<String> barriers = planner.barriersAmong(entered).stream()
                .map(barrier ->
                        barrier.taint() + " (" + Wording.pools(pod.index().pools(entered.and(barrier.holders())))
                                + (planner.isAllowed(barrier.taint())
                                        ? ")"
                                        : "; the namespace's tolerationsWhitelist forbids it)"))
                .toList();
        boolean spotOnly = entered.isWithin(Tainted.holders(planner.barriersAmong(entered).stream()
                .filter(barrier -> pod.index().vocabulary().catalog().isSpot(barrier.taint()))
                .toList()));
        return new Explanation.Fault(
                code(),
                "Every node with " + funnel.subject() + " that fits "
                        + (spotOnly
                                ? "is a spot node, which this pod does not accept."
                                : "has a taint that " + pod.pod().path() + ".tolerations does not cover."),
                "Taints: " + Text.list(barriers, SHOWN) + ".");
    }

    @Override
    public Concession concession() {
        return Concession.LARGE;
    }

    /** Naming the pool is the better way in; tolerations are for taints that naming does not lift. */
    @Override
    public void relax(Relaxation fix) {
        TolerationPlanner planner = new TolerationPlanner(fix.constraints());
        CandidateIndex index = fix.index();
        if (!planner.unbarred(fix.targets()).isEmpty()) {
            return;
        }
        if (fix.constraints().injecting()) {
            fix.offer(List.of());
            if (planner.barriersAmong(fix.targets()).stream()
                    .anyMatch(barrier -> index.vocabulary().catalog().isSpot(barrier.taint()))) {
                fix.offer(List.of(new PodEdit.SetAnnotation(Pod.SPOT, "allow")));
            }
            index.pools(fix.targets()).stream()
                    .limit(SHOWN)
                    .forEach(pool -> fix.offer(List.of(new PodEdit.SetAnnotation(Pod.POOL, pool))));
        }
        int easiest = fix.targets()
                .positions()
                .limit(256)
                .boxed()
                .min(Comparator.comparingInt(at -> index.candidate(at).taints().size()))
                .orElseThrow();
        fix.offer(planner.barriersAmong(fix.targets()).stream()
                .filter(barrier -> barrier.holders().answer(easiest) != Answer.NO && planner.isAllowed(barrier.taint()))
                .<PodEdit>map(barrier -> new PodEdit.AddToleration(planner.tolerationFor(barrier.taint())))
                .toList());
    }
}
