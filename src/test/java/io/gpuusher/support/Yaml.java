package io.gpuusher.support;

import io.gpuusher.input.Json;
import java.util.stream.IntStream;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** YAML as typed JSON, read by a loader that is not the product's. */
public final class Yaml {
    private Yaml() {}

    public static JsonNode parse(String text) {
        return Json.MAPPER.valueToTree(new Load(
                        LoadSettings.builder().setMaxAliasesForCollections(1000).build())
                .loadFromString(text));
    }

    public static ObjectNode object(String text) {
        return (ObjectNode) parse(text);
    }

    /** A pod whose one container has these limits, and whose spec has these further fields. */
    public static ObjectNode pod(String limits, String spec) {
        return object(
                "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: main, image: app, resources: {limits: {%s}}}], %s}}"
                        .formatted(limits, spec));
    }

    public static ObjectNode gpuNode(String name, String pool, String zone) {
        return object("""
        {apiVersion: v1, kind: Node, metadata: {name: %s, labels: {kubernetes.io/hostname: %s, gpu-usher/pool: %s, topology.kubernetes.io/zone: %s}},
         spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}, status: {allocatable: {cpu: '8', memory: 32Gi, pods: '110', nvidia.com/gpu: '2'}}}""".formatted(name, name, pool, zone));
    }

    /** Whether the second has all that the first has, in the same places. */
    public static boolean isWithin(JsonNode before, JsonNode after) {
        if (before.isArray()) {
            return IntStream.range(0, before.size()).allMatch(at -> isWithin(before.get(at), after.path(at)));
        }
        return before.isObject()
                ? before.properties().stream().allMatch(field -> isWithin(field.getValue(), after.path(field.getKey())))
                : before.equals(after);
    }

    /** A Deployment of one such pod. */
    public static ObjectNode deployment(JsonNode pod) {
        ObjectNode deployment = object(
                "{apiVersion: apps/v1, kind: Deployment, metadata: {name: d}, spec: {strategy: {type: Recreate}}}");
        deployment.withObject("/spec/template").setAll(((ObjectNode) pod.deepCopy()).retain("metadata", "spec"));
        return deployment;
    }
}
