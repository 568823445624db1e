package io.gpuusher;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabric8.zjsonpatch.JsonPatch;
import io.gpuusher.support.RealCluster;
import io.gpuusher.support.RealScheduler;
import io.gpuusher.support.Run;
import io.gpuusher.support.Yaml;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Holds {@code explain -f} to the real scheduler, on seeded clusters that are nearly full. */
@ExtendWith(VertxExtension.class)
class WaitingIT {
    private static final String DRA = "/apis/resource.k8s.io/v1/";
    private static final String CLAIMS = DRA + "namespaces/default/resourceclaims";
    private static final List<String> MODELS = List.of("nvidia-l4", "nvidia-tesla-t4", "nvidia-h100-80gb");
    private static final int NODES = 14;
    private static final int DRA_NODES = 2;
    private static final int PODS = 320;
    private static final int PROBES = 60;

    /** The scheduler's words for each cause, in the order of its filters. It reports only the first that fails on a node. */
    private static final Map<String, String> WORDS = Map.of(
            "node-unavailable",
            "were unschedulable|untolerated taint",
            "host-port",
            "free ports",
            "busy",
            "Insufficient nvidia.com/gpu|cannot allocate all claims|free ports",
            "fragmented",
            "Insufficient nvidia.com/gpu|cannot allocate all claims|free ports",
            "other-resources",
            "Insufficient cpu|Too many pods|free ports",
            "spread",
            "topology spread|free ports",
            "pod-affinity",
            "affinity rules|topology spread|free ports");

    /** Claims are tried last, so any of these may hide that a node's devices are taken. */
    private static final String BEFORE_CLAIMS = "|Insufficient cpu|Too many pods|topology spread|affinity rules";

    @TempDir
    Path folder;

    private final RealCluster cluster;
    private final RealScheduler scheduler;
    private final Map<String, Integer> seen = new TreeMap<>();
    private Random random = new Random(0);
    private int made;

    WaitingIT(Vertx vertx) throws IOException {
        cluster = new RealCluster(vertx);
        scheduler = new RealScheduler(cluster);
    }

    @AfterEach
    void clear() {
        cluster.clear();
        cluster.get(CLAIMS)
                .path("items")
                .forEach(claim -> cluster.releaseClaim(
                        CLAIMS + "/" + claim.at("/metadata/name").asString()));
        Stream.of(DRA + "resourceslices", DRA + "deviceclasses").forEach(cluster::delete);
    }

    @Test
    void itWouldStartExactlyWhenTheSchedulerBindsIt() throws IOException {
        long first = Long.parseLong(System.getenv().getOrDefault("E2E_SEED", "1"));
        for (long seed = first; seed < first + 3; seed++) {
            clear();
            random = new Random(seed);
            fill();
            for (int probe = 0; probe < PROBES; probe++) {
                probe();
            }
        }
        System.out.println("note: causes against the real scheduler: " + seen);
        assertThat(seen)
                .containsKeys(
                        "none",
                        "busy",
                        "fragmented",
                        "other-resources",
                        "host-port",
                        "pod-affinity",
                        "spread",
                        "node-unavailable",
                        "alternative",
                        "claim");
        assertThat(seen.getOrDefault("unknown", 0)).isLessThanOrEqualTo(3 * PROBES / 20);
    }

    private void probe() throws IOException {
        ObjectNode manifest = pod(true);
        JsonNode found = run(manifest, "explain", "json").json();
        String cause = found.at("/causes/0/cause").asString();
        String about = manifest + "\n" + found;
        found.path("causes").forEach(each -> seen.merge(each.path("cause").asString(), 1, Integer::sum));
        if (found.path("state").asString().equals("would-start")) {
            assertThat(scheduler.isBoundAlone(patched(manifest), Duration.ofSeconds(20)))
                    .as(about)
                    .isTrue();
            return;
        }
        if (cause.equals("never")) {
            assertThat(scheduler.isBoundAtOnce(manifest)).as(about).isFalse();
            return;
        }
        String path = RealScheduler.PODS + "/"
                + cluster.create(patched(manifest)).at("/metadata/name").asString();
        JsonNode stored = await().pollInSameThread()
                .pollInterval(Duration.ofMillis(10))
                .until(
                        () -> cluster.get(path),
                        pod -> !pod.at("/status/conditions").isEmpty());
        assertThat(stored.at("/spec/nodeName").asString("")).as(about).isEmpty();
        String said = stored.at("/status/conditions/0/message").asString();
        found.path("causes")
                .valueStream()
                .map(each -> each.path("cause").asString())
                .filter(each -> !each.equals("unknown"))
                .forEach(each -> assertThat(said).as(about).containsPattern(words(each, manifest)));
        assertThat(Run.of(
                                "explain",
                                stored.at("/metadata/name").asString(),
                                "-o",
                                "json",
                                "--kubeconfig",
                                cluster.kubeconfig())
                        .json()
                        .at("/causes/0/cause")
                        .asString())
                .as(about)
                .isEqualTo(cause);
        cluster.delete(path);
        if (!manifest.at("/spec").has("resourceClaims")) {
            assertThat(found.at("/free/total").asInt()).as(about).isEqualTo(free(manifest));
        }
        if (!found.path("alternatives").isEmpty()) {
            seen.merge("alternative", 1, Integer::sum);
            assertThat(scheduler.isBoundAlone(
                            patched(JsonPatch.apply(found.at("/alternatives/0/patch"), manifest)),
                            Duration.ofSeconds(20)))
                    .as(about)
                    .isTrue();
        }
    }

    private static String words(String cause, JsonNode pod) {
        String words = requireNonNull(WORDS.get(cause), cause);
        return pod.path("spec").has("resourceClaims") && words.contains("claims") ? words + BEFORE_CLAIMS : words;
    }

    /** Counted again from the API server's objects, over the nodes of its model that are large enough and not cordoned. */
    private int free(JsonNode manifest) {
        String model =
                manifest.at("/metadata/annotations/gpu-usher~1accelerator").asString("");
        Map<String, Integer> free = new HashMap<>();
        cluster.get("/api/v1/nodes")
                .path("items")
                .valueStream()
                .filter(node -> !node.at("/spec/unschedulable").asBoolean(false)
                        && node.at("/metadata/labels/cloud.google.com~1gke-accelerator")
                                .asString("")
                                .contains(model)
                        && node.at("/status/allocatable/nvidia.com~1gpu").asInt(0) >= gpus(manifest))
                .forEach(node -> free.put(
                        node.at("/metadata/name").asString(),
                        node.at("/status/allocatable/nvidia.com~1gpu").asInt()));
        cluster.get(RealScheduler.PODS)
                .path("items")
                .forEach(pod ->
                        free.computeIfPresent(pod.at("/spec/nodeName").asString(""), (node, left) -> left - gpus(pod)));
        return free.values().stream().mapToInt(left -> left).sum();
    }

    private static int gpus(JsonNode pod) {
        return pod.at("/spec/containers/0/resources/limits/nvidia.com~1gpu").asInt(0);
    }

    private JsonNode patched(JsonNode manifest) throws IOException {
        return JsonPatch.apply(run(manifest, "check", "json").json().at("/results/0/patch"), manifest);
    }

    private Run run(JsonNode manifest, String command, String format) throws IOException {
        return Run.of(
                command,
                "-f",
                Files.writeString(folder.resolve("pod.json"), manifest.toString())
                        .toString(),
                "-o",
                format,
                "--kubeconfig",
                cluster.kubeconfig());
    }

    private void fill() {
        cluster.create(
                DRA + "deviceclasses",
                Yaml.parse(
                        "{metadata: {name: gpu.nvidia.com}, spec: {selectors: [{cel: {expression: \"device.driver == 'gpu.nvidia.com'\"}}]}}"));
        for (int at = 0; at < NODES; at++) {
            boolean dra = at < DRA_NODES;
            ObjectNode node = Yaml.gpuNode("n" + at, dra ? "dra" : "pool-" + at % 3, "z-" + at % 2);
            node.withObject("/status/allocatable")
                    .put("cpu", "32")
                    .put("nvidia.com/gpu", dra ? "0" : at % 3 == 2 ? "8" : "4");
            if (dra) {
                node.withObject("/status/allocatable").remove("nvidia.com/gpu");
                cluster.create(
                        DRA + "resourceslices",
                        Yaml.parse(
                                "{metadata: {name: n%d}, spec: {driver: gpu.nvidia.com, nodeName: n%<d, pool: {name: n%<d, generation: 1, resourceSliceCount: 1}, devices: [{name: a}, {name: b}, {name: c}, {name: d}]}}"
                                        .formatted(at)));
            } else {
                node.withObject("/metadata/labels").put("cloud.google.com/gke-accelerator", MODELS.get(at % 3));
                node.withObject("/spec").put("unschedulable", at >= NODES - 2);
            }
            cluster.create(node);
        }
        scheduler.catchUp("");
        int[] left = IntStream.range(0, NODES)
                .map(at -> at < DRA_NODES || at >= NODES - 2 ? 0 : (at % 3 == 2 ? 8 : 4) - random.nextInt(4))
                .toArray();
        for (int at = 0; at < PODS; at++) {
            int node = random.nextInt(NODES);
            int gpus = Math.min(left[node], random.nextInt(3));
            left[node] -= gpus;
            ObjectNode pod = pod(false);
            pod.withObject("/spec")
                    .put("nodeName", "n" + node)
                    .withObject("/containers/0/resources/limits")
                    .put("nvidia.com/gpu", gpus);
            cluster.create(pod);
        }
        for (int devices : List.of(3, 2)) {
            ObjectNode holder = Yaml.pod("", "tolerations: [{key: nvidia.com/gpu, operator: Exists}]");
            holder.withObject("/metadata").put("name", "holder-" + devices);
            claim(holder, devices);
            String path = RealScheduler.PODS + "/"
                    + cluster.create(holder).at("/metadata/name").asString();
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> cluster.get(path).path("spec").has("nodeName"));
        }
    }

    /** A probe has each kind of rule often. Of the pods that fill the cluster, few have one. */
    private ObjectNode pod(boolean probe) {
        IntPredicate chance = oneIn -> random.nextInt(probe ? oneIn : oneIn * 12) == 0;
        ObjectNode pod = Yaml.pod(
                "cpu: "
                        + (probe
                                ? List.of("500m", "1", "4", "12").get(random.nextInt(4))
                                : 100 * (1 + random.nextInt(20)) + "m"),
                "");
        String app = "app-" + random.nextInt(probe ? 6 : 30);
        pod.withObject("/metadata")
                .put("name", "p" + made++)
                .withObject("/labels")
                .put("app", app);
        ObjectNode spec = pod.withObject("/spec");
        String key = random.nextInt(3) == 0 && probe ? "topology.kubernetes.io/zone" : "kubernetes.io/hostname";
        String term =
                "{requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: %s, labelSelector: {matchLabels: {app: app-%d}}}]}"
                        .formatted(key, random.nextInt(8));
        if (chance.test(3)) {
            spec.withObject("/containers/0").set("ports", Yaml.parse("[{containerPort: 80, hostPort: 8000}]"));
        }
        if (chance.test(4)) {
            spec.withObject("/affinity")
                    .set(probe && random.nextBoolean() ? "podAffinity" : "podAntiAffinity", Yaml.parse(term));
        }
        if (!probe) {
            return pod;
        }
        if (chance.test(3)) {
            spec.set(
                    "topologySpreadConstraints",
                    Yaml.parse(
                            "[{maxSkew: 1, whenUnsatisfiable: DoNotSchedule, topologyKey: %s, labelSelector: {matchLabels: {app: %s}}}]"
                                    .formatted(key, app)));
        }
        if (chance.test(8)) {
            seen.merge("claim", 1, Integer::sum);
            claim(pod, 1 + random.nextInt(4));
        } else {
            spec.withObject("/containers/0/resources/limits")
                    .put("nvidia.com/gpu", List.of(1, 1, 2, 2, 3, 4, 4).get(random.nextInt(7)));
            if (!chance.test(4)) {
                pod.withObject("/metadata/annotations").put("gpu-usher/accelerator", MODELS.get(random.nextInt(3)));
            }
        }
        return pod;
    }

    private void claim(ObjectNode pod, int devices) {
        String name = pod.at("/metadata/name").asString();
        cluster.create(
                CLAIMS,
                Yaml.parse(
                        "{metadata: {name: %s}, spec: {devices: {requests: [{name: g, exactly: {deviceClassName: gpu.nvidia.com, count: %d}}]}}}"
                                .formatted(name, devices)));
        pod.withObject("/spec").set("resourceClaims", Yaml.parse("[{name: g, resourceClaimName: " + name + "}]"));
    }
}
