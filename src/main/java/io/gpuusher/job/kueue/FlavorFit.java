package io.gpuusher.job.kueue;

import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.inventory.quota.ClusterQueue;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Requirement;
import java.util.List;

/** A pod, judged with the labels and tolerations that one flavor would give it. */
public record FlavorFit(ClusterQueue.Flavor flavor, Evaluation evaluation) {
    /** The flavors that the pod selects, and that could ever hold so many of its accelerators. */
    public static List<ClusterQueue.Flavor> flavors(Evaluation own, long pods, ClusterQueue queue) {
        return own.demand().acceleratorNames().stream()
                .flatMap(name -> queue.groups().stream()
                        .flatMap(group -> group.offers().stream())
                        .filter(offer -> offer.ceilings().getOrDefault(name, -1L)
                                >= Quantity.times(own.demand().amount(name), pods)))
                .map(ClusterQueue.Offer::flavor)
                .distinct()
                .filter(flavor -> flavor.isSelectedBy(own.submitted()))
                .toList();
    }

    public static FlavorFit of(ClusterQueue.Flavor flavor, Evaluation own) {
        return new FlavorFit(flavor, own.edited(flavor.edits()));
    }

    boolean works() {
        return evaluation.impossibility().isEmpty() && !isClosed();
    }

    /** Whether its labels alone show that the policy closes its nodes. */
    boolean isClosed() {
        return constraints()
                .allowed()
                .contradicts(flavor.nodeLabels().entrySet().stream()
                        .map(label -> Requirement.in(label.getKey(), label.getValue()))
                        .toList());
    }

    PodConstraints constraints() {
        return evaluation.constraintsOf(evaluation.pod());
    }
}
