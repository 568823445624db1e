package io.gpuusher.admission.json;

import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import io.gpuusher.input.Limits;
import io.gpuusher.input.Projection;
import java.nio.ByteBuffer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads a review in one pass, building only the fields that bear on placement. Everything else is skipped: a pod's env too, unless a guard needs it. */
public final class ReviewReader {
    public static final String API_VERSION = "admission.k8s.io/v1";

    /** With the labels to keep. */
    private static final String METADATA_WITH =
            "metadata(name generateName namespace deletionTimestamp managedFields(manager) ownerReferences %s "
                    + "annotations(gpu* kubernetes.io/config.mirror kueue.x-k8s.io/job-min-parallelism))";

    private static final String METADATA =
            METADATA_WITH.formatted("labels(" + WorkloadReader.QUEUE_LABEL + " gpu-usher/*)");
    private static final String POD_SPEC =
            "containers(resources) initContainers(resources restartPolicy) resources overhead nodeSelector nodeName schedulerName runtimeClassName "
                    + "affinity(nodeAffinity podAffinity(" + PodReader.PREFERRED_AFFINITY + "(weight)) podAntiAffinity("
                    + PodReader.PREFERRED_AFFINITY + "(weight))) tolerations schedulingGates resourceClaims managedBy "
                    + "volumes(name persistentVolumeClaim ephemeral(volumeClaimTemplate(spec(storageClassName) metadata(annotations("
                    + ApiTypes.BETA_STORAGE_CLASS + ")))))";
    private static final String TEMPLATE = "template(" + METADATA_WITH.formatted("labels") + " spec(" + POD_SPEC
            + " priorityClassName topologySpreadConstraints affinity(podAntiAffinity(" + PodReader.REQUIRED_AFFINITY
            + "))))";

    private static final String JOB = "suspend managedBy parallelism completions completionMode scheduling " + TEMPLATE;

    /** What we read of a pod or a built-in workload. */
    private static final String BUILT_IN_FIELDS = "apiVersion kind " + METADATA + " spec(" + POD_SPEC
            + " replicas strategy volumeClaimTemplates(metadata(name)) " + JOB + " jobTemplate(" + METADATA + " spec("
            + JOB + ")))";

    private static final String ENV = "containers(env) initContainers(env) ephemeralContainers(env)";

    /** The same with the containers' env, for the guard that reads it. */
    private static final String GUARDED_FIELDS = BUILT_IN_FIELDS + " spec(" + ENV + " template(spec(" + ENV
            + ")) jobTemplate(spec(template(spec(" + ENV + ")))))";

    private static final String CUSTOM_FIELDS = "apiVersion kind spec " + METADATA;

    private static final Projection BUILT_IN = Projection.of(BUILT_IN_FIELDS);
    private static final Projection GUARDED = Projection.of(GUARDED_FIELDS);
    private static final Projection CUSTOM = Projection.of(CUSTOM_FIELDS);
    private static final Projection NAME = Projection.of("apiVersion kind metadata(name generateName namespace)");
    private static final Projection USER = Projection.of("username");

    private static final JsonFactory SHORT_NAMES = Json.factory(512);

    /** Slower, but it remembers no names, or senders could fill our memory with them. */
    private static final JsonFactory LONG_NAMES = Json.factory(Limits.TEXT_CHARS)
            .rebuild()
            .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
            .build();

    /** As deep as the API server itself reads, with room for the review around the object. */
    private static final JsonFactory ANY_DEPTH = LONG_NAMES
            .rebuild()
            .streamReadConstraints(LONG_NAMES
                    .streamReadConstraints()
                    .rebuild()
                    .maxNestingDepth(10_010)
                    .build())
            .build();

    private ReviewReader() {}

    /** All that a judgement may read of an object of this API group, as a projection. */
    public static String fieldsOf(String group) {
        return Review.BUILT_IN_GROUPS.contains(group) ? GUARDED_FIELDS : CUSTOM_FIELDS;
    }

    /** Throws an {@link InputException} with a one-line cause if the body is no well-formed review. */
    public static Review read(ByteBuffer body, boolean withEnv) {
        Projection builtIn = withEnv ? GUARDED : BUILT_IN;
        try {
            try {
                return read(SHORT_NAMES, body, builtIn);
            } catch (StreamConstraintsException e) {
                return read(LONG_NAMES, body, builtIn);
            }
        } catch (JacksonException e) {
            throw Json.explain(e);
        }
    }

    /** The request alone, for an object that could not be read. Throws the fault if the review around it is malformed too. */
    public static Review withoutObject(ByteBuffer body, InputException fault) {
        try {
            return read(ANY_DEPTH, body, NAME).unreadFor(fault);
        } catch (JacksonException | InputException malformed) {
            throw fault;
        }
    }

    private static Review read(JsonFactory factory, ByteBuffer body, Projection builtIn) {
        try (JsonParser parser = factory.createParser(
                ObjectReadContext.empty(), body.array(), body.arrayOffset() + body.position(), body.remaining())) {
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
                                name,
                                token == JsonToken.START_OBJECT
                                        ? request(parser, builtIn)
                                        : Projection.EVERYTHING.read(parser));
                    default -> parser.skipChildren();
                }
            }
            if (parser.nextToken() != null) {
                throw new InputException("the body goes on after the review");
            }
            return review(Field.root(envelope));
        }
    }

    private static JsonNode request(JsonParser parser, Projection builtIn) {
        ObjectNode request = Json.object();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            parser.nextToken();
            switch (name) {
                case "uid", "kind", "operation", "subResource", "namespace", "dryRun" ->
                    request.set(name, Projection.EVERYTHING.read(parser));
                case "userInfo" -> request.set(name, USER.read(parser));
                // The API server sends the kind first. From anyone else we keep the whole spec, which is only slower.
                case "object", "oldObject" ->
                    request.set(
                            name,
                            (Review.BUILT_IN_GROUPS.contains(request.path("kind")
                                                    .path("group")
                                                    .asString("?"))
                                            ? builtIn
                                            : CUSTOM)
                                    .read(parser));
                default -> parser.skipChildren();
            }
        }
        return request;
    }

    private static Review review(Field envelope) {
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
                typed(request.get("oldObject"), request.get("kind")));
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
