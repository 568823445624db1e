package io.gpuusher.report.check;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.json.Review;
import tools.jackson.databind.JsonNode;

/**
 * The verdict on one object of a manifest.
 *
 * @param source the Helm template that it was rendered from; empty if it does not say
 */
record Result(
        String file,
        int line,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) String source,
        String kind,
        String namespace,
        String name,
        String verdict,
        String code,
        String message,
        JsonNode patch,
        JsonNode fix,
        @JsonIgnore Outcome outcome) {
    static Result of(String file, String source, Review review, Outcome outcome) {
        return new Result(
                file,
                review.object().line(),
                source,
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
