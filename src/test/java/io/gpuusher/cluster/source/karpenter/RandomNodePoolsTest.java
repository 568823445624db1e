package io.gpuusher.cluster.source.karpenter;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.zjsonpatch.JsonPatch;
import io.gpuusher.admission.Outcome;
import io.gpuusher.input.Json;
import io.gpuusher.input.TextFile;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.support.Door;
import io.gpuusher.support.Filters;
import io.gpuusher.support.Snapshots;
import io.gpuusher.support.Tally;
import io.gpuusher.support.Yaml;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Random NodePools and pods, against a plain reading of the table that the catalog was made from. */
class RandomNodePoolsTest {
    private static final String TYPE = "node.kubernetes.io/instance-type";
    private static final String ZONE = "topology.kubernetes.io/zone";
    private static final List<String> ZONES = List.of("z1", "z2", "z3");

    private final Random random = new Random(12);

    /** A node of each type whose count the table gives, with a usual overhead, and the labels that the provider documents. */
    private static List<ObjectNode> machines(String provider) {
        boolean azure = provider.contains("azure");
        return TextFile.resource("machine-types.csv")
                .lines()
                .map(line -> line.split(",", -1))
                .filter(row -> row[0].equals(azure ? "azure" : "aws")
                        && row[4].endsWith(".com/gpu")
                        && !row[6].isEmpty()
                        && !row[3].isEmpty())
                .map(row -> {
                    ObjectNode node = Yaml.object(
                            "{kind: Node, metadata: {name: m}, status: {allocatable: {cpu: %dm, memory: %dMi, %s: '%s'}}}"
                                    .formatted(
                                            Integer.parseInt(row[2]) * 997 - 70,
                                            Integer.parseInt(row[3]) * 947 - 1000,
                                            row[4],
                                            row[6]));
                    String prefix = provider + (azure ? "/sku-" : "/instance-");
                    ObjectNode labels = node.withObject("/metadata/labels")
                            .put(TYPE, row[1])
                            .put(prefix + "cpu", row[2])
                            .put(prefix + "gpu-count", row[6])
                            .put(prefix + "gpu-manufacturer", row[4].replace(".com/gpu", ""));
                    if (!azure) {
                        labels.put(prefix + "family", row[1].split("\\.", -1)[0])
                                .put(prefix + "category", row[1].split("\\d", -1)[0])
                                .put(
                                        prefix + "gpu-name",
                                        row[5].replaceFirst("-\\d+gb", "")
                                                .replace("pro-6000", "pro-server-6000")
                                                .replace("gb200", "b200"));
                    } else if (row[1].matches(".*_[A-Z]+\\d+X?_v\\d")) {
                        labels.put(prefix + "gpu-name", row[1].replaceFirst(".*_([^_]+)_v\\d", "$1"));
                    }
                    return node;
                })
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"karpenter.k8s.aws", "eks.amazonaws.com", "karpenter.azure.com"})
    void givesFirmAndRightAnswers(String provider) {
        List<ObjectNode> machines = machines(provider);
        Tally tally = new Tally();
        for (int cluster = 0; cluster < 60; cluster++) {
            List<JsonNode> pools = IntStream.range(0, 1 + random.nextInt(3))
                    .<JsonNode>mapToObj(at -> nodePool("p" + at, provider, machines))
                    .toList();
            Snapshot snapshot = Snapshots.of(pools, "");
            Filters truth = new Filters(
                    pools.stream().flatMap(pool -> started(pool, machines)).toList());
            for (int count = 0; count < 30; count++) {
                ObjectNode pod = pod(machines);
                Outcome outcome = new Door(snapshot).preview(Snapshots.creating(pod));
                boolean possible = !truth.nodesFor(pod).isEmpty();
                assertThat(truth.nodesFor(JsonPatch.apply(outcome.patch(), pod)).isEmpty())
                        .as("the patch costs no place: %s on %s in %s", outcome.patch(), pod, pools)
                        .isEqualTo(!possible);
                tally.add(possible, outcome.verdict().label(), pools + " " + pod + " " + outcome.message());
            }
        }
        tally.requireFirmAndRight(provider, 300);
    }

    private ObjectNode nodePool(String name, String provider, List<ObjectNode> machines) {
        ObjectNode pool = Yaml.object(
                "{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: %s}, spec: {template: {spec: {nodeClassRef: {group: %s}}}}}"
                        .formatted(name, provider));
        ArrayNode requirements = pool.withArray("/spec/template/spec/requirements");
        requirements
                .addObject()
                .put("key", ZONE)
                .put("operator", "In")
                .set("values", Json.array(ZONES.subList(random.nextInt(2), 2 + random.nextInt(2))));
        for (int count = random.nextInt(3); count > 0; count--) {
            String key = pick(List.copyOf(pick(machines).at("/metadata/labels").propertyNames()));
            String operator = pick(
                    key.endsWith("cpu") || key.endsWith("count")
                            ? List.of("In", "Gt", "Lt")
                            : List.of("In", "In", "In", "NotIn", "Exists"));
            List<String> values = Stream.generate(() ->
                            pick(machines).at("/metadata/labels").path(key).asString(""))
                    .filter(value -> !value.isEmpty())
                    .limit(operator.equals("Exists") ? 0 : operator.endsWith("t") ? 1 : 1 + random.nextInt(4))
                    .toList();
            requirements.addObject().put("key", key).put("operator", operator).set("values", Json.array(values));
        }
        if (random.nextInt(5) == 0) {
            pool.withObject("/spec/limits").put("nvidia.com/gpu", 1 << random.nextInt(4));
        }
        return pool;
    }

    private static Stream<JsonNode> started(JsonNode pool, List<ObjectNode> machines) {
        ObjectNode probe = Yaml.pod("", "");
        probe.withArray("/spec/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms")
                .addObject()
                .set("matchExpressions", pool.at("/spec/template/spec/requirements"));
        return machines.stream()
                .filter(node -> node.at("/status/allocatable/nvidia.com~1gpu").asInt(0)
                        <= pool.at("/spec/limits/nvidia.com~1gpu").asInt(1000))
                .<JsonNode>flatMap(machine -> ZONES.stream().map(zone -> {
                    ObjectNode node = machine.deepCopy();
                    node.withObject("/metadata/labels").put(ZONE, zone);
                    return node;
                }))
                .filter(node -> !new Filters(List.of(node)).nodesFor(probe).isEmpty());
    }

    private ObjectNode pod(List<ObjectNode> machines) {
        ObjectNode pod = Yaml.pod(
                "%s: %d, cpu: %d, memory: %dGi"
                        .formatted(
                                random.nextInt(15) == 0 ? "amd.com/gpu" : "nvidia.com/gpu",
                                pick(List.of(1, 1, 2, 4, 8, 16)),
                                pick(List.of(1, 2, 4, 16, 96)),
                                pick(List.of(4, 16, 64, 500))),
                "");
        JsonNode labels = pick(machines).at("/metadata/labels");
        String key = pick(List.copyOf(labels.propertyNames()));
        if (random.nextBoolean()) {
            pod.withObject("/spec/nodeSelector").set(key, labels.path(key));
        }
        if (random.nextInt(4) == 0) {
            pod.withObject("/spec/nodeSelector").put(ZONE, pick(ZONES));
        }
        return pod;
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
