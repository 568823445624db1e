package io.gpuusher.admission;

import io.gpuusher.admission.json.PodTemplate;
import io.gpuusher.admission.json.PodTemplates;
import io.gpuusher.admission.json.Review;
import io.gpuusher.config.Config;
import io.gpuusher.config.Mode;
import io.gpuusher.decision.Decider;
import io.gpuusher.decision.Decision;
import io.gpuusher.decision.PolicyStage;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Denial;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.model.Pod;
import java.util.List;

/** Judges a workload by its templates, as its pods would be once patched. */
final class Workloads {
    private Workloads() {}

    static Outcome review(Review review, Snapshot snapshot, Mode namespaceMode) {
        boolean lenient = namespaceMode == Mode.ENFORCE && snapshot.config().workloads() == Config.Workloads.WARN;
        OutcomeBuilder outcome = new OutcomeBuilder(review, lenient ? Mode.WARN : namespaceMode);
        List<PodTemplate> before =
                review.oldObject().isPresent() ? PodTemplates.of(review, review.oldObject()) : List.of();
        for (PodTemplate template : PodTemplates.of(review)) {
            Pod pod = template.pod();
            if (before.stream()
                    .noneMatch(old -> old.pod().path().equals(pod.path())
                            && old.pod().asksTheSameAs(pod)
                            && old.visibleDevices().equals(template.visibleDevices()))) {
                Decision decision = Decider.decide(pod, snapshot);
                Denial denial = decision.denial();
                // Another webhook, or a RuntimeClass, may yet give the pods the missing toleration.
                boolean mayBeTolerated = denial != null && denial.code() == Code.UNTOLERATED_TAINT;
                outcome.add(template, decision.bindingIf(!template.advisory() && !mayBeTolerated));
                // Its pods are held to the policy anyway.
                boolean warnOnly = template.advisory() || snapshot.config().workloads() == Config.Workloads.WARN;
                outcome.ruled(
                        template,
                        PolicyReview.of(template, false, denial != null, snapshot).stream()
                                .map(ruling -> warnOnly && ruling.refuses()
                                        ? new PolicyStage.Ruling(ruling.denial(), Mode.WARN)
                                        : ruling)
                                .toList());
                outcome.warn(decision.placement().renameWarnings());
                // The API server checks a built-in workload's template, but nothing checks a custom resource's until
                // its pods are refused.
                if (!review.isBuiltIn() && denial == null) {
                    RequestRules.check(pod, decision)
                            .ifPresent(invalid ->
                                    outcome.warn(invalid.explanation().warnings()));
                }
            }
        }
        return outcome.build();
    }
}
