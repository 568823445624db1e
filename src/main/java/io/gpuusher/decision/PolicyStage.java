package io.gpuusher.decision;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.config.Mode;
import io.gpuusher.config.Policy;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.filter.Feasibility;
import io.gpuusher.decision.filter.PolicyFilter;
import io.gpuusher.decision.fix.Explainer;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Denial;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.placement.Confinement;
import io.gpuusher.decision.placement.Placement;
import io.gpuusher.decision.placement.SelectorPlanner;
import io.gpuusher.decision.policy.Fence;
import io.gpuusher.decision.policy.PodLimit;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** "May it?" Nothing that softens "can it run?" is heard here: not a gate, an owner, a scheduler's name, a namespace's mode or a stale cache. */
public final class PolicyStage {
    /** A breach of the policy, and the mode of the part that was breached. */
    public record Ruling(Denial denial, Mode mode) {
        public boolean refuses() {
            return mode == Mode.ENFORCE;
        }
    }

    private PolicyStage() {}

    /** The placement, with the affinity that keeps the pod to what is open. */
    public static Placement confining(Assessment subject, Placement placement) {
        return constraints(subject.renamed(placement.renames()))
                .map(constraints -> placement.and(new Confinement(constraints, placement.written()).write()))
                .orElse(placement);
    }

    /** What is wrong with the pod however it is patched: it asks for too much, or for nothing that is open. */
    public static Optional<Ruling> request(Assessment subject) {
        return ruling(subject, enforcing -> {
            if (enforcing.excess().isPresent()) {
                return byLabelsAlone(enforcing, enforcing.excess().get());
            }
            return constraints(enforcing.renamed())
                    .flatMap(pod -> overLimit(pod, enforcing).or(() -> nothingOpen(pod, enforcing)));
        });
    }

    private static Optional<Denial> overLimit(PodConstraints pod, Assessment subject) {
        return PodLimit.check(pod.pod(), pod.demand().amounts(), subject.snapshot());
    }

    /** Being too costly to judge must be no way round the policy. Our own patch can make a pod so, and that one says in its labels that it is confined. */
    private static Optional<Denial> byLabelsAlone(Assessment heavy, String excess) {
        Snapshot snapshot = heavy.snapshot();
        if (!mayBeAccelerated(heavy) || !Fence.restricts(heavy.pod().namespace(), snapshot)) {
            return Optional.empty();
        }
        return constraints(new Assessment(heavy.pod().selecting(Map.of(), List.of()), snapshot))
                .flatMap(bare -> constraints(new Assessment(bare.fence().gist(heavy.pod()), snapshot)))
                .filter(PolicyStage::isConfined)
                .map(gist -> overLimit(gist, heavy))
                .orElseGet(() -> Optional.of(unchecked(excess, Budget.REMEDY)));
    }

    /** For a pod that is past one of our limits. */
    public static Denial unchecked(String excess, String remedy) {
        return Denial.of(Code.NOT_PERMITTED, "This pod cannot be checked against the policy: " + excess + ".", remedy);
    }

    private static boolean isConfined(PodConstraints pod) {
        return !pod.fence().closesAnything() || new Confinement(pod, List.of()).holds();
    }

    private static Optional<Denial> nothingOpen(PodConstraints pod, Assessment subject) {
        if (!pod.fence().closesAnything()) {
            return Optional.empty();
        }
        Feasibility feasibility = subject.feasibility();
        if (feasibility
                .funnel()
                .filter(funnel -> funnel.failsFirstAt(PolicyFilter.class))
                .isPresent()) {
            return Optional.of(Explainer.denial(feasibility, subject.snapshot()));
        }
        return new Confinement(pod, Placement.editsOf(SelectorPlanner.asked(pod)))
                .onlyClosed()
                .map(closed -> new Denial(Code.NOT_PERMITTED, () -> {
                    Explanation rest = wayOut(subject);
                    return new Explanation(List.of(PolicyFilter.onlyClosed(pod, closed)), rest.fix(), rest.remedy());
                }));
    }

    /** A pool that we only suppose to exist would admit any pod, so the fix aims at the known ones. */
    private static Explanation wayOut(Assessment subject) {
        Optional<Denial> denial = subject.feasibility().isPossible()
                ? Explainer.byKnownPools(subject.pod(), subject.snapshot())
                : Optional.of(Explainer.denial(subject.feasibility(), subject.snapshot()));
        return denial.map(Denial::explanation)
                .orElseGet(() -> new Explanation(List.of(), List.of(), List.of(Explainer.ASK_FOR_ACCESS)));
    }

    /**
     * Whether the pod could yet be bound to something closed.
     *
     * @param asItStands false for a pod that is still to be patched; one under a policy on trial is always judged as if it had been
     */
    public static Optional<Ruling> confinement(Assessment subject, boolean asItStands) {
        boolean patchToCome =
                !asItStands || subject.snapshot().config().policy().mode() != Mode.ENFORCE;
        return ruling(
                subject,
                enforcing -> constraints(patchToCome ? patched(enforcing) : enforcing)
                        .filter(constraints -> !isConfined(constraints))
                        .map(PolicyStage::unconfined));
    }

    /** By us, and by GKE, which writes the namespace's default class. A final pod gets no credit for a class that was not written. */
    private static Assessment patched(Assessment subject) {
        Assessment ours = subject.with(Decider.decide(subject).placement().edits(subject.pod()));
        return ours.with(PodConstraints.defaultClass(ours.pod(), ours.snapshot().inventory()).stream()
                .<PodEdit>map(named ->
                        new PodEdit.SetSelector(named.key(), named.values().get(0)))
                .toList());
    }

    private static Denial unconfined(PodConstraints pod) {
        String remedy;
        if (pod.pod().constrains(Vocabulary.COMPUTE_CLASS::equals)
                || PodConstraints.defaultClass(pod.pod(), pod.inventory()).isPresent()) {
            remedy = "Name a compute class all of whose machines are open to it.";
        } else if (!pod.injecting()) {
            remedy = "Remove the annotation " + Pod.INJECT + ", or require "
                    + pod.fence()
                            .inWords(pod.index().vocabulary())
                            .map(words -> "this yourself: " + words)
                            .orElse("the affinity that `gpu-usher check -o yaml` then prints")
                    + ".";
        } else {
            remedy = "Select one of those pools. If that fails, an administrator can see why with gpu-usher pools.";
        }
        Explanation.Finding finding = new Explanation.Finding(
                Code.NOT_PERMITTED,
                "Nothing keeps this pod off the accelerators that namespace "
                        + Text.name(pod.pod().namespace()) + " may not use.",
                pod.fence().instead(pod.offering(), pod.index()));
        return new Denial(Code.NOT_PERMITTED, () -> new Explanation(List.of(finding), List.of(), List.of(remedy)));
    }

    /** A policy on trial is checked as if it were enforced, and the ruling carries its real mode. */
    private static Optional<Ruling> ruling(Assessment subject, Function<Assessment, Optional<Denial>> check) {
        Policy policy = subject.snapshot().config().policy();
        if (!policy.hasRules()) {
            return Optional.empty();
        }
        Assessment enforcing = policy.mode() == Mode.ENFORCE
                ? subject
                : new Assessment(subject.pod(), subject.snapshot().enforcingPolicy());
        return check.apply(enforcing).map(denial -> new Ruling(denial, policy.mode()));
    }

    /** Absent where there is no policy, or the pod is none of its business, or is past the budget. */
    private static Optional<PodConstraints> constraints(Assessment subject) {
        return subject.snapshot().config().policy().hasRules()
                        && subject.excess().isEmpty()
                        && mayBeAccelerated(subject)
                ? Optional.of(subject.constraints())
                : Optional.empty();
    }

    /** A claim or a name that we cannot judge may yet be an accelerator. */
    private static boolean mayBeAccelerated(Assessment subject) {
        Catalog catalog = subject.snapshot().inventory().vocabulary().catalog();
        return !subject.demand().accelerators().isEmpty()
                || !subject.pod().deviceClaims().isEmpty()
                || subject.demand().unheard().stream().anyMatch(catalog::soundsLikeAnAccelerator);
    }
}
