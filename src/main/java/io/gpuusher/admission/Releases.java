package io.gpuusher.admission;

import io.gpuusher.admission.json.Review;
import io.gpuusher.catalog.Catalog;
import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.filter.Funnel;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Quantity;
import java.util.Collection;

/** Helm, Argo CD and Flux apply objects in an order of their own, and a refusal wedges them before they reach the object that would cure it. */
final class Releases {
    /** More than any machine has: no pool that a release brings along could hold a pod that asks for more. */
    private static final long MOST_ON_A_MACHINE = 48 * Quantity.ONE;

    private Releases() {}

    /** Whether one of those tools applies this workload, and its release may yet bring a pool that its pods can run in. */
    static boolean mayCure(Review review, Evaluation evaluation) {
        Inventory inventory = evaluation.context().inventory();
        Catalog.Placers tools = inventory.vocabulary().catalog().placers();
        return evaluation.impossibility().isPresent()
                && isAppliedBy(tools, review)
                && evaluation
                        .funnel()
                        .map(Funnel::constraints)
                        .filter(pod -> (inventory.poolsAreObjects()
                                        || pod.poolRequirements().stream()
                                                .anyMatch(each ->
                                                        tools.poolObjectLabels().contains(each.key())))
                                && !namesOnlyFixedPools(pod)
                                && pod.demand().acceleratorNames().stream()
                                        .allMatch(name -> pod.demand().amount(name) <= MOST_ON_A_MACHINE))
                        .isPresent();
    }

    private static boolean isAppliedBy(Catalog.Placers tools, Review review) {
        return review.isManagedBy(tools.releaseManagers())
                || tools.releaseMarks().stream()
                        .anyMatch(key -> review.metadata()
                                .get("labels", key)
                                .or(review.metadata().get("annotations", key))
                                .isPresent());
    }

    /** A pool that exists, and that no object describes, is not the release's to change. */
    private static boolean namesOnlyFixedPools(PodConstraints pod) {
        Collection<CandidateSet> pools = pod.namedPools().values();
        return !pools.isEmpty()
                && pools.stream()
                        .allMatch(pool -> !pool.isEmpty()
                                && pool.positions()
                                        .noneMatch(at -> pod.index()
                                                        .candidate(at)
                                                        .source()
                                                        .strength()
                                                == Source.Strength.PROVISIONER));
    }
}
