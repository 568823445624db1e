package io.gpuusher.support;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A seeded cluster with a platform's own names for pools, groups and nodes, and random pods for it. */
public final class AutoscaledWorld {
    public enum Platform {
        GKE(
                "cloud.google.com/gke-nodepool",
                "us-central1-",
                List.of("a", "b", "c"),
                "nvidia.com/gpu=present",
                List.of(
                        "e2-standard-16 16 64 0 -",
                        "g2-standard-8 8 32 1 nvidia-l4",
                        "g2-standard-48 48 192 4 nvidia-l4",
                        "n1-standard-8 8 30 2 nvidia-tesla-t4",
                        "a2-highgpu-8g 96 680 8 nvidia-tesla-a100",
                        "a3-highgpu-8g 208 1872 8 nvidia-h100-80gb")),
        AKS(
                "kubernetes.azure.com/agentpool",
                "westus2-",
                List.of("1", "2", "3"),
                "sku=gpu",
                List.of(
                        "Standard_D16s_v5 16 64 0 -",
                        "Standard_NC4as_T4_v3 4 28 1 -",
                        "Standard_NC64as_T4_v3 64 440 4 -",
                        "Standard_NC48ads_A100_v4 48 440 2 -",
                        "Standard_ND96isr_H100_v5 96 1900 8 -")),
        EKS(
                "eks.amazonaws.com/nodegroup",
                "us-east-1",
                List.of("a", "b", "c"),
                "nvidia.com/gpu=true",
                List.of(
                        "m6i.4xlarge 16 64 0 -",
                        "g5.2xlarge 8 32 1 -",
                        "g5.12xlarge 48 192 4 -",
                        "g6e.12xlarge 48 384 4 -",
                        "p5.48xlarge 192 2048 8 -"));

        private final String poolLabel;
        private final String region;
        private final String zones;
        private final String taint;
        private final String machines;

        Platform(String poolLabel, String region, List<String> zones, String taint, List<String> machines) {
            this.poolLabel = poolLabel;
            this.region = region;
            this.zones = String.join("", zones);
            this.taint = taint;
            this.machines = String.join(",", machines);
        }

        List<String> zones() {
            return zones.chars().mapToObj(zone -> region + (char) zone).toList();
        }

        List<List<String>> machines() {
            return Stream.of(machines.split(","))
                    .map(machine -> List.of(machine.split(" ")))
                    .toList();
        }
    }

    private static final List<String> NAMES = List.of(
            "default-pool",
            "a100",
            "a100-80",
            "big-a100",
            "gpu",
            "training-gpu-pool-small",
            "training-gpu-pool-large",
            "inference",
            "batch-spot");

    private final Platform platform;
    private final Random random;
    private final String clusterName;
    private final List<String> pools = new ArrayList<>();
    private final Map<String, List<JsonNode>> groups = new LinkedHashMap<>();

    public AutoscaledWorld(Platform platform, long seed) {
        this.platform = platform;
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        clusterName = List.of("ml", "analytics-prod-europe-west", "prod-gpu").get((int) (seed % 3));
        NAMES.forEach(name -> addPool(platform == Platform.AKS ? name.replaceAll("-|ining-gpu-pool", "") : name));
    }

    private void addPool(String pool) {
        List<String> machine = pools.isEmpty() ? platform.machines().get(0) : pick(platform.machines());
        pools.add(pool);
        boolean gpus = !machine.get(3).equals("0");
        String taints = (gpus
                        ? "{key: %s, value: '%s', effect: NoSchedule},".formatted((Object[]) platform.taint.split("="))
                        : "")
                + (gpus && random.nextInt(4) == 0 ? "{key: dedicated, value: " + pool + ", effect: NoSchedule}" : "");
        String hash = "%08d".formatted(random.nextInt(100_000_000));
        for (String zone : platform.zones().stream()
                .filter(each ->
                        random.nextInt(3) > 0 || each.equals(platform.zones().get(pool.length() % 3)))
                .toList()) {
            String stem = "gke-" + cut(pool) + "-" + "%08x".formatted(random.nextInt());
            String group = switch (platform) {
                case GKE -> "https://compute.invalid/v1/projects/p/zones/" + zone + "/instanceGroups/" + stem + "-grp";
                case AKS -> "aks-" + pool + "-" + hash + "-vmss";
                case EKS -> "eks-" + pool + "-" + hash + "-11aa-22bb-33cc-44dd55ee66ff";
            };
            String name = switch (platform) {
                case GKE -> stem + "-x1y2";
                case AKS -> group + "00000" + zone.charAt(zone.length() - 1);
                case EKS -> "ip-10-0-" + pools.size() + "-" + platform.zones().indexOf(zone) + ".ec2.internal";
            };
            groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(Yaml.parse("""
    {apiVersion: v1, kind: Node, spec: {taints: [%s]},
     metadata: {name: %s, labels: {kubernetes.io/hostname: %s, kubernetes.io/os: linux, %s: %s, topology.kubernetes.io/zone: %s, node.kubernetes.io/instance-type: %s, %s}},
     status: {allocatable: {pods: '110', cpu: %dm, memory: %dMi, %s}}}""".formatted(
                            taints,
                            name,
                            name,
                            platform.poolLabel,
                            pool,
                            zone,
                            machine.get(0),
                            machine.get(4).equals("-") ? "" : "cloud.google.com/gke-accelerator: " + machine.get(4),
                            Integer.parseInt(machine.get(1)) * 995 - 60,
                            Integer.parseInt(machine.get(2)) * 950 - 1500,
                            gpus ? "nvidia.com/gpu: '" + machine.get(3) + "'" : "")));
        }
    }

    /** GKE cuts the two names to 32 characters together. */
    private String cut(String pool) {
        int forPool = Math.min(pool.length(), Math.max(16, 32 - clusterName.length()));
        return clusterName.substring(0, Math.min(clusterName.length(), 32 - forPool)) + "-"
                + pool.substring(0, forPool);
    }

    public List<JsonNode> nodes() {
        return groups.values().stream().flatMap(List::stream).toList();
    }

    /** All but the first node, and about one in six of the rest. */
    public List<JsonNode> toScaleDown() {
        return nodes().stream().skip(1).filter(node -> random.nextInt(6) > 0).toList();
    }

    public JsonNode status(List<JsonNode> gone) {
        ObjectNode map = Yaml.object("{apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-autoscaler-status}}");
        map.putObject("data")
                .put(
                        "status",
                        groups.entrySet().stream()
                                .map(group ->
                                        "- {name: '%s', health: {maxSize: 5, nodeCounts: {registered: {total: %d}}}}%n"
                                                .formatted(
                                                        group.getKey(),
                                                        group.getValue().stream()
                                                                .filter(node -> !gone.contains(node))
                                                                .count()))
                                .collect(Collectors.joining("", "autoscalerStatus: Running\nnodeGroups:\n", "")));
        return map;
    }

    /** It selects a zone only where groups give one. */
    public ObjectNode pod(String name) {
        ObjectNode pod = Yaml.pod(
                "%s: '%d', cpu: '%d', memory: %dGi"
                        .formatted(
                                random.nextInt(20) == 0 ? "amd.com/gpu" : "nvidia.com/gpu",
                                pick(List.of(1, 1, 1, 2, 4, 8, 16)),
                                pick(List.of(1, 2, 4, 32, 96)),
                                pick(List.of(4, 16, 28, 200))),
                "");
        pod.withObject("/metadata").put("name", name);
        ObjectNode selector = pod.withObject("/spec/nodeSelector");
        List<String> machine = pick(platform.machines());
        if (random.nextInt(3) == 0) {
            selector.put(platform.poolLabel, random.nextInt(8) == 0 ? "a1000" : pick(pools));
        }
        if (random.nextInt(4) == 0) {
            selector.put(
                    machine.get(4).equals("-")
                            ? "node.kubernetes.io/instance-type"
                            : "cloud.google.com/gke-accelerator",
                    machine.get(machine.get(4).equals("-") ? 0 : 4));
        }
        if (random.nextInt(3) == 0 && platform == Platform.GKE) {
            selector.put(
                    "topology.kubernetes.io/zone", random.nextInt(6) == 0 ? "us-central1-f" : pick(platform.zones()));
        }
        if (random.nextInt(4) == 0) {
            selector.put("kubernetes.io/os", "linux");
        }
        return pod;
    }

    /** With every toleration that the manual promises, worked out without the product. */
    public JsonNode bestCase(JsonNode submitted) {
        ObjectNode pod = (ObjectNode) submitted.deepCopy();
        ArrayNode tolerations = pod.withArray("/spec/tolerations");
        tolerations.addObject().put("key", platform.taint.split("=", -1)[0]).put("operator", "Exists");
        tolerations
                .addObject()
                .put("key", "dedicated")
                .put(
                        "value",
                        pod.at("/spec/nodeSelector").path(platform.poolLabel).asString("none"));
        return pod;
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
