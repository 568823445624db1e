package io.gpuusher.telemetry;

import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.json.Review;
import io.gpuusher.decision.message.Code;
import io.gpuusher.history.Backlog;
import io.gpuusher.history.Refusal;
import java.util.Optional;

/**
 * Records each decision once, though a pod passes several of our entries. Every call reaches the log and the metrics. Only those that are known to
 * come from the API server reach the history and the Events.
 */
public record AuditTrail(DecisionLog log, Metrics metrics, Backlog history, Optional<Events> events, RecordPath path) {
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
            if (path.trustsEveryCall()) {
                keep(review, outcome);
            }
        }
    }

    /** For a call that came through the API server. */
    public void keep(Review review, Outcome outcome) {
        Refusal.of(review, outcome).ifPresent(refusal -> {
            history.add(refusal);
            events.filter(unused -> refusal.refusable()).ifPresent(sink -> sink.add(refusal));
        });
    }
}
