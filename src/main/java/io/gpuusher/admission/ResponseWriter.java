package io.gpuusher.admission;

import io.gpuusher.admission.json.Review;
import io.gpuusher.admission.json.ReviewReader;
import io.gpuusher.input.Json;
import tools.jackson.databind.node.ObjectNode;

/** Writes an outcome as an AdmissionReview. */
public final class ResponseWriter {
    private ResponseWriter() {}

    public static byte[] write(Review review, Outcome outcome) {
        ObjectNode envelope =
                Json.object().put("apiVersion", ReviewReader.API_VERSION).put("kind", "AdmissionReview");
        ObjectNode response = envelope.putObject("response")
                .put("uid", review.uid())
                .put("allowed", outcome.verdict() != Verdict.DENY);
        if (outcome.verdict() == Verdict.DENY) {
            response.putObject("status")
                    .put("code", 400)
                    .put("reason", "BadRequest")
                    .put("message", outcome.message());
        }
        if (!outcome.patch().isEmpty()) {
            response.put("patchType", "JSONPatch").put("patch", Json.MAPPER.writeValueAsBytes(outcome.patch()));
        }
        outcome.warnings()
                .forEach(warning -> response.withArrayProperty("warnings").add(warning.line()));
        if (outcome.isOfInterest()) {
            // The API server puts the webhook's name in front of these keys.
            ObjectNode audit = response.putObject("auditAnnotations")
                    .put("verdict", outcome.verdict().label())
                    .put("mode", outcome.mode().label());
            outcome.code().ifPresent(code -> audit.put("code", code.name()).put("message", outcome.message()));
            if (!outcome.placed().isEmpty()) {
                audit.put("placed", outcome.placed());
            }
        }
        return Json.MAPPER.writeValueAsBytes(envelope);
    }
}
