package io.gpuusher.admission;

import io.gpuusher.admission.json.PodTemplate;
import io.gpuusher.admission.json.PodTemplates;
import io.gpuusher.admission.json.Review;
import io.gpuusher.config.Mode;
import io.gpuusher.decision.Assessment;
import io.gpuusher.decision.Decider;
import io.gpuusher.decision.Decision;
import io.gpuusher.decision.PolicyStage;
import io.gpuusher.decision.message.Denial;
import io.gpuusher.decision.placement.Placement;
import io.gpuusher.inventory.Snapshot;
import java.util.List;
import java.util.Optional;

/** Both webhooks in one, for the commands: what would come of creating an object. */
public final class Preview {
    private Preview() {}

    /** The patch, the verdict, and what the API server itself would refuse. */
    public static Outcome of(Review review, Snapshot snapshot) {
        Outcome outcome = under(snapshot.mode(review.namespace()), review, snapshot);
        for (PodTemplate template : PodTemplates.of(review)) {
            Decision decision = Decider.decide(template.pod(), snapshot);
            Optional<Denial> invalid = review.isBuiltIn()
                    ? RequestRules.check(
                            template.pod().with(decision.placement().renames()), decision)
                    : Optional.empty();
            Optional<Denial> classless = decision.demand().accelerators().isEmpty()
                    ? Optional.empty()
                    : RequestRules.checkRuntimeClass(template.pod(), snapshot.inventory());
            // With no class in sight, they may just be missing from the files, or unreadable.
            if (invalid.isPresent()
                    || (classless.isPresent()
                            && !template.advisory()
                            && !snapshot.inventory().runtimeClasses().isEmpty())) {
                return new OutcomeBuilder(review, Mode.ENFORCE)
                        .add(
                                template,
                                Decision.deny(
                                        decision.demand(),
                                        Placement.NONE,
                                        List.of(),
                                        invalid.or(() -> classless).orElseThrow()))
                        .build();
            }
            outcome = outcome.alsoWarning(
                    classless.map(denial -> denial.explanation().warnings()).orElse(List.of()));
        }
        return outcome;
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
        Assessment subject = new Assessment(template.pod(), snapshot);
        Decision decision = Decider.decide(subject);
        List<PolicyStage.Ruling> rulings = PolicyReview.of(template, subject, false, decision.refuses(mode));
        OutcomeBuilder outcome =
                new OutcomeBuilder(review, mode).add(template, decision).ruled(template, rulings);
        outcome.lead(Workloads.ofPod(review, subject, decision));
        outcome.warn(decision.placement().renameWarnings());
        if (!decision.refuses(mode) && rulings.stream().noneMatch(PolicyStage.Ruling::refuses)) {
            outcome.placed(decision.placement().account());
            outcome.patch(MutatingWebhook.patch(review, template, subject, decision, mode));
        }
        return outcome.build();
    }

    /** A workload that exists, whoever owns it. */
    public static Outcome workload(Review review, Snapshot snapshot) {
        return Workloads.review(review, snapshot, Mode.ENFORCE);
    }
}
