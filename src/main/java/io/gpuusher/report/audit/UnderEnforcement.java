package io.gpuusher.report.audit;

import io.gpuusher.admission.Admission;
import io.gpuusher.admission.Caller;
import io.gpuusher.admission.Judgement;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.Verdict;
import io.gpuusher.admission.json.Review;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Severity;
import io.gpuusher.decision.placement.PodPatch;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.model.Pod;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What enforcement would refuse, what can never run, pods that missed their patch, and pods that take up a GPU node without a GPU. */
public final class UnderEnforcement implements Question {
    private final Snapshot snapshot;
    private final Map<String, String> poolsOfGpuNodes;

    public UnderEnforcement(Snapshot snapshot) {
        this.snapshot = snapshot;
        Vocabulary vocabulary = snapshot.inventory().vocabulary();
        poolsOfGpuNodes = snapshot.inventory().index().candidates().stream()
                .filter(candidate -> candidate.isNode() && candidate.capacity().hasAccelerator(vocabulary))
                .collect(Collectors.toMap(Candidate::name, node -> node.pool(vocabulary)));
    }

    @Override
    public Optional<AuditReport.Item> ask(Review object) {
        Judgement judgement = Admission.judge(object, snapshot, Caller.AUDIT);
        Outcome outcome = judgement.outcome();
        boolean placedAlready =
                object.isPod() && object.object().get("spec", "nodeName").isPresent();
        if (outcome.verdict() == Verdict.DENY
                || (!placedAlready
                        && outcome.findings().stream()
                                .map(Finding::severity)
                                .anyMatch(severity -> severity.meansNever()
                                        || severity == Severity.STALL
                                        || severity == Severity.LIKELY))) {
            return Optional.of(AuditReport.Item.of(object, outcome));
        }
        if (!object.isPod() || judgement.pods().isEmpty()) {
            return Optional.empty();
        }
        Evaluation evaluation = judgement.pods().get(0).evaluation();
        Pod pod = evaluation.submitted();
        if (outcome.request().isEmpty()) {
            return Optional.ofNullable(poolsOfGpuNodes.get(pod.scheduling().nodeName()))
                    .filter(pool -> pod.placer() != Pod.Placer.DAEMON_SET)
                    .map(pool -> AuditReport.Item.of(
                            object,
                            "GPU_UNUSED",
                            "On a GPU node of pool " + Text.name(pool) + ", without asking for a GPU."));
        }
        PodPatch missing = pod.isPatched()
                ? PodPatch.NONE
                : pod.isBound()
                        ? Admission.judge(Question.unbound(object), snapshot, Caller.AUDIT)
                                .pods()
                                .get(0)
                                .evaluation()
                                .patch()
                                .essential()
                        : evaluation.patch();
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        AuditReport.Item.of(object, "UNPATCHED", "Lacks the patch: " + missing.description() + "."));
    }

    @Override
    public String summary(AuditReport.AuditSummary counts) {
        return counts.refused() + " would be refused, " + Text.count(counts.other(), "other finding");
    }

    @Override
    public boolean fails(AuditReport.AuditSummary counts) {
        return counts.refused() > 0;
    }
}
