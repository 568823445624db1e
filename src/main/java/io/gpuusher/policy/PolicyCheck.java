package io.gpuusher.policy;

import io.gpuusher.decision.Budget;
import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.context.AllowedNodes;
import io.gpuusher.decision.demand.ComputeClassRules;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.filter.PolicyFilter;
import io.gpuusher.decision.fix.Explainer;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Severity;
import io.gpuusher.decision.placement.PodPatch;
import io.gpuusher.decision.placement.SelectorPlanner;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.device.DeviceClaim;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Term;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Holds a pod to the reservations and limits. Nothing that softens "can it run?" counts here: not a gate, an owner, a scheduler's name or a
 * stale cache. It takes an evaluation that was made with the policy in force.
 */
public record PolicyCheck(NamespaceRules rules) {
    /** What is wrong with the pod however it is patched: it asks for too much, or for nothing that is open. */
    public Optional<Finding> ofRequest(Evaluation evaluation) {
        if (!appliesTo(evaluation)) {
            return Optional.empty();
        }
        if (evaluation.overBudgetReason().isPresent()) {
            return byLabelsAlone(evaluation, evaluation.overBudgetReason().get());
        }
        return overLimit(evaluation).or(() -> nothingOpen(evaluation));
    }

    /** Whether the pod, with nothing more added, could be bound to something closed. */
    public Optional<Finding> ofFinalPod(Evaluation evaluation) {
        // If our own patch would confine it, then whoever patched it had other rules, or another view of the nodes.
        return unconfined(evaluation, evaluation.submitted())
                .map(finding -> unconfined(evaluation, evaluation.patchedPod()).isEmpty() ? retry() : finding);
    }

    /** Whether what confines the pod was written under other rules than these. That may be all that is wrong with it. */
    public boolean wasConfinedUnderOtherRules(Pod pod) {
        return !pod.record().policy().isEmpty()
                && !pod.record().policy().equals(rules.policy().version());
    }

    public static Finding retry() {
        return Finding.of(
                Code.RETRY,
                "This pod was not patched for the policy that is in force now. The replicas take up a new one within about a minute of each other.",
                "Create it again. If it is a copy of an older pod, first remove the annotation " + Pod.PATCH
                        + " and the affinity that it lists.");
    }

    /** The same once it is patched by us, and by GKE, which writes the namespace's default class. */
    public Optional<Finding> ofPatchedPod(Evaluation evaluation) {
        return appliesTo(evaluation)
                ? unconfined(evaluation, ComputeClassRules.withDefault(evaluation.patchedPod(), rules.inventory()))
                : Optional.empty();
    }

    /** For a pod that is past one of our limits. */
    public static Finding unchecked(String reason, String remedy) {
        return Finding.of(Code.NOT_PERMITTED, "This pod cannot be checked against the policy: " + reason + ".", remedy);
    }

    private boolean appliesTo(Evaluation evaluation) {
        return rules.policy().hasRules() && evaluation.mayUseAccelerator();
    }

    private Optional<Finding> overLimit(Evaluation evaluation) {
        return PodLimit.ofPod(evaluation.pod(), rules);
    }

    /** Being too costly to judge must be no way round the policy. Our own patch can make a pod so, and that one says in its labels that it is confined. */
    private Optional<Finding> byLabelsAlone(Evaluation heavy, String reason) {
        if (!rules.restricts(heavy.pod().namespace())) {
            return Optional.empty();
        }
        Predicate<Pod> affordable =
                pod -> Budget.overBudgetReason(List.of(pod), rules.inventory()).isEmpty();
        boolean confined = Optional.of(heavy.pod().selecting(Map.of(), List.of()))
                .filter(affordable)
                .map(bare -> policyRelevantPart(
                        heavy.pod(), heavy.constraintsOf(bare).allowed()))
                .filter(affordable)
                .filter(part -> new Reach(heavy.constraintsOf(part), part).isConfined())
                .isPresent();
        return confined ? overLimit(heavy) : Optional.of(unchecked(reason, Budget.REMEDY));
    }

    /** The pod with only what it says of the policy's clauses and of a compute class. That can go wherever the pod can, and costs little to judge. */
    private static Pod policyRelevantPart(Pod pod, AllowedNodes allowed) {
        Map<String, String> selector = new HashMap<>(pod.scheduling().nodeSelector());
        selector.keySet().removeIf(key -> !allowed.mentions(key) && !ComputeClassRules.isClassLabel(key));
        List<Requirement> options = allowed.clauses().stream()
                .flatMap(clause -> clause.anyOf().stream())
                .toList();
        List<Term> terms = pod.scheduling().affinity().stream()
                .filter(term -> !term.isEmpty())
                .map(term -> new Term(Stream.concat(
                                options.stream().filter(option -> term.impliesAny(List.of(option))),
                                term.requirements().stream().filter(ComputeClassRules::namesClasses))
                        .toList()))
                .distinct()
                .toList();
        return pod.selecting(selector, terms.stream().anyMatch(Term::isEmpty) ? List.of() : terms);
    }

    private static Optional<Finding> nothingOpen(Evaluation evaluation) {
        PodConstraints pod = evaluation.constraintsOf(evaluation.pod());
        if (!pod.allowed().closesAnything()) {
            return Optional.empty();
        }
        if (evaluation
                .funnel()
                .filter(funnel -> funnel.failsFirstAt(PolicyFilter.class))
                .isPresent()) {
            return evaluation.impossibility().map(finding -> finding.as(Severity.REFUSAL));
        }
        return new Reach(pod, pod.pod().with(PodPatch.editsOf(SelectorPlanner.fromAnnotations(pod))))
                .onlyClosed()
                .map(closed -> Finding.of(Code.NOT_PERMITTED, () -> {
                    // A pool that we only suppose to exist would admit any pod, so the fix aims at the known ones.
                    Explanation wayOut = evaluation
                            .impossibility()
                            .or(evaluation::refusalByKnownPools)
                            .map(Finding::explanation)
                            .orElseGet(() -> new Explanation(List.of(), List.of(), List.of(Explainer.ASK_FOR_ACCESS)));
                    return new Explanation(
                            List.of(PolicyFilter.onlyClosed(pod, closed)), wayOut.fix(), wayOut.remedy());
                }));
    }

    private Optional<Finding> unconfined(Evaluation evaluation, Pod judged) {
        if (!appliesTo(evaluation) || evaluation.overBudgetReason().isPresent()) {
            return Optional.empty();
        }
        PodConstraints pod = evaluation.constraintsOf(judged);
        if (new Reach(pod, judged).isConfined()) {
            return Optional.empty();
        }
        return Optional.of(Finding.of(
                Code.NOT_PERMITTED,
                () -> new Explanation(
                        List.of(new Explanation.Fault(
                                Code.NOT_PERMITTED,
                                "Nothing keeps this pod off the accelerators that namespace "
                                        + Text.name(judged.namespace()) + " may not use.",
                                pod.allowed().instead(pod.offering(), pod.index()))),
                        List.of(),
                        List.of(howToConfine(pod)))));
    }

    private static String howToConfine(PodConstraints pod) {
        if (ComputeClassRules.hasClass(pod.pod(), pod.inventory())) {
            return "Name a compute class all of whose machines are open to it.";
        }
        if (pod.injecting()) {
            return "Select one of those pools. If that fails, an administrator can see why with gpu-usher pools.";
        }
        return "Remove the annotation " + Pod.INJECT + ", or require "
                + pod.allowed()
                        .inWords(pod.index().vocabulary())
                        .map(words -> "this yourself: " + words)
                        .orElse("the affinity that `gpu-usher check -o yaml` then prints")
                + ".";
    }

    /** A claim is held to {@code maxPerPod} when it is made, since it could otherwise take the place of a smaller one that a waiting pod names. */
    public Optional<Finding> ofClaim(String namespace, DeviceClaim claim) {
        return PodLimit.ofClaim(namespace, claim, rules);
    }
}
