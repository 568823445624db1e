package io.gpuusher.admission;

import io.gpuusher.admission.json.PodTemplate;
import io.gpuusher.admission.json.PodTemplates;
import io.gpuusher.admission.json.Review;
import io.gpuusher.config.Mode;
import io.gpuusher.decision.Assessment;
import io.gpuusher.decision.Decider;
import io.gpuusher.decision.Decision;
import io.gpuusher.decision.PolicyStage;
import io.gpuusher.decision.message.Code;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.model.Pod;
import java.util.List;
import java.util.Set;

/** Judges a pod as it stands, now that nothing more will be added to it. */
public final class ValidatingWebhook {
    /** The field managers of Terraform's and OpenTofu's Kubernetes provider. */
    private static final Set<String> TERRAFORM = Set.of("HashiCorp", "Terraform");

    private ValidatingWebhook() {}

    public static Outcome review(Review review, Snapshot snapshot) {
        Mode mode = snapshot.mode(review.namespace());
        if (review.unread().isPresent()) {
            return unread(review, review.unread().get(), snapshot);
        }
        if (Exemptions.isProbe(review)) {
            return Outcome.patching(mode, Json.array(), List.of(Code.PROBE.warn("/validate was called.")));
        }
        if (review.isPod()
                && review.operation().equals("UPDATE")
                && review.oldObject().isPresent()) {
            PodTemplate now = PodTemplates.of(review).get(0);
            return new OutcomeBuilder(review, mode)
                    .ruled(
                            now,
                            PolicyReview.guards(
                                    now,
                                    PodTemplates.of(review, review.oldObject()).stream()
                                            .findFirst(),
                                    new Assessment(now.pod(), snapshot)))
                    .build();
        }
        if (Exemptions.apply(review, snapshot.config())) {
            return Outcome.untouched(mode);
        }
        return review.isPod() ? pod(review, snapshot, mode) : Workloads.review(review, snapshot, mode);
    }

    /** A legal pod can be past our limits. An error would leave it to failurePolicy, which must be no way round the policy. */
    private static Outcome unread(Review review, InputException fault, Snapshot snapshot) {
        if (!review.isPod() || !PolicyReview.isEnforcedOn(review, snapshot)) {
            throw fault;
        }
        OutcomeBuilder outcome = new OutcomeBuilder(review, Mode.ENFORCE);
        outcome.refuse(PolicyStage.unchecked(Text.line(fault.reason(), 500), "Make that part of the pod smaller."));
        return outcome.build();
    }

    private static Outcome pod(Review review, Snapshot snapshot, Mode mode) {
        PodTemplate template = PodTemplates.of(review).get(0);
        Pod pod = template.pod();
        Assessment subject = new Assessment(pod, snapshot);
        Decision decision = mode == Mode.AUDIT ? Decider.decide(subject) : Decider.decideFinal(subject);
        OutcomeBuilder outcome = new OutcomeBuilder(review, mode)
                .add(template, decision)
                .ruled(template, PolicyReview.of(template, subject, true, decision.refuses(mode)));
        outcome.lead(Workloads.ofPod(review, subject, decision));
        String placed = pod.annotations().getOrDefault(Pod.PLACED, "");
        outcome.placed(Text.line(mode == Mode.AUDIT ? decision.placement().account() : placed, 600));
        if (!placed.isEmpty() && isTerraforms(review)) {
            outcome.warn(List.of(Code.TERRAFORM_DRIFT.warn(
                    "This pod was patched, so Terraform will plan to replace it. Use ignore_changes, or write the "
                            + "additions yourself and annotate it gpu-usher/inject: \"false\", or run it as a Job.")));
        }
        return outcome.build();
    }

    private static boolean isTerraforms(Review review) {
        return review.controller().isEmpty()
                && review.metadata().get("managedFields").items().stream()
                        .anyMatch(
                                entry -> TERRAFORM.contains(entry.get("manager").text()));
    }
}
