package io.gpuusher.admission.json;

import io.gpuusher.config.Config;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import io.gpuusher.input.Projection;
import java.nio.ByteBuffer;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads a review in one pass, building only the {@link JudgedFields}. Everything else is skipped. */
public final class ReviewReader {
    public static final String API_VERSION = "admission.k8s.io/v1";
    private static final Projection USER = Projection.of("username");

    private final JsonParser parser;
    private final JudgedFields fields;
    private Optional<InputException> unread = Optional.empty();

    private ReviewReader(JsonParser parser, JudgedFields fields) {
        this.parser = parser;
        this.fields = fields;
    }

    /** Throws an {@link InputException} with a one-line cause if the body is no well-formed review. */
    public static Review read(ByteBuffer body, Config config) {
        try (JsonParser parser = Json.STREAMS.createParser(
                ObjectReadContext.empty(), body.array(), body.arrayOffset() + body.position(), body.remaining())) {
            return new ReviewReader(parser, JudgedFields.under(config)).review();
        } catch (JacksonException e) {
            throw Json.explain(e);
        }
    }

    private Review review() {
        JsonToken first = parser.nextToken();
        if (first != JsonToken.START_OBJECT) {
            throw new InputException(first == null ? "the body is empty" : "the body is not a JSON object");
        }
        ObjectNode envelope = Json.object();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            JsonToken token = parser.nextToken();
            switch (name) {
                case "apiVersion", "kind" -> envelope.set(name, Projection.EVERYTHING.read(parser));
                case "request" ->
                    envelope.set(
                            name, token == JsonToken.START_OBJECT ? request() : Projection.EVERYTHING.read(parser));
                default -> parser.skipChildren();
            }
        }
        if (parser.nextToken() != null) {
            throw new InputException("the body goes on after the review");
        }
        return review(Field.root(envelope));
    }

    private JsonNode request() {
        ObjectNode request = Json.object();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            parser.nextToken();
            switch (name) {
                case "uid", "kind", "operation", "subResource", "namespace", "dryRun" ->
                    request.set(name, Projection.EVERYTHING.read(parser));
                case "userInfo" -> request.set(name, USER.read(parser));
                case "object", "oldObject" -> request.set(name, object(request.path("kind")));
                default -> parser.skipChildren();
            }
        }
        return request;
    }

    /** The API server sends the kind first. From anyone else we keep the whole spec, which is only slower. */
    private JsonNode object(JsonNode kind) {
        Projection.Kept kept = fields.of(
                        kind.path("group").asString("?"), kind.path("kind").asString(""))
                .readWithinLimits(parser);
        unread = unread.or(kept::fault);
        return kept.node();
    }

    private Review review(Field envelope) {
        if (!envelope.get("apiVersion").text().equals(API_VERSION)
                || !envelope.get("kind").text().equals("AdmissionReview")) {
            throw new InputException("expected an AdmissionReview of " + API_VERSION);
        }
        Field request = required(envelope.get("request"));
        String uid = required(request.get("uid")).text();
        String operation = required(request.get("operation")).text();
        Field given = operation.equals("CREATE") || operation.equals("UPDATE")
                ? required(request.get("object"))
                : request.get("object");
        Field object = typed(given, request.get("kind"));
        return new Review(
                uid,
                operation,
                request.get("subResource").text(),
                request.get("namespace")
                        .text(object.get("metadata", "namespace").text("default")),
                request.get("userInfo", "username").text(),
                request.get("dryRun").flag(),
                object,
                typed(request.get("oldObject"), request.get("kind")),
                unread);
    }

    /** The object as a document of its own, so that paths start at its root, and with the request's type if it states none. */
    private static Field typed(Field object, Field kind) {
        if (!object.get("kind").isPresent() && object.node() instanceof ObjectNode node) {
            String group = kind.get("group").text();
            node.put("kind", kind.get("kind").text())
                    .put(
                            "apiVersion",
                            (group.isEmpty() ? "" : group + "/")
                                    + kind.get("version").text());
        }
        return Field.root(object.node());
    }

    private static Field required(Field field) {
        if (!field.isPresent() || field.node().asString("?").isEmpty()) {
            throw field.fault("is missing");
        }
        return field;
    }
}
