package io.gpuusher.admission;

import io.gpuusher.admission.json.PodTemplate;
import io.gpuusher.admission.json.Review;
import io.gpuusher.admission.json.WorkloadReader;
import io.gpuusher.config.Config;
import io.gpuusher.config.Mode;
import io.gpuusher.decision.Assessment;
import io.gpuusher.decision.Budget;
import io.gpuusher.decision.Decider;
import io.gpuusher.decision.Decision;
import io.gpuusher.decision.PolicyStage;
import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Denial;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.job.JobChecks;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Workload;
import java.util.List;
import java.util.Optional;

/** Judges a workload: each template as its pods would be once patched, and then all the pods together. */
final class Workloads {
    private final Review review;
    private final Snapshot snapshot;
    private final OutcomeBuilder outcome;

    private Workloads(Review review, Snapshot snapshot, Mode mode) {
        this.review = review;
        this.snapshot = snapshot;
        outcome = new OutcomeBuilder(
                review,
                mode == Mode.ENFORCE && snapshot.config().workloads() == Config.Workloads.WARN ? Mode.WARN : mode);
    }

    static Outcome review(Review review, Snapshot snapshot, Mode namespaceMode) {
        return new Workloads(review, snapshot, namespaceMode).judge();
    }

    /** An update is refused only for a template that it changes. One that asks for more pods is warned. */
    private Outcome judge() {
        WorkloadReader.Reading now = WorkloadReader.read(review, review.object(), snapshot.config());
        WorkloadReader.Reading before = review.oldObject().isPresent()
                ? WorkloadReader.read(review, review.oldObject(), snapshot.config())
                : new WorkloadReader.Reading(List.of(), Optional.empty());
        List<Pod> pods = now.templates().stream().map(PodTemplate::pod).toList();
        Optional<String> excess = Budget.excess(pods, snapshot.inventory());
        if (excess.isPresent()) {
            // Its pods are held to the policy one by one.
            if (pods.stream()
                    .anyMatch(pod -> Decider.isOfInterest(pod, ResourceDemand.of(pod, snapshot.inventory())))) {
                outcome.warn(List.of(Budget.warning(excess.get())));
            }
            return outcome.build();
        }
        long growth = now.workload().map(Workload::count).orElse(0L)
                - before.workload().map(Workload::count).orElse(0L);
        List<PodTemplate> changed = now.templates().stream()
                .filter(template -> before.templates().stream().noneMatch(old -> asksTheSame(old, template)))
                .toList();
        (growth > 0 ? now.templates() : changed)
                .forEach(template -> judge(template, changed.contains(template) && !template.advisory()));
        now.workload().ifPresent(workload -> {
            if (!changed.isEmpty()
                    || growth > 0
                    || before.workload()
                            .filter(old -> old.least() < workload.least()
                                    || !rules(old).equals(rules(workload)))
                            .isPresent()) {
                outcome.lead(JobChecks.of(workload, snapshot));
            } else if (growth == 0) {
                outcome.lead(JobChecks.ofRollout(workload, snapshot));
            }
            if (snapshot.config().customResources() == Config.CustomResources.ENFORCE
                    && changed.stream().anyMatch(template -> !template.advisory())) {
                JobChecks.certain(workload, snapshot).ifPresent(outcome::refuse);
            }
        });
        return outcome.build();
    }

    private static boolean asksTheSame(PodTemplate old, PodTemplate now) {
        return old.pod().path().equals(now.pod().path())
                && old.pod().asksTheSameAs(now.pod())
                && old.visibleDevices().equals(now.visibleDevices());
    }

    private static List<Object> rules(Workload workload) {
        return List.of(
                workload.queue(),
                workload.sets().stream().map(Workload.PodSet::spreads).toList());
    }

    private void judge(PodTemplate template, boolean binding) {
        Assessment subject = new Assessment(template.pod(), snapshot);
        Decision decision = Decider.decide(subject);
        Denial denial = decision.denial();
        // Another webhook, or a RuntimeClass, may yet give the pods the missing toleration.
        boolean mayBeTolerated = denial != null && denial.code() == Code.UNTOLERATED_TAINT;
        outcome.add(template, decision.bindingIf(binding && !mayBeTolerated));
        // Its pods are held to the policy anyway.
        boolean warnOnly = !binding || snapshot.config().workloads() == Config.Workloads.WARN;
        outcome.ruled(
                template,
                PolicyReview.of(template, subject, false, denial != null).stream()
                        .map(ruling -> warnOnly && ruling.refuses()
                                ? new PolicyStage.Ruling(ruling.denial(), Mode.WARN)
                                : ruling)
                        .toList());
        outcome.warn(decision.placement().renameWarnings());
        // The API server checks a built-in workload's template, but nothing checks a custom resource's until its pods
        // are refused.
        if (!review.isBuiltIn() && denial == null) {
            RequestRules.check(template.pod(), decision)
                    .ifPresent(invalid -> outcome.warn(invalid.explanation().warnings()));
        }
    }

    /** A controller's pods were judged with their workload, and no one would read a warning on them. */
    static List<Denial> ofPod(Review review, Assessment subject, Decision decision) {
        return decision.denial() != null
                        || decision.demand().accelerators().isEmpty()
                        || review.controller().isPresent()
                        || subject.excess().isPresent()
                ? List.of()
                : JobChecks.ofPod(
                        WorkloadReader.single(review, subject.pod()),
                        subject.snapshot().inventory());
    }
}
