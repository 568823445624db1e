package io.gpuusher.decision.demand;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import io.gpuusher.model.Requirement;
import java.util.List;
import java.util.Optional;

/**
 * How GKE treats a pod that has a compute class. The class picks the machine, and GKE refuses a pod that has one of its other selectors beside
 * it, so such a pod gets no selector from us.
 */
public final class ComputeClassRules {
    private static final String LABEL = Vocabulary.COMPUTE_CLASS;

    private ComputeClassRules() {}

    public static boolean isClassLabel(String key) {
        return key.equals(LABEL);
    }

    /** Whether this requirement names classes. */
    public static boolean namesClasses(Requirement requirement) {
        return requirement.isIn() && isClassLabel(requirement.key());
    }

    /** The first of these that names classes. */
    public static Optional<Requirement> namedIn(List<Requirement> requirements) {
        for (Requirement each : requirements) {
            if (namesClasses(each)) {
                return Optional.of(each);
            }
        }
        return Optional.empty();
    }

    /** The class that GKE will give the pod for its namespace, if it names none. */
    public static Optional<Requirement> defaultFor(Pod pod, Inventory inventory) {
        String name = inventory.namespace(pod.namespace()).computeClass();
        return name.isEmpty() || pod.constrains(LABEL::equals)
                ? Optional.empty()
                : Optional.of(Requirement.in(LABEL, name));
    }

    /** The pod once GKE has written that class into it. */
    public static Pod withDefault(Pod pod, Inventory inventory) {
        return pod.with(defaultFor(pod, inventory).stream()
                .map(named -> new PodEdit.SetSelector(LABEL, named.values().get(0)))
                .toList());
    }

    /** Whether the pod says anything of a class, or its namespace does. */
    public static boolean hasClass(Pod pod, Inventory inventory) {
        return pod.constrains(LABEL::equals) || defaultFor(pod, inventory).isPresent();
    }

    /** The same, also counting an annotation that names a class, a policy that does, and the cluster's default class. */
    public static boolean mayHaveClass(PodConstraints pod, CandidateSet remaining) {
        CandidateIndex index = pod.index();
        return pod.constrains(LABEL)
                || hasClass(pod.pod(), pod.inventory())
                || (index.lists(LABEL)
                        && remaining.intersects(index.label(LABEL).holders("default")));
    }

    /** Whether the pod's class gives what an annotation asks for on every one of its machines, so that nothing need be written beside it. */
    public static boolean implies(PodConstraints pod, NodeConstraint.Ask ask) {
        List<Requirement> others = pod.nodeConstraints().stream()
                .filter(constraint -> !constraint.equals(ask))
                .flatMap(constraint -> constraint.requirements().stream())
                .toList();
        return namedIn(others)
                .or(() -> defaultFor(pod.pod(), pod.inventory()))
                .map(named -> pod.index().match(named).and(pod.offering()).best())
                .filter(members -> !members.isEmpty()
                        && members.isWithin(ask.match(pod.index()).best()))
                .isPresent();
    }

    /** What to write instead, if a list of pools has a class and something beside it. A pool that is named after its class counts as a pool. */
    static Optional<String> remedyForPools(List<String> names, CandidateIndex index) {
        boolean mixed = names.size() > 1
                && index.lists(LABEL)
                && names.stream()
                        .anyMatch(name -> !index.label(LABEL)
                                .holders(name)
                                .isWithin(index.label("cloud.google.com/gke-nodepool")
                                        .holders(name)));
        return mixed
                ? Optional.of("GKE lets a pod name one compute class, and nothing beside it: name only that.")
                : Optional.empty();
    }

    /** The classes that have the pod's accelerators, if it can get them nowhere else and selects none of those. */
    public static List<String> unselected(PodConstraints pod) {
        return pod.offering().isEmpty() && pod.index().lists(LABEL)
                ? pod.index().label(LABEL).valuesAmong(pod.outOfReach())
                : List.of();
    }
}
