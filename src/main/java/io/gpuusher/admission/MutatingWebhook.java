package io.gpuusher.admission;

import io.gpuusher.admission.json.PatchWriter;
import io.gpuusher.admission.json.PodTemplate;
import io.gpuusher.admission.json.PodTemplates;
import io.gpuusher.admission.json.Review;
import io.gpuusher.config.Mode;
import io.gpuusher.decision.Assessment;
import io.gpuusher.decision.Decider;
import io.gpuusher.decision.Decision;
import io.gpuusher.decision.PolicyStage;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Denial;
import io.gpuusher.decision.message.Warning;
import io.gpuusher.decision.placement.Placement;
import io.gpuusher.input.Json;
import io.gpuusher.inventory.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ArrayNode;

/** Patches a pod. Never denies. */
public final class MutatingWebhook {
    private MutatingWebhook() {}

    public static Outcome review(Review review, Snapshot snapshot) {
        if (review.unread().isPresent()) {
            throw review.unread().get();
        }
        Mode mode = snapshot.mode(review.namespace());
        if (Exemptions.isProbe(review)) {
            return Outcome.patching(mode, Json.array(), List.of(Code.PROBE.warn("/mutate was called.")));
        }
        if (review.isPod()
                && review.operation().equals("UPDATE")
                && review.subResource().isEmpty()) {
            return Outcome.patching(mode, PodUpdates.restore(review, snapshot.inventory()), List.of());
        }
        if (!review.isPod()
                || (mode == Mode.AUDIT && !snapshot.config().policy().hasRules())
                || Exemptions.apply(review, snapshot.config())) {
            return Outcome.untouched(mode);
        }
        PodTemplate template = PodTemplates.of(review).get(0);
        Assessment subject = new Assessment(template.pod(), snapshot);
        Decision decision = Decider.decide(subject);
        List<Warning> warnings = new ArrayList<>(decision.placement().renameWarnings());
        Denial denial = decision.denial();
        // The API server refuses an invalid name before /validate is called, so this is the only chance for a hint.
        if (denial != null && decision.demand().hasInvalidName()) {
            warnings.addAll(denial.explanation().warnings());
        }
        return Outcome.patching(
                mode, patch(review, template, subject, decision, mode), mode == Mode.AUDIT ? List.of() : warnings);
    }

    /** In audit mode a pod gets only what the policy requires, since a namespace's label cannot switch that off. */
    static ArrayNode patch(Review review, PodTemplate template, Assessment subject, Decision decision, Mode mode) {
        Placement placement =
                mode == Mode.AUDIT ? PolicyStage.confining(subject, Placement.NONE) : decision.placement();
        boolean refused = decision.refuses(mode)
                || PolicyStage.request(subject)
                        .filter(PolicyStage.Ruling::refuses)
                        .isPresent();
        return PatchWriter.write(
                review.object().node(),
                Map.of(template, (refused ? placement.withoutSelectors() : placement).edits(template.pod())));
    }
}
