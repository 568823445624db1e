package io.gpuusher.report.check;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.json.Review;
import tools.jackson.databind.JsonNode;

/** The verdict on one object of a manifest. */
record Result(
        String file,
        int line,
        String kind,
        String namespace,
        String name,
        String verdict,
        String code,
        String message,
        JsonNode patch,
        JsonNode fix,
        @JsonIgnore Outcome outcome) {
    static Result of(String file, Review review, Outcome outcome) {
        return new Result(
                file,
                review.object().line(),
                review.kind(),
                review.namespace(),
                review.name(),
                outcome.verdict().label(),
                outcome.codeLabel(),
                outcome.message(),
                outcome.patch(),
                outcome.fix().get(),
                outcome);
    }
}
