package io.gpuusher.history;

import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.Verdict;
import io.gpuusher.admission.json.Review;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Severity;
import io.gpuusher.input.Text;
import io.gpuusher.model.Syntax;
import io.gpuusher.usage.ObjectRef;
import java.util.List;
import java.util.Optional;

/**
 * One denial, one denial that a mode held back, or one warning of a job that will get stuck.
 *
 * @param object by the prefix of its name if that is generated, so that a controller's attempts count as one
 * @param owner its controller
 * @param stored whether the object exists after this request
 * @param refusable whether it is refused, or would be with every mode at enforce
 */
public record Refusal(
        String namespace,
        ObjectRef object,
        Optional<ObjectRef> owner,
        boolean stored,
        String user,
        Code code,
        Verdict verdict,
        boolean refusable,
        String message) {
    /** Absent for a dry run, and where nothing that grave was found. */
    public static Optional<Refusal> of(Review review, Outcome outcome) {
        // The namespace becomes part of a URL.
        if (review.dryRun() || outcome.code().isEmpty() || !Syntax.isLabelValue(review.namespace())) {
            return Optional.empty();
        }
        List<Finding> grave = outcome.findings().stream()
                .filter(finding -> finding.severity().meansNever() || finding.severity() == Severity.STALL)
                .toList();
        if (grave.isEmpty()) {
            return Optional.empty();
        }
        Code code = outcome.code()
                .filter(leading -> grave.stream().anyMatch(finding -> finding.code() == leading))
                .orElse(grave.get(0).code());
        String prefix = review.metadata().get("generateName").text();
        ObjectRef own = ObjectRef.to(review.object());
        return Optional.of(new Refusal(
                review.namespace(),
                new ObjectRef(
                        name(own.apiVersion()),
                        name(own.kind()),
                        name(prefix.isEmpty() ? own.name() : prefix),
                        prefix.isEmpty() ? name(own.uid()) : ""),
                ObjectRef.ownerOf(review.object()),
                prefix.isEmpty() && (outcome.verdict() != Verdict.DENY || !review.isCreation()),
                name(review.user()),
                code,
                outcome.verdict(),
                outcome.refusable() || grave.stream().anyMatch(finding -> finding.severity() == Severity.REFUSAL),
                outcome.message()));
    }

    private static String name(String text) {
        return Text.line(text, Syntax.LONGEST_NAME);
    }
}
