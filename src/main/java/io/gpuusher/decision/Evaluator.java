package io.gpuusher.decision;

import io.gpuusher.decision.context.DecisionContext;
import io.gpuusher.decision.demand.AnnotationRules;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.decision.filter.Feasibility;
import io.gpuusher.decision.filter.Funnel;
import io.gpuusher.decision.fix.Explainer;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Severity;
import io.gpuusher.decision.placement.ConfinementPlanner;
import io.gpuusher.decision.placement.PodPatch;
import io.gpuusher.decision.placement.PreferencePlanner;
import io.gpuusher.decision.placement.RuntimeClassPlanner;
import io.gpuusher.decision.placement.SelectorPlanner;
import io.gpuusher.decision.placement.TolerationPlanner;
import io.gpuusher.inventory.device.Claims;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import io.gpuusher.model.Toleration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The one decision that both webhooks and every command share: can this pod run, and what must be added for that? */
public record Evaluator(DecisionContext context) {
    /** Judges a pod that is within the budget, as it would be once patched. */
    public Evaluation evaluate(Pod submitted) {
        // A selector that we inferred earlier is judged afresh, since a later webhook may have sent the pod elsewhere.
        Map<String, String> inferred = inferredEarlier(submitted);
        List<PodEdit> removals = new ArrayList<>();
        inferred.keySet().forEach(key -> removals.add(new PodEdit.SetSelector(key, null)));
        Evaluation own = withRuntimeClass(submitted, submitted.with(removals));
        return own.with(confined(own, own.patch()).reconsidering(inferred));
    }

    /** Judges the same pod for when nothing more will be added to it. That takes another funnel only if it lacks some of its patch. */
    public Evaluation asItStands(Evaluation patched) {
        PodPatch missing = patched.patch();
        if (patched.impossibility().isPresent() || missing.isEmpty()) {
            return patched;
        }
        Evaluation standing = evaluate(patched.submitted().uninjected());
        if (standing.impossibility().isPresent() || missing.fromAnnotations().isEmpty()) {
            return standing;
        }
        return standing.with(Finding.of(
                Code.UNVERIFIED,
                "The pod was not patched, so it may run outside what it asks for; it lacks: "
                        + missing.fromAnnotations().get(0).description() + "."));
    }

    /** For a pod that is past the budget: only what it asks for is read. */
    public Evaluation unjudged(Pod pod, String overBudgetReason) {
        ResourceDemand demand = ResourceDemand.of(pod, context.inventory());
        boolean ofInterest = !demand.accelerators().isEmpty()
                || !demand.typos().isEmpty()
                || !pod.deviceClaims().isEmpty();
        return new Evaluation(
                pod,
                context,
                new Feasibility(pod, List.of(), demand, List.of(), Optional.empty()),
                PodPatch.NONE,
                ofInterest ? List.of(Budget.doubt(overBudgetReason)) : List.of(),
                Optional.of(overBudgetReason));
    }

    /** The patch of a pod that is to get nothing but what the policy requires. */
    public PodPatch confinementAlone(Evaluation evaluation) {
        return needsConfining(evaluation)
                ? PodPatch.NONE.and(
                        ConfinementPlanner.plan(evaluation.constraintsOf(evaluation.submitted()), List.of()))
                : PodPatch.NONE;
    }

    private PodPatch confined(Evaluation evaluation, PodPatch patch) {
        return needsConfining(evaluation)
                ? patch.and(ConfinementPlanner.plan(evaluation.constraintsOf(evaluation.pod()), patch.written()))
                : patch;
    }

    private boolean needsConfining(Evaluation evaluation) {
        return context.config().policy().hasRules()
                && evaluation.overBudgetReason().isEmpty()
                && evaluation.mayUseAccelerator();
    }

    private Map<String, String> inferredEarlier(Pod pod) {
        if (pod.record().inferredKeys().isEmpty() || !PodConstraints.isInjecting(pod, context.inventory())) {
            return Map.of();
        }
        Map<String, String> inferred = new TreeMap<>(pod.record().nodeSelector());
        inferred.keySet().retainAll(pod.record().inferredKeys());
        inferred.entrySet().retainAll(pod.scheduling().nodeSelector().entrySet());
        return inferred;
    }

    /** The class is left out if its selector or its overhead would cost the pod its place, or its certainty. */
    private Evaluation withRuntimeClass(Pod submitted, Pod pod) {
        Evaluation plain = judge(submitted, pod);
        Optional<PodPatch.Addition> runtime = RuntimeClassPlanner.plan(pod, plain.demand(), context);
        if (runtime.isEmpty()) {
            return plain;
        }
        Evaluation classed = judge(submitted, pod.with(runtime.get().edits()));
        boolean asGood = classed.remaining().answer() == Answer.YES
                || (!classed.remaining().isEmpty() && plain.remaining().answer() != Answer.YES);
        return asGood ? classed.with(classed.patch().and(List.of(runtime.get()))) : plain;
    }

    private Evaluation judge(Pod submitted, Pod own) {
        Feasibility feasibility = Feasibility.of(own, context);
        Pod pod = feasibility.pod();
        Claims claims = context.inventory().claims();
        List<Finding> findings = new ArrayList<>();
        Optional<Funnel> doubtful = feasibility
                .funnel()
                .filter(funnel -> feasibility.isPossible() && funnel.remaining().answer() == Answer.MAYBE);
        if (!feasibility.isPossible()) {
            Finding refusal = Explainer.denial(feasibility, context);
            findings.add(isEnforceable(feasibility) ? refusal : refusal.unenforceable());
        }
        doubtful.map(Doubts::about).ifPresent(findings::add);
        feasibility.funnel().flatMap(Doubts::gap).ifPresent(findings::add);
        if (feasibility.isPossible()) {
            feasibility
                    .funnel()
                    .flatMap(funnel -> FailingScaleUps.of(own, funnel, context))
                    .ifPresent(findings::add);
        }
        findings.addAll(Doubts.unknownResources(pod, feasibility.demand()));
        if (!pod.deviceClaims().isEmpty()) {
            findings.addAll(Doubts.unseenClaims(pod, context.inventory()));
            findings.addAll(Doubts.missingClasses(pod, claims));
        }
        if (!feasibility.demand().accelerators().isEmpty()) {
            findings.addAll(AnnotationRules.unknownKeys(pod));
        }
        if (!pod.isBound()
                && doubtful.isPresent()
                && !doubtful.get()
                        .remaining()
                        .intersects(context.inventory().index().known())) {
            Explainer.byKnownPools(own, context).ifPresent(refusal -> findings.add(refusal.as(Severity.LIKELY)));
        }
        PodPatch patch = patch(feasibility);
        if (context.inventory().rules().autopilot()
                && feasibility.isPossible()
                && feasibility.funnel().isPresent()) {
            AutopilotRules.check(own.with(patch.edits(own)), context.inventory())
                    .ifPresent(finding -> findings.add(0, finding));
        }
        findings.replaceAll(finding -> finding.in(pod));
        return new Evaluation(submitted, context, feasibility, patch, findings, Optional.empty());
    }

    private boolean isEnforceable(Feasibility denied) {
        if (denied.funnel().isEmpty()) {
            // A wrong name or annotation is wrong whoever places the pod, and however little we know of the nodes.
            return denied.pod().placer() != Pod.Placer.DAEMON_SET;
        }
        return !denied.funnel().get().constraints().isPlacedByOthers()
                && context.inventory().gapFor(denied.pod().namespace()).isEmpty();
    }

    private PodPatch patch(Feasibility feasibility) {
        List<PodEdit.Rename> renames = feasibility.renames();
        if (feasibility.funnel().isEmpty()) {
            List<Toleration> tolerations =
                    context.inventory().claims().unseen(feasibility.pod()).isEmpty()
                            ? List.of()
                            : new TolerationPlanner(PodConstraints.of(feasibility.pod(), feasibility.demand(), context))
                                    .forUnseenClaim();
            return new PodPatch(renames, tolerations, List.of(), Map.of());
        }
        Funnel funnel = feasibility.funnel().get();
        PodConstraints constraints = funnel.constraints();
        TolerationPlanner planner = new TolerationPlanner(constraints);
        List<PodPatch.Addition> fromAnnotations =
                constraints.injecting() ? SelectorPlanner.fromAnnotations(constraints) : List.of();
        if (!funnel.faults().isEmpty()) {
            return new PodPatch(
                    renames,
                    planner.acceleratorTolerations(
                            funnel.faults().get(0).entered().and(constraints.offering())),
                    fromAnnotations,
                    Map.of());
        }
        return new PodPatch(
                        renames,
                        planner.tolerations(funnel.remaining()),
                        fromAnnotations,
                        SelectorPlanner.inferredSelectors(
                                constraints,
                                funnel.remaining(),
                                context.config().addSelectors()))
                .and(PreferencePlanner.plan(
                        constraints, funnel.remaining(), context.config().prefer()));
    }
}
