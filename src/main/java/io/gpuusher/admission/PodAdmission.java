package io.gpuusher.admission;

import io.gpuusher.admission.json.PatchWriter;
import io.gpuusher.admission.json.PodTemplate;
import io.gpuusher.admission.json.Review;
import io.gpuusher.admission.json.WorkloadReader;
import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.placement.PodPatch;
import io.gpuusher.input.Json;
import io.gpuusher.input.Text;
import io.gpuusher.job.JobChecks;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import io.gpuusher.policy.NamespaceRules;
import io.gpuusher.policy.PolicyCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.node.ArrayNode;

/** Judges a pod: its patch, its creation, or an update. */
record PodAdmission(Pipeline pipeline, PodTemplate template) {
    /** The field managers of Terraform's and OpenTofu's Kubernetes provider. */
    private static final Set<String> TERRAFORM = Set.of("HashiCorp", "Terraform");

    /** What {@code /mutate} says is only what {@code /validate} will not get to. */
    Judgement patch() {
        JudgedPod judged = pipeline.judge(template);
        Evaluation evaluation = judged.evaluation();
        List<Finding> found = new ArrayList<>(evaluation.findings());
        judged.requestBreach().ifPresent(found::add);
        List<Finding> said = new ArrayList<>(evaluation.patch().renameNotices());
        if (evaluation.demand().hasInvalidName()) {
            // The API server refuses an invalid name before /validate is called, so this is the only chance for a hint.
            evaluation.impossibility().map(Finding::unenforceable).ifPresent(said::add);
        }
        PodPatch patch = patchOf(evaluation, kueue(judged));
        return new Judgement(
                pipeline.review(),
                pipeline.modes(),
                List.of(),
                said,
                written(pipeline.modes().refuses(found) ? patch.withoutSelectors() : patch),
                "",
                Bases.of(pipeline, List.of(judged), found));
    }

    Judgement creation() {
        Review review = pipeline.review();
        JudgedPod judged = pipeline.judge(template);
        Evaluation evaluation = judged.evaluation();

        KueueView kueue = kueue(judged);
        List<Finding> findings = pipeline.findings(
                judged, kueue.findings(evaluation, judged.standing().findings()));
        ForgottenRequest.among(List.of(evaluation)).ifPresent(findings::add);
        if (pipeline.caller() == Caller.VALIDATE
                && pipeline.modes().enforcesPolicy()
                && new PolicyCheck(new NamespaceRules(pipeline.snapshot()))
                        .wasConfinedUnderOtherRules(template.pod())) {
            findings.replaceAll(finding ->
                    finding.code() == Code.NOT_PERMITTED ? PolicyCheck.retry().in(template.pod()) : finding);
        }
        // A controller's pods were judged with their workload, and no one would read a warning on them.
        if (!evaluation.remaining().isEmpty() && review.controller().isEmpty()) {
            findings.addAll(new JobChecks(
                            WorkloadReader.single(review, template),
                            Map.of(template.pod().path(), evaluation),
                            kueue::asQueued,
                            pipeline.context())
                    .ofSinglePod());
        }
        if (pipeline.caller() == Caller.VALIDATE && template.pod().isPatched() && isTerraforms(review)) {
            findings.add(Finding.of(
                    Code.TERRAFORM_DRIFT,
                    "This pod was patched, so Terraform will plan to replace it. Use ignore_changes, or write the "
                            + "additions yourself and annotate it gpu-usher/inject: \"false\", or run it as a Job."));
        }
        ArrayNode operations = Json.array();
        String placed = "";
        if (pipeline.caller().judgesPodsAsTheyStand()) {
            placed = Text.line(
                    pipeline.modes().patchesPods()
                            ? template.pod().annotations().getOrDefault(Pod.PLACED, "")
                            : evaluation.patch().description(),
                    600);
        } else if (!pipeline.modes().refuses(findings)) {
            placed = evaluation.patch().and(kueue.steering(evaluation)).description();
            operations = written(patchOf(evaluation, kueue));
        }
        return new Judgement(
                review,
                pipeline.modes(),
                List.of(judged),
                findings,
                operations,
                placed,
                Bases.of(pipeline, List.of(judged), findings));
    }

    /** An update gets back what we once added, and is held to the guards. Nothing else about a pod can change. */
    Judgement update(PodTemplate before) {
        Judgement untouched = Judgement.saying(pipeline.review(), pipeline.modes(), List.of());
        if (pipeline.caller() != Caller.MUTATE) {
            return Judgement.saying(
                    pipeline.review(),
                    pipeline.modes(),
                    pipeline.guards(template, Optional.of(before), pipeline.evaluate(template.pod())));
        }
        return pipeline.isOverBudget() || !pipeline.review().subResource().isEmpty()
                ? untouched
                : untouched.patching(written(PodUpdates.restore(template.pod(), before.pod())));
    }

    /** Kueue sees a pod after our patch. */
    private PodPatch patchOf(Evaluation evaluation, KueueView kueue) {
        return pipeline.patchOf(evaluation).and(kueue.steering(evaluation));
    }

    private KueueView kueue(JudgedPod judged) {
        return new KueueView(
                pipeline,
                template.pod().placer() == Pod.Placer.QUEUE
                        ? Optional.of(WorkloadReader.single(pipeline.review(), template))
                        : Optional.empty(),
                List.of(judged));
    }

    private ArrayNode written(PodPatch patch) {
        return written(patch.edits(template.pod()));
    }

    private ArrayNode written(List<PodEdit> edits) {
        return PatchWriter.write(pipeline.review().object().node(), Map.of(template, edits));
    }

    private static boolean isTerraforms(Review review) {
        return review.controller().isEmpty() && review.isManagedBy(TERRAFORM);
    }
}
