package io.gpuusher.admission;

import io.gpuusher.admission.json.PodTemplate;
import io.gpuusher.admission.json.Review;
import io.gpuusher.admission.json.WorkloadReader;
import io.gpuusher.config.Config;
import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.demand.ComputeClassRules;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.input.Json;
import io.gpuusher.job.JobChecks;
import io.gpuusher.model.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Judges a workload: each template as its pods would be once patched, and then all the pods together. */
record WorkloadAdmission(Pipeline pipeline, WorkloadReader.Reading now, WorkloadReader.Reading before) {
    /** An update is refused only for a template that it changes. One that asks for more pods is warned. */
    Judgement judge() {
        Review review = pipeline.review();
        if (pipeline.isOverBudget()) {
            // Its pods are held to the policy one by one.
            return Judgement.saying(
                    review,
                    pipeline.modes(),
                    now.templates().stream()
                            .flatMap(template -> pipeline.evaluate(template.pod()).findings().stream())
                            .limit(1)
                            .toList());
        }
        long growth = now.workload().map(Workload::count).orElse(0L)
                - before.workload().map(Workload::count).orElse(0L);
        List<JudgedPod> all = now.templates().stream().map(pipeline::judge).toList();
        List<JudgedPod> changed = all.stream()
                .filter(pod -> before.templates().stream().noneMatch(old -> asksTheSame(old, pod.template())))
                .toList();
        List<JudgedPod> refusable =
                changed.stream().filter(pod -> !pod.template().advisory()).toList();
        List<JudgedPod> judged = growth > 0 ? all : changed;
        KueueView kueue = new KueueView(pipeline, now.workload(), all);
        List<Finding> findings = new ArrayList<>();
        for (JudgedPod pod : judged) {
            List<Finding> own = pipeline.findings(pod, decided(pod, kueue));
            findings.addAll(
                    refusable.contains(pod)
                            ? own
                            : own.stream().map(Finding::unenforceable).toList());
        }
        if (!changed.isEmpty()) {
            ForgottenRequest.among(all.stream().map(JudgedPod::evaluation).toList())
                    .ifPresent(findings::add);
        }
        now.workload().ifPresent(workload -> {
            JobChecks checks = new JobChecks(workload, JudgedPod.byPath(all), kueue::asQueued, pipeline.context());
            if (!changed.isEmpty()
                    || growth > 0
                    || before.workload()
                            .filter(old -> old.minCount() < workload.minCount()
                                    || !rules(old).equals(rules(workload)))
                            .isPresent()) {
                findings.addAll(checks.all());
            } else if (growth == 0) {
                findings.addAll(checks.ofRollout());
            }
            boolean gangsAreRefused = pipeline.snapshot().config().customResources() == Config.CustomResources.ENFORCE;
            if (gangsAreRefused && !refusable.isEmpty() && !pipeline.modes().refuses(findings)) {
                checks.impossibleGang().ifPresent(refusal -> {
                    findings.removeIf(finding -> finding.code() == refusal.code());
                    findings.add(refusal);
                });
            }
        });
        boolean showsPatch = pipeline.caller() == Caller.CHECK
                && !pipeline.modes().refuses(findings)
                && now.workload()
                        .flatMap(Workload::queue)
                        .filter(Workload.Queue::named)
                        .isPresent();
        return new Judgement(
                review,
                pipeline.modes(),
                judged,
                findings,
                showsPatch ? TemplateSteering.written(pipeline, kueue, all) : Json.array(),
                "",
                Bases.of(pipeline, all, findings));
    }

    /** The decision's findings on a template. What could still be cured before its pods are made is only a warning. */
    private List<Finding> decided(JudgedPod pod, KueueView kueue) {
        Evaluation evaluation = pod.evaluation();
        if (evaluation.funnel().isPresent()
                && now.workload().filter(Workload::elsewhere).isPresent()) {
            // This cluster's nodes say nothing of another's.
            return List.of();
        }
        boolean curedByRelease =
                pipeline.caller() == Caller.VALIDATE && Releases.mayCure(pipeline.review(), evaluation);
        // An outline's operator, or its runtime, may select the class that has the accelerator.
        boolean curedByOperator = pod.template().isOutline()
                && evaluation
                        .funnel()
                        .filter(funnel -> !ComputeClassRules.unselected(funnel.constraints())
                                .isEmpty())
                        .isPresent();
        // Another webhook, or a RuntimeClass, may yet give the pods the missing toleration.
        Stream<Finding> own = kueue.findings(evaluation, evaluation.findings()).stream()
                .map(finding -> curedByRelease || curedByOperator || finding.code() == Code.UNTOLERATED_TAINT
                        ? finding.unenforceable()
                        : finding);
        return Stream.concat(own, new StatefulClaims(pipeline, evaluation).check().stream())
                .toList();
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
}
