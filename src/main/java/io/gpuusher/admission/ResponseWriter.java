package io.gpuusher.admission;

import io.gpuusher.admission.json.Review;
import io.gpuusher.admission.json.ReviewReader;
import io.gpuusher.decision.message.Code;
import io.gpuusher.input.Json;
import java.util.Optional;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.util.ByteArrayBuilder;
import tools.jackson.databind.node.ObjectNode;

/** Writes an outcome as an AdmissionReview. */
public final class ResponseWriter {
    private ResponseWriter() {}

    public static byte[] write(Review review, Outcome outcome) {
        ByteArrayBuilder bytes = new ByteArrayBuilder(1024);
        try (JsonGenerator json = Json.MAPPER.createGenerator(bytes)) {
            json.writeStartObject()
                    .writeStringProperty("apiVersion", ReviewReader.API_VERSION)
                    .writeStringProperty("kind", "AdmissionReview")
                    .writeObjectPropertyStart("response")
                    .writeStringProperty("uid", review.uid())
                    .writeBooleanProperty("allowed", outcome.verdict() != Verdict.DENY);
            if (outcome.verdict() == Verdict.DENY) {
                status(json, outcome);
            }
            if (!outcome.patch().isEmpty()) {
                json.writeStringProperty("patchType", "JSONPatch")
                        .writeBinaryProperty("patch", Json.MAPPER.writeValueAsBytes(outcome.patch()));
            }
            if (!outcome.warnings().isEmpty()) {
                json.writeArrayPropertyStart("warnings");
                outcome.warnings().forEach(warning -> json.writeString(warning.line()));
                json.writeEndArray();
            }
            if (outcome.isOfInterest()) {
                auditAnnotations(json, outcome);
            }
            json.writeEndObject().writeEndObject();
        }
        return bytes.toByteArray();
    }

    /** An answer that has no say in the matter. */
    public static byte[] allow(Review review) {
        ObjectNode answer =
                Json.object().put("apiVersion", ReviewReader.API_VERSION).put("kind", "AdmissionReview");
        answer.putObject("response").put("uid", review.uid()).put("allowed", true);
        return Json.MAPPER.writeValueAsBytes(answer);
    }

    /** The API server puts the webhook's name in front of these keys. */
    private static void auditAnnotations(JsonGenerator json, Outcome outcome) {
        json.writeObjectPropertyStart("auditAnnotations")
                .writeStringProperty("verdict", outcome.verdict().label())
                .writeStringProperty("mode", outcome.mode().label());
        if (outcome.code().isPresent()) {
            json.writeStringProperty("code", outcome.codeLabel()).writeStringProperty("message", outcome.message());
        }
        if (!outcome.placed().isEmpty()) {
            json.writeStringProperty("placed", outcome.placed());
        }
        json.writeEndObject();
    }

    /** Kubernetes' clients send a request again by themselves if it gets a 429 with a delay. */
    private static void status(JsonGenerator json, Outcome outcome) {
        boolean retry = outcome.code().equals(Optional.of(Code.RETRY));
        json.writeObjectPropertyStart("status")
                .writeNumberProperty("code", retry ? 429 : 400)
                .writeStringProperty("reason", retry ? "TooManyRequests" : "BadRequest")
                .writeStringProperty("message", outcome.message());
        if (retry) {
            json.writeObjectPropertyStart("details")
                    .writeNumberProperty("retryAfterSeconds", 2)
                    .writeEndObject();
        }
        json.writeEndObject();
    }
}
