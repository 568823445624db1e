package io.gpuusher.admission;

import io.gpuusher.input.Json;
import java.util.Base64;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.util.ByteArrayBuilder;

/** Writes an outcome as an AdmissionReview. */
public final class ResponseWriter {
    private ResponseWriter() {}

    public static byte[] write(Review review, Outcome outcome) {
        ByteArrayBuilder bytes = new ByteArrayBuilder();
        try (JsonGenerator json = Json.MAPPER.tokenStreamFactory().createGenerator(ObjectWriteContext.empty(), bytes)) {
            json.writeStartObject()
                    .writeStringProperty("apiVersion", ReviewReader.API_VERSION)
                    .writeStringProperty("kind", "AdmissionReview")
                    .writeObjectPropertyStart("response")
                    .writeStringProperty("uid", review.uid());
            verdict(outcome, json);
            if (outcome.isOfInterest()) {
                auditAnnotations(outcome, json);
            }
            json.writeEndObject().writeEndObject();
        }
        return bytes.toByteArray();
    }

    private static void verdict(Outcome outcome, JsonGenerator json) {
        json.writeBooleanProperty("allowed", outcome.verdict() != Verdict.DENY);
        if (outcome.verdict() == Verdict.DENY) {
            json.writeObjectPropertyStart("status")
                    .writeNumberProperty("code", 400)
                    .writeStringProperty("reason", "BadRequest")
                    .writeStringProperty("message", outcome.message())
                    .writeEndObject();
        }
        if (!outcome.patch().isEmpty()) {
            // Base64 has nothing to escape.
            byte[] patch = Base64.getEncoder().encode(Json.MAPPER.writeValueAsBytes(outcome.patch()));
            json.writeStringProperty("patchType", "JSONPatch")
                    .writeName("patch")
                    .writeRawUTF8String(patch, 0, patch.length);
        }
        if (!outcome.warnings().isEmpty()) {
            json.writeArrayPropertyStart("warnings");
            outcome.warnings().forEach(warning -> json.writeString(warning.line()));
            json.writeEndArray();
        }
    }

    /** The API server puts the webhook's name in front of these keys. */
    private static void auditAnnotations(Outcome outcome, JsonGenerator json) {
        json.writeObjectPropertyStart("auditAnnotations")
                .writeStringProperty("verdict", outcome.verdict().label())
                .writeStringProperty("mode", outcome.mode().label());
        outcome.code()
                .ifPresent(code -> json.writeStringProperty("code", code.name())
                        .writeStringProperty("message", outcome.message()));
        if (!outcome.placed().isEmpty()) {
            json.writeStringProperty("placed", outcome.placed());
        }
        json.writeEndObject();
    }
}
