package io.gpuusher.diagnosis;

import io.fabric8.zjsonpatch.JsonPatch;
import io.gpuusher.admission.json.Review;
import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Field;
import io.gpuusher.model.PatchRecord;
import io.gpuusher.model.Pod;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** An object as its author would apply it, with one of its pod specs. */
record Manifest(Review review, String template) {
    private static final List<String> ADDED_BY_THE_API_SERVER =
            List.of("node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable");

    /** A stored pod without what we, the API server and its controller have added. */
    static Manifest of(Review stored, PatchRecord ours) {
        ObjectNode pod = ((ObjectNode) stored.object().node()).deepCopy().without("status");
        ObjectNode metadata = pod.withObjectProperty("metadata").retain("name", "namespace", "labels", "annotations");
        ObjectNode spec = pod.withObjectProperty("spec");
        metadata.withObjectProperty("annotations").remove(List.of(Pod.PATCH, Pod.PLACED));
        spec.withObjectProperty("nodeSelector").remove(ours.nodeSelector().keySet());
        spec.withArrayProperty("tolerations")
                .removeIf(each -> ours.tolerations()
                                .contains(ApiTypes.toleration(Field.root(each)).toString())
                        || (each.has("tolerationSeconds")
                                && ADDED_BY_THE_API_SERVER.contains(
                                        each.path("key").asString(""))));
        if (spec.at("/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms")
                        instanceof ArrayNode terms
                && !ours.affinityKeys().isEmpty()) {
            Set<JsonNode> own = new LinkedHashSet<>();
            for (JsonNode term : terms) {
                ((ObjectNode) term)
                        .withArrayProperty("matchExpressions")
                        .removeIf(each ->
                                ours.affinityKeys().contains(each.path("key").asString("")));
                own.add(term);
            }
            terms.removeAll().addAll(own);
        }
        Stream.of("affinity", "nodeSelector", "tolerations")
                .filter(field -> isEmptied(spec.path(field)))
                .forEach(spec::remove);
        if (metadata.path("annotations").isEmpty()) {
            metadata.remove("annotations");
        }
        return new Manifest(Review.creating(Field.root(pod), stored.namespace()), "spec");
    }

    /** Removes what is left empty, from the bottom up, and says whether that was all. An empty label selector means something, and stays. */
    private static boolean isEmptied(JsonNode node) {
        if (node instanceof ObjectNode object) {
            object.properties().removeIf(field -> !field.getKey().startsWith("pod") && isEmptied(field.getValue()));
        } else if (node instanceof ArrayNode array) {
            array.removeIf(Manifest::isEmptied);
        }
        return node.isContainer() && node.isEmpty();
    }

    Manifest patched(ArrayNode patch) {
        return new Manifest(
                Review.creating(
                        Field.root(JsonPatch.apply(patch, review.object().node())), review.namespace()),
                template);
    }
}
