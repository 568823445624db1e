package io.gpuusher.usage;

import io.gpuusher.input.Field;
import io.gpuusher.input.Json;
import io.gpuusher.input.Times;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A pod that has not finished: its place, its size and its state, and no more.
 *
 * @param node where it is bound; empty if nowhere yet
 * @param device whether it asks for any device
 * @param unstarted the fields by which it can be judged, if it asks for a device and has not started
 */
public record LivePod(
        String namespace,
        String name,
        Map<String, String> labels,
        Optional<ObjectRef> owner,
        String node,
        String scheduler,
        boolean deleting,
        Map<String, Long> amounts,
        boolean device,
        PodRelations relations,
        Optional<JsonNode> unstarted) {
    public ObjectRef ref() {
        return new ObjectRef(
                "v1",
                "Pod",
                name,
                unstarted.map(pod -> pod.at("/metadata/uid").asString("")).orElse(""));
    }

    /** The object of one that has not started. */
    public Field object() {
        return Field.root(Json.object()
                .setAll((ObjectNode) unstarted.orElseThrow())
                .put("apiVersion", "v1")
                .put("kind", "Pod"));
    }

    /** Whether it asks for a device, has not started, and is still meant to. */
    public boolean isWaiting() {
        return unstarted.isPresent() && !deleting;
    }

    /** When it was made, if it has not started. */
    public Optional<Instant> created() {
        return unstarted.flatMap(
                pod -> Times.parse(pod.at("/metadata/creationTimestamp").asString("")));
    }
}
