package io.gpuusher.support;

import io.gpuusher.input.TextFile;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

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
            "more-jobs");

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
}
