package io.gpuusher.support;

import io.gpuusher.input.Json;
import io.gpuusher.input.TextFile;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The acceptance cases under {@code resources/cases}. */
public final class Cases {
    private Cases() {}

    public static final List<String> FILES = List.of(
            "core",
            "doubt",
            "workloads",
            "sources",
            "edges",
            "pools",
            "harm",
            "siblings",
            "policy",
            "sharing",
            "jobs",
            "more-jobs",
            "lasting",
            "guarded",
            "held",
            "platforms",
            "queues");

    public static Stream<JsonNode> all() {
        return FILES.stream().flatMap(Cases::in);
    }

    public static Stream<JsonNode> in(String file) {
        return Yaml.parse(TextFile.resource("cases/" + file + ".yaml")).valueStream();
    }

    /** The objects of the case's cluster, and then its own. */
    public static List<JsonNode> objects(JsonNode given) {
        JsonNode cluster = Yaml.parse(
                TextFile.resource("cases/clusters/" + given.path("cluster").asString("gke") + ".yaml"));
        return Stream.of(cluster.path("items"), given.path("objects"))
                .flatMap(JsonNode::valueStream)
                .toList();
    }

    /** The pod or workload that the case submits. */
    public static JsonNode subject(JsonNode given) {
        if (given.has("manifest")) {
            return given.path("manifest");
        }
        ObjectNode pod = Yaml.pod("", "");
        pod.withObject("/spec/containers/0/resources")
                .set("limits", given.has("limits") ? given.path("limits") : Json.object());
        Stream.of("metadata", "spec")
                .forEach(part -> given.path(part)
                        .properties()
                        .forEach(field -> pod.withObjectProperty(part).set(field.getKey(), field.getValue())));
        if (!given.has("wrap")) {
            return pod;
        }
        ObjectNode holder = (ObjectNode) given.path("wrap").deepCopy();
        holder.withObjectProperty("metadata").put("name", "case");
        holder.withObject("/" + given.at("/wrap/at").asString("spec.template").replace('.', '/'))
                .setAll(pod.retain("metadata", "spec"));
        return holder.without("at");
    }
}
