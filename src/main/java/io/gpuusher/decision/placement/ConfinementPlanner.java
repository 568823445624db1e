package io.gpuusher.decision.placement;

import io.gpuusher.decision.context.AllowedNodes;
import io.gpuusher.decision.context.Clause;
import io.gpuusher.decision.demand.ComputeClassRules;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import java.util.ArrayList;
import java.util.List;

/** Keeps a pod to its allowed nodes by required affinity, which no later update can widen. */
public final class ConfinementPlanner {
    private ConfinementPlanner() {}

    /**
     * Nothing for a pod that we may not patch, one on a node that we can judge, or one of a compute class.
     *
     * @param earlier the edits that the pod gets first
     */
    public static List<PodPatch.Addition> plan(PodConstraints constraints, List<PodEdit> earlier) {
        AllowedNodes allowed = constraints.allowed();
        if (!allowed.closesAnything() || !constraints.injecting()) {
            return List.of();
        }
        Pod pod = constraints.pod().with(earlier);
        Inventory inventory = constraints.inventory();
        if (!allowed.judgedNode(pod, constraints.index()).isEmpty()
                || ComputeClassRules.defaultFor(pod, inventory).isPresent()
                || inventory.waysToSuit(pod).stream()
                        .anyMatch(way -> ComputeClassRules.namedIn(way).isPresent())) {
            return List.of();
        }
        List<PodPatch.Addition> written = new ArrayList<>();
        for (Clause clause : allowed.clauses()) {
            List<PodEdit> edits = new AffinityWriter(constraints.index()).require(pod, clause.anyOf());
            if (!edits.isEmpty()) {
                written.add(new PodPatch.Addition(edits, clause.description(), allowed.policy()));
                pod = pod.with(edits);
            }
        }
        return written;
    }
}
