package io.gpuusher.report.audit;

import io.gpuusher.admission.Admission;
import io.gpuusher.admission.Caller;
import io.gpuusher.admission.json.Review;
import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.placement.PodPatch;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.model.PatchRecord;
import io.gpuusher.model.Pod;
import java.util.Optional;

/** What relies on our patch, and would be stranded or misplaced after an uninstall. */
public record WithoutOurPatch(Snapshot snapshot) implements Question {
    private static final String CODE = "NEEDS_PATCH";

    @Override
    public Optional<AuditReport.Item> ask(Review object) {
        if (object.hasJudgedOwner(snapshot.config())) {
            return Optional.empty();
        }
        return Admission.judge(Question.unbound(object), snapshot, Caller.AUDIT).pods().stream()
                .flatMap(pod -> reliance(pod.evaluation()).stream())
                .findFirst()
                .map(message -> AuditReport.Item.of(object, CODE, message));
    }

    private static Optional<String> reliance(Evaluation evaluation) {
        Pod pod = evaluation.submitted();
        PatchRecord given = pod.record();
        if (!pod.isTemplate()
                && !(given.tolerations().isEmpty()
                        && given.renames().isEmpty()
                        && given.inferredKeys().containsAll(given.nodeSelector().keySet()))) {
            return Optional.of("It keeps its patch, but one that is made anew would lack it: "
                    + Text.line(pod.annotations().getOrDefault(Pod.PLACED, ""), 600) + ".");
        }
        PodPatch needed = evaluation.patch().essential().unconfined();
        if (needed.isEmpty() || evaluation.impossibility().isPresent()) {
            return Optional.empty();
        }
        return Optional.of((evaluation.unpatched().impossibility().isPresent()
                        ? "Its pods could not run"
                        : "Its pods could be placed differently")
                + " without the patch: " + needed.description() + ".");
    }

    @Override
    public String summary(AuditReport.AuditSummary counts) {
        return counts.other() + (counts.other() == 1 ? " relies" : " rely") + " on gpu-usher's patch";
    }
}
