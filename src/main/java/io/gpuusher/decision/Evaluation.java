package io.gpuusher.decision;

import io.gpuusher.decision.context.DecisionContext;
import io.gpuusher.decision.context.NodeAccess;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.decision.filter.Feasibility;
import io.gpuusher.decision.filter.Funnel;
import io.gpuusher.decision.fix.Explainer;
import io.gpuusher.decision.fix.Fix;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.placement.PodPatch;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A decision on one pod, with the work that led to it. Whoever comes later reads this, and does not decide again.
 *
 * @param feasibility holds the effective pod, with renames and its RuntimeClass applied, and its funnel
 * @param overBudgetReason present if the pod was too costly to judge; it then has no funnel and no patch
 */
public record Evaluation(
        Pod submitted,
        DecisionContext context,
        Feasibility feasibility,
        PodPatch patch,
        List<Finding> findings,
        Optional<String> overBudgetReason) {
    /** The effective pod. */
    public Pod pod() {
        return feasibility.pod();
    }

    public ResourceDemand demand() {
        return feasibility.demand();
    }

    /** Absent if the pod asks for no accelerator, or has a fault that comes before any node. */
    public Optional<Funnel> funnel() {
        return feasibility.funnel();
    }

    public Pod patchedPod() {
        return submitted.with(patch.edits(submitted));
    }

    /** The candidates that it can run on, or may. */
    public CandidateSet remaining() {
        return funnel().filter(funnel -> funnel.faults().isEmpty())
                .map(Funnel::remaining)
                .orElse(CandidateSet.NONE);
    }

    /** Why it can never run, if it cannot. */
    public Optional<Finding> impossibility() {
        for (Finding finding : findings) {
            if (finding.severity().meansNever()) {
                return Optional.of(finding);
            }
        }
        return Optional.empty();
    }

    /** Why it could not run if there were only the pools that we know. It takes a funnel of its own. */
    public Optional<Finding> refusalByKnownPools() {
        return Explainer.byKnownPools(submitted, context);
    }

    /** Whether a claim or a name of the pod's is an accelerator, or may yet be one. */
    public boolean mayUseAccelerator() {
        return demand().mayUseAccelerator(pod());
    }

    /** What this pod, or a version of it with other selectors, demands of a node. */
    @SuppressWarnings("ReferenceEquality") // It only saves work.
    public PodConstraints constraintsOf(Pod version) {
        return version == pod() && funnel().isPresent()
                ? funnel().get().constraints()
                : PodConstraints.of(version, ResourceDemand.of(version, context.inventory()), context);
    }

    Evaluation with(PodPatch other) {
        return new Evaluation(submitted, context, feasibility, other, findings, overBudgetReason);
    }

    Evaluation with(Finding more) {
        return new Evaluation(
                submitted,
                context,
                feasibility,
                patch,
                Stream.concat(findings.stream(), Stream.of(more.in(submitted))).toList(),
                overBudgetReason);
    }

    /** The change that would take the pod to one of these candidates. It takes a search of its own. */
    public Optional<Fix> fixWithin(CandidateSet some) {
        DecisionContext there = context.within(some);
        return Feasibility.of(submitted, there).funnel().flatMap(funnel -> Explainer.fix(funnel, there));
    }

    /** The evaluation of the same pod with these edits. */
    public Evaluation edited(List<PodEdit> edits) {
        return new Evaluator(context).evaluate(submitted.with(edits));
    }

    /** The evaluation of the same pod if nothing is added to it. */
    public Evaluation unpatched() {
        return new Evaluator(context).asItStands(this);
    }

    /** Whether some node would hold the pod if it had every toleration, none of our annotations, and no policy over it. */
    public boolean hasNodesButForUs() {
        Pod plain = submitted.with(Pod.REQUEST_ANNOTATIONS.stream()
                .map(key -> new PodEdit.SetAnnotation(key, ""))
                .toList());
        return Feasibility.of(
                        plain, new DecisionContext(context.inventory(), context.config(), NodeAccess.UNRESTRICTED))
                .funnel()
                .filter(funnel -> !funnel.remainingIfTolerated().isEmpty())
                .isPresent();
    }
}
