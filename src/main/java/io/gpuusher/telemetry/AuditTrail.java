package io.gpuusher.telemetry;

import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.Verdict;
import io.gpuusher.admission.json.Review;
import io.gpuusher.decision.message.Code;
import java.util.Optional;

/** Records each decision once, though a pod passes both webhooks. */
public record AuditTrail(DecisionLog log, Metrics metrics, Optional<Events> events) {
    public void mutated(Review review, Outcome outcome) {
        if (!outcome.patch().isEmpty()) {
            metrics.patched();
        }
        // A pod with an invalid name never reaches /validate.
        if (outcome.code().equals(Optional.of(Code.UNKNOWN_RESOURCE))) {
            decided(review, outcome);
        }
    }

    public void decided(Review review, Outcome outcome) {
        if (outcome.isOfInterest()) {
            metrics.decided(outcome);
            log.record(review, outcome);
            if (outcome.verdict() == Verdict.DENY && !review.dryRun()) {
                events.ifPresent(sink -> sink.denied(review, outcome));
            }
        }
    }
}
