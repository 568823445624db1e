package io.gpuusher.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gpuusher.input.Json;
import java.util.UUID;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** DRA objects for NVIDIA's driver. */
public final class Devices {
    public static final JsonNode CLASS = Yaml.parse("""
        {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu.nvidia.com},
         spec: {selectors: [{cel: {expression: "device.driver == 'gpu.nvidia.com'"}}]}}""");

    /** The field of a pod's spec that uses {@link #template}. */
    public static final String CLAIMING = "resourceClaims: [{name: gpus, resourceClaimTemplateName: gpus}]";

    private Devices() {}

    public static ObjectNode node(String name) {
        return Yaml.object("{apiVersion: v1, kind: Node, metadata: {name: %s}, status: {allocatable: {cpu: '8'}}}"
                .formatted(name));
    }

    public static ObjectNode slice(String node, String model, int count) {
        ObjectNode slice = Yaml.object("""
            {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: %s},
             spec: {driver: gpu.nvidia.com, nodeName: %s, pool: {name: %s, generation: 1, resourceSliceCount: 1}}}""".formatted(node, node, node));

        IntStream.range(0, count)
                .forEach(at -> slice.withArray("/spec/devices").add(Json.MAPPER.readTree("""
            {"name": "gpu-%d", "capacity": {"memory": {"value": "40Gi"}}, "attributes": {"productName": {"string": "%s"},
             "uuid": {"string": "GPU-%s"}, "index": {"int": %d}, "type": {"string": "gpu"}, "architecture": {"string": "Ampere"},
             "driverVersion": {"version": "570.0.0"}, "cudaComputeCapability": {"version": "8.0.0"}}}""".formatted(
                                at, model, UUID.nameUUIDFromBytes((node + "/" + at).getBytes(UTF_8)), at))));
        return slice;
    }

    public static JsonNode template(String model, int count) {
        return Yaml.parse("""
            {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: gpus}, spec: {spec: {devices: {requests: [
             {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: %d,
              selectors: [{cel: {expression: "device.attributes['gpu.nvidia.com'].productName == '%s'"}}]}}]}}}}""".formatted(count, model));
    }
}
