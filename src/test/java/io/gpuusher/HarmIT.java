package io.gpuusher;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.zjsonpatch.JsonPatch;
import io.gpuusher.admission.Outcome;
import io.gpuusher.input.Json;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.support.Answered;
import io.gpuusher.support.Door;
import io.gpuusher.support.Embedded;
import io.gpuusher.support.Filters;
import io.gpuusher.support.RandomWorld;
import io.gpuusher.support.RealCluster;
import io.gpuusher.support.RealScheduler;
import io.gpuusher.support.Snapshots;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Against the real scheduler: we cost no pod its place, and a fix is one that works. */
@ExtendWith(VertxExtension.class)
class HarmIT {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final Map<String, Integer> GIB =
            Map.of("nvidia-tesla-t4", 16, "nvidia-l4", 24, "nvidia-a100-80gb", 80, "T4", 16, "l4", 24, "a100", 80);
    private static final String MODEL = "cloud.google.com/gke-accelerator";
    private static final long FIRST_SEED = Long.parseLong(System.getenv().getOrDefault("E2E_SEED", "1"));

    private RealCluster cluster;
    private RealScheduler scheduler;

    @BeforeEach
    void connect(Vertx vertx) throws IOException {
        cluster = new RealCluster(vertx);
        scheduler = new RealScheduler(cluster);
    }

    private Webhook start(List<JsonNode> objects, Vertx vertx) {
        cluster.clear();
        objects.forEach(cluster::create);
        scheduler.catchUp("volumes: [{name: v, persistentVolumeClaim: {claimName: z-c}}]");
        return new Embedded(vertx, "--kubeconfig", cluster.kubeconfig()).ready();
    }

    private Answered admit(Webhook webhook, JsonNode pod) {
        return webhook.admit(
                ((ObjectNode) cluster.create(RealScheduler.PODS + "?dryRun=All", pod)).without("status"),
                request -> request.put("dryRun", true));
    }

    /** The usual random cluster, with names, taints and volumes that the catalog could mistake. */
    private static List<JsonNode> awkward(RandomWorld world, Random random) {
        List<String> taints =
                List.of("gpu", "example.com/driver-not-ready", "node.kubernetes.io/unschedulable", "example.com/gpu");
        for (JsonNode object : world.objects()) {
            if (object.path("kind").asString().equals("Node")) {
                if (random.nextInt(3) == 0) {
                    object.withArray("/spec/taints")
                            .addObject()
                            .put("key", taints.get(random.nextInt(taints.size())))
                            .put("effect", "NoSchedule");
                }
                if (random.nextInt(3) == 0) {
                    object.withObject("/status/allocatable")
                            .put("example.com/gpu", "8")
                            .put("nvidia.com/gpus", "8");
                }
                if (random.nextInt(6) == 0) {
                    object.withObject("/metadata/labels").remove("topology.kubernetes.io/zone");
                }
            } else if (object.at("/metadata/name").asString().equals("z-a")
                    && object.at("/spec/nodeAffinity").isObject()) {
                object.withObject("/spec").remove("nodeAffinity");
                object.withObject("/metadata/labels").put("topology.kubernetes.io/zone", "z-a__z-b");
            }
        }
        return world.objects();
    }

    @Test
    void aPodThatIsBoundWithoutUsIsAdmittedAndBoundWithUs(Vertx vertx) {
        int bound = 0;
        for (long seed = FIRST_SEED; seed < FIRST_SEED + 8; seed++) {
            RandomWorld world = new RandomWorld(seed);
            Random random = new Random(seed);
            try (Webhook webhook = start(awkward(world, random), vertx)) {
                for (int at = 0; at < 100; at++) {
                    String name = List.of(
                                    "nvidia.com/gpu",
                                    "nvidia.com/gpu",
                                    "nvidia.com/gpu",
                                    "example.com/gpu",
                                    "nvidia.com/gpus")
                            .get(random.nextInt(5));
                    JsonNode pod =
                            Json.MAPPER.readTree(world.pod("p" + at).toString().replace("nvidia.com/gpu", name));
                    pod.withObject("/metadata").remove("annotations");
                    pod.withArray("/spec/tolerations")
                            .addObject()
                            .put("operator", "Exists")
                            .put("key", random.nextBoolean() ? "" : "nvidia.com/gpu");
                    if (scheduler.isBoundAtOnce(pod)) {
                        Answered answer = admit(webhook, pod);
                        assertThat(answer.allowed() && scheduler.isBoundAlone(answer.patched(), TIMEOUT))
                                .as("seed %d: %s", seed, answer)
                                .isTrue();
                        bound++;
                    }
                }
            }
        }
        System.out.printf("note: %d pods that were bound without gpu-usher were admitted and bound with it%n", bound);
        assertThat(bound).isGreaterThan(200);
    }

    @Test
    void aFixKeepsTheVendorAndTheMemoryAndIsBoundBesideADaemonSet(Vertx vertx) {
        int fixes = 0;
        for (long seed = FIRST_SEED; seed < FIRST_SEED + 6; seed++) {
            RandomWorld world = new RandomWorld(seed);
            Snapshot snapshot = Snapshots.of(world.objects(), "");
            try (Webhook webhook = start(world.objects(), vertx)) {
                Map<String, JsonNode> nodes = world.objects().stream()
                        .filter(object -> object.path("kind").asString().equals("Node"))
                        .collect(Collectors.toMap(
                                node -> node.at("/metadata/name").asString(), node -> node));
                nodes.keySet().forEach(this::runDaemonOn);
                for (int at = 0; at < 100; at++) {
                    ObjectNode pod = world.pod("p" + at);
                    Outcome denial = new Door(snapshot).preview(Snapshots.creating(pod));
                    if (!denial.fix().get().isEmpty()) {
                        JsonNode fixed = JsonPatch.apply(denial.fix().get(), pod);
                        String about = "seed " + seed + ": " + pod + "\n" + denial.message();
                        Answered answer = admit(webhook, fixed);
                        boolean fenced = denial.message().contains("fenced off");
                        assertThat(answer.verdict()).as(about).isEqualTo(fenced ? "warn" : "allow");
                        assertThat(vendors(fixed)).as(about).isEqualTo(vendors(pod));
                        if (fenced) {
                            continue;
                        }
                        assertThat(scheduler.isBoundAlone(answer.patched(), TIMEOUT))
                                .as(about)
                                .isTrue();
                        // Every node that could take it, since the scheduler picks among equals at random.
                        assertThat(new Filters(world.objects()).nodesFor(answer.patched()))
                                .as(about)
                                .isNotEmpty()
                                .allMatch(node -> gib(nodes.get(node)) >= askedGib(pod)
                                        || denial.message().contains("less GPU memory"));
                        fixes++;
                    }
                }
            }
        }
        System.out.printf("note: %d fixed pods were bound beside a DaemonSet%n", fixes);
        assertThat(fixes).isGreaterThan(150);
    }

    private void runDaemonOn(String node) {
        ObjectNode daemon = Yaml.pod("cpu: 100m, memory: 200Mi", "nodeName: " + node);
        daemon.withObject("/metadata").put("name", "daemon-" + node);
        cluster.create(daemon);
    }

    private static Set<String> vendors(JsonNode pod) {
        return pod.findValues("limits").stream()
                .flatMap(limits -> limits.propertyNames().stream())
                .filter(name -> name.contains("/"))
                .collect(Collectors.toSet());
    }

    private static int gib(JsonNode node) {
        return GIB.getOrDefault(node.at("/metadata/labels").path(MODEL).asString(""), 0);
    }

    private static int askedGib(JsonNode pod) {
        return Stream.of(pod.at("/spec/nodeSelector")
                        .path(MODEL)
                        .asString(pod.at("/metadata/annotations/gpu-usher~1accelerator")
                                .asString(""))
                        .split(","))
                .mapToInt(model -> GIB.getOrDefault(model, 0))
                .min()
                .orElse(0);
    }
}
