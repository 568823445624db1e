package io.gpuusher.support;

import io.gpuusher.input.Json;
import java.util.List;
import java.util.Random;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Random nodes whose GPUs a DRA driver publishes, and random claims for them. */
public final class DeviceWorld {
    private record Card(String model, int gib, String capability) {}

    private static final List<Card> CARDS = List.of(
            new Card("Tesla T4", 16, "7.5.0"),
            new Card("NVIDIA L4", 24, "8.9.0"),
            new Card("NVIDIA A100-SXM4-40GB", 40, "8.0.0"),
            new Card("NVIDIA H100 80GB HBM3", 80, "9.0.0"));
    private static final String ATTRIBUTES = "device.attributes['gpu.nvidia.com']";

    public static final JsonNode CLASS = Yaml.parse("""
    {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu.nvidia.com},
     spec: {selectors: [{cel: {expression: "device.driver == 'gpu.nvidia.com'"}}]}}""");

    private final Random random;

    public DeviceWorld(long seed) {
        random = new Random(seed);
    }

    public static JsonNode node(String name, String zone) {
        return Yaml.parse("""
    {apiVersion: v1, kind: Node, metadata: {name: %s, labels: {topology.kubernetes.io/zone: %s}},
     spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}, status: {allocatable: {cpu: '8', pods: '110'}}}""".formatted(name, zone));
    }

    /** Half of the nodes have two models. */
    public JsonNode slice(String node) {
        List<Card> models = List.of(pick(CARDS), pick(CARDS)).subList(0, 1 + random.nextInt(2));
        ObjectNode slice = Yaml.object("""
    {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: %s},
     spec: {driver: gpu.nvidia.com, nodeName: %s, pool: {name: %s, generation: 1, resourceSliceCount: 1}}}""".formatted(node, node, node));
        for (int at = pick(List.of(1, 2, 4, 4, 8)); at > 0; at--) {
            Card card = pick(models);
            slice.withArray("/spec/devices").add(Yaml.parse("""
    {name: gpu-%d, capacity: {memory: {value: %dGi}}, attributes: {uuid: {string: %s-%d}, productName: {string: %s},
     cudaComputeCapability: {version: %s}, resource.kubernetes.io/pcieRoot: {string: pci%d}, %s}}""".formatted(
                            at,
                            card.gib,
                            node,
                            at,
                            card.model,
                            card.capability,
                            at / 3,
                            card.gib >= 40 ? "nvlink: {bool: true}" : "")));
        }
        return slice;
    }

    public JsonNode claim(String name) {
        ObjectNode claim = Yaml.object(
                "{apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: %s}}".formatted(name));
        for (int at = pick(List.of(1, 1, 2, 3)); at > 0; at--) {
            ObjectNode request =
                    claim.withArray("/spec/devices/requests").addObject().put("name", "r" + at);
            if (random.nextInt(4) == 0) {
                request.putArray("firstAvailable")
                        .add(option(false).put("name", "a"))
                        .add(option(false).put("name", "b"));
            } else {
                request.set("exactly", option(random.nextInt(6) == 0));
            }
        }
        if (random.nextInt(3) == 0) {
            claim.withArray("/spec/devices/constraints")
                    .addObject()
                    .put(
                            "matchAttribute",
                            pick(List.of(
                                    "gpu.nvidia.com/productName",
                                    "gpu.nvidia.com/nvlink",
                                    "resource.kubernetes.io/pcieRoot")));
        }
        return claim;
    }

    private ObjectNode option(boolean all) {
        ObjectNode option = Json.object().put("deviceClassName", "gpu.nvidia.com");
        if (all) {
            option.put("allocationMode", "All");
        } else {
            option.put("count", pick(List.of(1, 1, 1, 2, 2, 3, 4, 8)));
        }
        for (int left = pick(List.of(0, 1, 1, 2)); left > 0; left--) {
            option.withArrayProperty("selectors").addObject().putObject("cel").put("expression", selector());
        }
        return option;
    }

    private String selector() {
        Card card = pick(CARDS);
        return pick(List.of(
                ATTRIBUTES + ".productName == '" + card.model + "'",
                "!" + ATTRIBUTES + ".productName.contains('" + card.model.split("[ -]", -1)[1] + "')",
                ATTRIBUTES + ".productName.lowerAscii().matches('^.*[ah]100.*$')",
                "device.capacity['gpu.nvidia.com'].memory.compareTo(quantity('" + card.gib + "Gi')) >= 0",
                "device.capacity['gpu.nvidia.com'].memory.isLessThan(quantity('" + 2 * card.gib + "G'))",
                "!" + ATTRIBUTES + ".cudaComputeCapability.isLessThan(semver('" + card.capability + "'))",
                "cel.bind(a, " + ATTRIBUTES + ", has(a.nvlink) && a.nvlink)",
                "!" + ATTRIBUTES + ".?nvlink.orValue(false)",
                "!" + ATTRIBUTES + ".uuid.endsWith('-1')"));
    }

    public ObjectNode pod(String name, List<String> claims) {
        ObjectNode pod = Yaml.pod(
                "",
                random.nextInt(4) == 0
                        ? "nodeSelector: {topology.kubernetes.io/zone: z" + random.nextInt(2) + "}"
                        : "");
        pod.withObject("/metadata").put("name", name);
        claims.forEach(claim -> pod.withArray("/spec/resourceClaims")
                .addObject()
                .put("name", claim)
                .put("resourceClaimName", claim));
        return pod;
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
