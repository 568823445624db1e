package io.gpuusher.admission;

import io.gpuusher.admission.json.PodTemplate;
import io.gpuusher.admission.json.PodTemplates;
import io.gpuusher.admission.json.Review;
import io.gpuusher.config.Mode;
import io.gpuusher.decision.Decider;
import io.gpuusher.decision.Decision;
import io.gpuusher.decision.message.Denial;
import io.gpuusher.decision.placement.Placement;
import io.gpuusher.input.Json;
import io.gpuusher.inventory.Snapshot;
import java.util.List;
import java.util.Optional;

/** Both webhooks in one, for the commands: what would come of creating an object. */
public final class Preview {
    private Preview() {}

    /** The patch, the verdict, and what the API server itself would refuse. */
    public static Outcome of(Review review, Snapshot snapshot) {
        for (PodTemplate template : review.isBuiltIn() ? PodTemplates.of(review) : List.<PodTemplate>of()) {
            Decision decision = Decider.decide(template.pod(), snapshot);
            Optional<Denial> invalid = RequestRules.check(
                    template.pod().with(List.copyOf(decision.placement().renames())), decision);
            if (invalid.isPresent()) {
                return new OutcomeBuilder(review, Mode.ENFORCE)
                        .add(template, Decision.deny(decision.demand(), Placement.NONE, List.of(), invalid.get()))
                        .build();
            }
        }
        return under(snapshot.mode(review.namespace()), review, snapshot);
    }

    /** The patch and the verdict under this mode, whatever mode the namespace has. */
    public static Outcome under(Mode mode, Review review, Snapshot snapshot) {
        if (Exemptions.apply(review, snapshot.config())) {
            return Outcome.untouched(mode);
        }
        if (!review.isPod()) {
            return Workloads.review(review, snapshot, mode);
        }
        PodTemplate template = PodTemplates.of(review).get(0);
        Decision decision = Decider.decide(template.pod(), snapshot);
        OutcomeBuilder outcome = new OutcomeBuilder(review, mode).add(template, decision);
        outcome.warn(decision.placement().renameWarnings());
        if (!decision.refuses(mode)) {
            outcome.placed(decision.placement().account());
            outcome.patch(mode == Mode.AUDIT ? Json.array() : MutatingWebhook.patch(review, template, decision, mode));
        }
        return outcome.build();
    }
}
