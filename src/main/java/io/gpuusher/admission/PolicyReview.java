package io.gpuusher.admission;

import io.gpuusher.admission.json.PodTemplate;
import io.gpuusher.admission.json.Review;
import io.gpuusher.config.Mode;
import io.gpuusher.config.Policy;
import io.gpuusher.decision.Assessment;
import io.gpuusher.decision.PolicyStage;
import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.decision.message.Denial;
import io.gpuusher.decision.policy.Fence;
import io.gpuusher.decision.policy.Guards;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Toleration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Applies the policy to the pod specs of a review. */
final class PolicyReview {
    private PolicyReview() {}

    /**
     * Every breach, the most telling first.
     *
     * @param refused whether the pod is refused anyway, and was therefore left unconfined
     */
    static List<PolicyStage.Ruling> of(PodTemplate template, Assessment subject, boolean asItStands, boolean refused) {
        Optional<PolicyStage.Ruling> rules = PolicyStage.request(subject)
                .or(() -> refused ? Optional.empty() : PolicyStage.confinement(subject, asItStands));
        return Stream.concat(rules.stream(), guards(template, Optional.empty(), subject).stream())
                .toList();
    }

    /** Of an update, only what it adds is judged, so that a pod from before the guard can still be changed and deleted. */
    static List<PolicyStage.Ruling> guards(PodTemplate now, Optional<PodTemplate> before, Assessment subject) {
        Snapshot snapshot = subject.snapshot();
        Policy.Guards guards = snapshot.config().policy().guards();
        Pod pod = now.pod();
        if (!guards.applyIn(pod.namespace()) || now.isOutline()) {
            return List.of();
        }
        List<Toleration> tolerations = new ArrayList<>(
                earnsTolerations(subject) ? List.of() : pod.scheduling().tolerations());
        List<String> places = new ArrayList<>(now.visibleDevices());
        before.ifPresent(old -> {
            tolerations.removeAll(new HashSet<>(old.pod().scheduling().tolerations()));
            places.removeAll(new HashSet<>(old.visibleDevices()));
        });
        return Stream.concat(
                        under(guards.visibleDevices(), Guards.visibleDevices(places)),
                        under(
                                guards.tolerations(),
                                Guards.tolerations(
                                        pod, tolerations, snapshot.inventory().index())))
                .toList();
    }

    /** Whether the policy could refuse this request, whatever its pod says. */
    static boolean isEnforcedOn(Review review, Snapshot snapshot) {
        Policy policy = snapshot.config().policy();
        Policy.Guards guards = policy.guards();
        boolean guarded = guards.applyIn(review.namespace())
                && (guards.tolerations() == Policy.Guard.ENFORCE || guards.visibleDevices() == Policy.Guard.ENFORCE);
        return guarded
                || (review.operation().equals("CREATE")
                        && policy.mode() == Mode.ENFORCE
                        && Fence.restricts(review.namespace(), snapshot));
    }

    /** A claim that we have not seen may be for an accelerator, and a misspelt name has a denial of its own. */
    private static boolean earnsTolerations(Assessment subject) {
        ResourceDemand demand = (subject.excess().isPresent() ? subject : subject.renamed()).demand();
        return !demand.accelerators().isEmpty()
                || !demand.typos().isEmpty()
                || !subject.snapshot()
                        .inventory()
                        .claims()
                        .byReference()
                        .keySet()
                        .containsAll(subject.pod().deviceClaims());
    }

    private static Stream<PolicyStage.Ruling> under(Policy.Guard guard, Optional<Denial> breach) {
        return breach.stream()
                .filter(denial -> guard != Policy.Guard.OFF)
                .map(denial ->
                        new PolicyStage.Ruling(denial, guard == Policy.Guard.ENFORCE ? Mode.ENFORCE : Mode.WARN));
    }
}
