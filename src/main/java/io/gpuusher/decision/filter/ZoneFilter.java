package io.gpuusher.decision.filter;

import io.gpuusher.decision.demand.Condition;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Quantity;
import java.util.List;

/** Keeps the candidates in the zone that the pod's selectors, affinity and annotation allow. */
final class ZoneFilter extends ConditionFilter {
    private static final int ZONES_LISTED = 4;

    ZoneFilter() {
        super(Condition.Topic.ZONE, Code.NOT_IN_ZONE);
    }

    @Override
    public Explanation.Finding explain(Funnel funnel, CandidateSet entered) {
        return elsewhere(funnel);
    }

    /** Zones and volumes share one finding, since it is often the two together that leave nothing. */
    static Explanation.Finding elsewhere(Funnel funnel) {
        PodConstraints pod = funnel.constraints();
        CandidateSet entered = funnel.stages().stream()
                .filter(stage -> stage.filter() instanceof ZoneFilter)
                .findFirst()
                .orElseThrow()
                .entered();
        List<Condition> conditions = pod.everyCondition()
                .filter(condition ->
                        condition.topic() == Condition.Topic.ZONE || condition.topic() == Condition.Topic.VOLUME)
                .distinct()
                .toList();
        List<String> zones = CandidateIndex.among(pod.index().zones(), entered).stream()
                .map(zone -> describe(zone, pod, entered))
                .toList();
        return new Explanation.Finding(
                Code.NOT_IN_ZONE,
                funnel.subject() + " is not available in " + wanted(pod, conditions) + ".",
                zones.isEmpty()
                        ? "Its nodes have no zone label ("
                                + Wording.pools(pod.index().pools(entered)) + ")."
                        : "Available in: " + Text.list(zones, ZONES_LISTED) + ".");
    }

    private static String describe(String zone, PodConstraints pod, CandidateSet entered) {
        CandidateIndex index = pod.index();
        CandidateSet there = entered.and(index.zones().getOrDefault(zone, CandidateSet.NONE));
        String accelerator = pod.demand().accelerators().get(0).get(0);
        long largest = index.resource(accelerator).largestAmong(there);
        return zone + " (" + Wording.pools(index.pools(there))
                + (largest == Quantity.AMPLE || largest == 0
                        ? ""
                        : ", up to " + Quantity.format(accelerator, largest) + " per node")
                + ")";
    }

    @Override
    public Concession concession() {
        return Concession.SMALL;
    }
}
