package io.gpuusher.decision.filter;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.decision.demand.NodeConstraint;
import io.gpuusher.decision.demand.OneZone;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Quantity;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Keeps the candidates in the zone that the pod's selectors, affinity and annotation allow. */
final class ZoneFilter extends ConstraintFilter {
    private static final int ZONES_LISTED = 4;

    ZoneFilter() {
        super(NodeConstraint.Topic.ZONE, Code.NOT_IN_ZONE);
    }

    @Override
    public CandidateSet keep(PodConstraints pod, List<NodeConstraint> term, CandidateSet entered) {
        CandidateSet left = super.keep(pod, term, entered);
        List<NodeConstraint> zonal = OneZone.about(pod.nodeConstraints(), NodeConstraint.Topic.ZONE);
        zonal.addAll(OneZone.about(term, NodeConstraint.Topic.ZONE));
        if (zonal.isEmpty()) {
            return left;
        }
        zonal.addAll(OneZone.about(pod.nodeConstraints(), NodeConstraint.Topic.VOLUME));
        return OneZone.keep(zonal, pod.index(), left);
    }

    /** A zone that the pod's volumes are not in has to change, even if the targets have it too. */
    @Override
    public void relax(Relaxation fix) {
        Vocabulary vocabulary = fix.index().vocabulary();
        Optional<List<String>> volumes =
                OneZone.common(OneZone.about(fix.nodeConstraints().toList(), NodeConstraint.Topic.VOLUME), vocabulary);
        for (NodeConstraint constraint :
                OneZone.about(fix.nodeConstraints().distinct().toList(), NodeConstraint.Topic.ZONE)) {
            Optional<List<String>> usable =
                    volumes.filter(zones -> constraint.zones(vocabulary).isPresent());
            if (!constraint.match(fix.index()).intersects(fix.targets())
                    || usable.filter(zones -> Collections.disjoint(
                                    zones, constraint.zones(vocabulary).orElseThrow()))
                            .isPresent()) {
                fix.relax(
                        constraint,
                        zone -> usable.map(zones -> zones.contains(zone)).orElse(true));
            }
        }
    }

    @Override
    public Explanation.Fault explain(Funnel funnel, CandidateSet entered) {
        return elsewhere(funnel);
    }

    /** Zones and volumes share one finding, since it is often the two together that leave nothing. */
    static Explanation.Fault elsewhere(Funnel funnel) {
        PodConstraints pod = funnel.constraints();
        CandidateSet entered = funnel.stages().stream()
                .filter(stage -> stage.filter() instanceof ZoneFilter)
                .findFirst()
                .orElseThrow()
                .entered();
        List<NodeConstraint> nodeConstraints = pod.everyConstraint()
                .filter(constraint -> constraint.topic() == NodeConstraint.Topic.ZONE
                        || constraint.topic() == NodeConstraint.Topic.VOLUME)
                .distinct()
                .toList();
        return new Explanation.Fault(
                Code.NOT_IN_ZONE,
                funnel.subject() + " is not available in " + wanted(pod, nodeConstraints, " and ") + ".",
                instead(pod, entered));
    }

    private static String instead(PodConstraints pod, CandidateSet entered) {
        CandidateIndex index = pod.index();
        CandidateSet known = entered.and(index.known());
        List<String> zones = CandidateIndex.among(index.zones(), known).stream()
                .map(zone -> describe(zone, pod, known))
                .toList();
        if (!zones.isEmpty()) {
            return "Available in: " + Text.list(zones, ZONES_LISTED) + ".";
        }
        List<String> guesses = CandidateIndex.among(index.zones(), entered);
        return guesses.isEmpty()
                ? "Its nodes have no zone label (" + Wording.pools(index.pools(entered)) + ")."
                : "A pool that has not been seen may have it in: " + Text.list(guesses, Wording.LISTED) + ".";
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
