package io.gpuusher.decision.filter;

import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.index.CandidateSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Doubts a NodePool to which the pod leaves fewer values of a label than its {@code minValues}. Karpenter refuses such a pod unless it is set to be lenient. */
public final class MinValuesFilter implements Filter {
    @Override
    public String name() {
        return "minValues";
    }

    @Override
    public Code code() {
        return Code.NO_MATCHING_NODE;
    }

    @Override
    public boolean appliesTo(PodConstraints pod) {
        return !pod.inventory().rules().minValues().isEmpty();
    }

    @Override
    public CandidateSet keep(PodConstraints pod, CandidateSet entered) {
        List<String> narrowed = pod.inventory().rules().minValues().keySet().stream()
                .filter(pool -> doubt(pod, pool, entered).isPresent())
                .toList();
        return entered.doubting(CandidateSet.anyOf(narrowed, pool -> planned(pod, pool)));
    }

    /** Why this NodePool may start none of these candidates, if that is so. */
    public static Optional<String> doubt(PodConstraints pod, String pool, CandidateSet among) {
        return pod.inventory().rules().minValues().getOrDefault(pool, Map.of()).entrySet().stream()
                .filter(least -> {
                    int left = pod.index()
                            .label(least.getKey())
                            .valuesAmong(planned(pod, pool).and(among))
                            .size();
                    return left > 0 && left < least.getValue();
                })
                .findFirst()
                .map(least -> "NodePool " + pool + " needs a choice of " + least.getValue() + " values of "
                        + Text.name(least.getKey()) + " (minValues), and the pod leaves fewer");
    }

    private static CandidateSet planned(PodConstraints pod, String pool) {
        return pod.index().members(pool).without(pod.index().nodes());
    }

    @Override
    public Explanation.Fault explain(Funnel funnel, CandidateSet entered) {
        throw new IllegalStateException("this step rules nothing out");
    }

    @Override
    public Concession concession() {
        return Concession.IMPOSSIBLE;
    }
}
