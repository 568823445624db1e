package io.gpuusher.admission;

import io.gpuusher.admission.json.PodTemplate;
import io.gpuusher.admission.json.Review;
import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.Evaluator;
import io.gpuusher.decision.context.DecisionContext;
import io.gpuusher.decision.context.NodeAccess;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.placement.PodPatch;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Toleration;
import io.gpuusher.policy.Guards;
import io.gpuusher.policy.NamespaceRules;
import io.gpuusher.policy.PolicyCheck;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/** The steps that every pod spec takes, in order: the evaluation, the policy, the guards, and for a manifest the API server's rules. */
final class Pipeline {
    private final Review review;
    private final Snapshot snapshot;
    private final Modes modes;
    private final Caller caller;
    private final Optional<String> overBudgetReason;
    private final NamespaceRules rules;
    private final Evaluator evaluator;

    Pipeline(Review review, Snapshot snapshot, Modes modes, Caller caller, Optional<String> overBudgetReason) {
        this.review = review;
        this.snapshot = snapshot;
        this.modes = modes;
        this.caller = caller;
        this.overBudgetReason = overBudgetReason;
        rules = new NamespaceRules(snapshot);
        evaluator = evaluator(modes.access(rules));
    }

    private Evaluator evaluator(NodeAccess access) {
        return new Evaluator(new DecisionContext(snapshot.inventory(), snapshot.config(), access));
    }

    Review review() {
        return review;
    }

    Snapshot snapshot() {
        return snapshot;
    }

    Modes modes() {
        return modes;
    }

    Caller caller() {
        return caller;
    }

    DecisionContext context() {
        return evaluator.context();
    }

    boolean isOverBudget() {
        return overBudgetReason.isPresent();
    }

    Evaluation evaluate(Pod pod) {
        return evaluate(pod, evaluator);
    }

    private Evaluation evaluate(Pod pod, Evaluator by) {
        return overBudgetReason.isPresent() ? by.unjudged(pod, overBudgetReason.get()) : by.evaluate(pod);
    }

    JudgedPod judge(PodTemplate template) {
        Evaluation evaluation = evaluate(template.pod());
        Evaluation underPolicy = modes.enforcesPolicy() || !rules.policy().hasRules()
                ? evaluation
                : evaluate(template.pod(), evaluator(rules::allowed));
        Optional<Finding> breach = new PolicyCheck(rules).ofRequest(underPolicy).map(found -> found.in(template.pod()));
        // A pod that the policy refuses was left without its selectors on purpose.
        boolean isFinal = review.isPod()
                && caller.judgesPodsAsTheyStand()
                && modes.patchesPods()
                && !(breach.isPresent() && modes.enforcesPolicy());
        return new JudgedPod(
                template, evaluation, isFinal ? evaluator.asItStands(evaluation) : evaluation, underPolicy, breach);
    }

    /**
     * All that is wrong with one pod spec, with the policy's findings first.
     *
     * @param decided the decision's findings, as they count for this object
     */
    List<Finding> findings(JudgedPod judged, List<Finding> decided) {
        PodTemplate template = judged.template();
        List<Finding> findings = new ArrayList<>();
        judged.requestBreach().or(() -> unconfined(judged, decided)).ifPresent(findings::add);
        // A workload's pods are held to the guards when they are made, so applying it is only warned.
        boolean warnsOnly = !review.isPod() && caller == Caller.VALIDATE;
        guards(template, Optional.empty(), judged.evaluation())
                .forEach(breach -> findings.add(warnsOnly ? breach.unenforceable() : breach));
        // The funnel's policy step has found what the policy has said already.
        decided.stream()
                .filter(finding -> !finding.isBreach() || judged.requestBreach().isEmpty())
                .forEach(findings::add);
        if (!judged.evaluation().demand().accelerators().isEmpty()) {
            findings.addAll(template.misplaced(review));
        }
        findings.addAll(judged.standing().patch().renameNotices());
        if (!review.isBuiltIn() && judged.evaluation().impossibility().isEmpty()) {
            // Nothing checks a custom resource's template until its pods are refused.
            RequestRules.check(template.pod(), judged.evaluation())
                    .map(Finding::unenforceable)
                    .ifPresent(findings::add);
        }
        List<Finding> all = caller == Caller.CHECK ? RequestRules.appliedTo(findings, review, judged) : findings;
        all.replaceAll(finding -> finding.in(template.pod()));
        return all;
    }

    /** A pod that is refused anyway is left unconfined. One under a policy on trial is judged as if it had been confined. */
    private Optional<Finding> unconfined(JudgedPod judged, List<Finding> decided) {
        if (review.isPod()
                ? modes.refuses(decided)
                : judged.evaluation().impossibility().isPresent()) {
            return Optional.empty();
        }
        PolicyCheck policy = new PolicyCheck(rules);
        return review.isPod() && caller == Caller.VALIDATE && modes.enforcesPolicy()
                ? policy.ofFinalPod(judged.underPolicy())
                : policy.ofPatchedPod(judged.underPolicy());
    }

    /** Of an update, only what it adds is judged, so that a pod from before the guard can still be changed and deleted. */
    List<Finding> guards(PodTemplate now, Optional<PodTemplate> before, Evaluation evaluation) {
        List<Finding> findings = new ArrayList<>();
        if (modes.isOn(Code.Check.DEVICE_GUARD) && !now.isOutline()) {
            List<String> places = new ArrayList<>(now.visibleDevices());
            before.ifPresent(old -> places.removeAll(new HashSet<>(old.visibleDevices())));
            Guards.visibleDevices(places).ifPresent(findings::add);
        }
        if (modes.isOn(Code.Check.TOLERATION_GUARD) && !now.isOutline()) {
            Pod stored = before.isEmpty() && modes.patchesPods() ? evaluation.patchedPod() : now.pod();
            List<Toleration> added = new ArrayList<>(stored.scheduling().tolerations());
            before.ifPresent(
                    old -> added.removeAll(new HashSet<>(old.pod().scheduling().tolerations())));
            // A stored pod has its node's name from the scheduler.
            boolean beingCreated = before.isEmpty() && caller != Caller.AUDIT && caller != Caller.EXPLAIN;
            Guards.tolerations(evaluation, added, rules)
                    .or(() -> beingCreated
                            ? Guards.nodeName(evaluation, snapshot.inventory().index())
                            : Optional.empty())
                    .ifPresent(findings::add);
        }
        return findings;
    }

    /** What a pod gets in these modes. */
    PodPatch patchOf(Evaluation evaluation) {
        return modes.patchesPods() ? evaluation.patch() : evaluator.confinementAlone(evaluation);
    }
}
