package io.gpuusher.config;

import io.gpuusher.input.Json;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts several files together as Helm does, and finds the configuration inside chart values. */
final class ConfigLayers {
    private static final String CHART = "gpu-usher";
    private static final String CONFIG = "config";

    /** The chart's top-level values. */
    static final Set<String> CHART_VALUES = Set.of(
            CONFIG,
            "image",
            "configCheck",
            "webhook",
            "certificates",
            "replicas",
            "port",
            "healthPort",
            "hostNetwork",
            "monitor",
            "networkPolicy",
            "readers",
            "resources",
            "jvmOptions",
            "podDisruptionBudget",
            "priorityClassName",
            "nodeSelector",
            "tolerations",
            "affinity",
            "podAnnotations",
            "podLabels",
            "podSecurityContext",
            "metrics",
            "test",
            "global",
            "enabled");

    private ConfigLayers() {}

    /** The document itself; or, of the chart's values or a parent chart's, what is under {@code config}. */
    static JsonNode configuration(JsonNode document) {
        if (document.has(CHART)) {
            return document.path(CHART).path(CONFIG);
        }
        // Both have a key "resources", with different keys below it.
        boolean podResources = document.path("resources").has("limits")
                || document.path("resources").has("requests");
        boolean values = document.has(CONFIG)
                || (!document.isEmpty()
                        && document.isObject()
                        && CHART_VALUES.containsAll(document.propertyNames())
                        && (podResources || !document.has("resources")));
        return values ? document.path(CONFIG) : document;
    }

    /** Mappings are merged, anything else is replaced, and null removes a key. */
    static JsonNode merged(JsonNode earlier, JsonNode later) {
        if (!(earlier instanceof ObjectNode first && later instanceof ObjectNode second)) {
            return later.isMissingNode() ? earlier : later;
        }
        ObjectNode both = Json.object().setAll(first);
        second.properties()
                .forEach(member -> both.set(member.getKey(), merged(first.path(member.getKey()), member.getValue())));
        return both.remove(second.propertyNames().stream()
                .filter(key -> second.path(key).isNull())
                .toList());
    }
}
