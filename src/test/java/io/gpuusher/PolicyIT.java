package io.gpuusher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gpuusher.input.Json;
import io.gpuusher.support.Answered;
import io.gpuusher.support.Embedded;
import io.gpuusher.support.RandomWorld;
import io.gpuusher.support.RealCluster;
import io.gpuusher.support.RealScheduler;
import io.gpuusher.support.Webhook;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Against the real scheduler: a closed pool is never reached, and an open place is never refused. */
@ExtendWith(VertxExtension.class)
class PolicyIT {
    private static final String POOL = "cloud.google.com/gke-nodepool";
    private static final String MODEL = "cloud.google.com/gke-accelerator";
    private static final Map<String, String> MODELS =
            Map.of("t4", "nvidia-tesla-t4", "l4", "nvidia-l4", "a100", "nvidia-a100-80gb");
    private static final long FIRST_SEED = Long.parseLong(System.getenv().getOrDefault("E2E_SEED", "1"));

    @TempDir
    Path folder;

    /** A policy, and a plain reading of it. The pool "late" has no nodes when the pods are admitted. */
    private record Rules(String pool, String model, boolean limited) {
        String config() {
            return "{policy: {reservations: [{pools: [%s, late], models: [%s], namespaces: [research]}], limits: [%s]}}"
                    .formatted(pool, model, limited ? "{namespaces: [def*], pools: [p1, p2, p3, p4]}" : "");
        }

        boolean closes(JsonNode node) {
            String name = node.at("/metadata/labels").path(POOL).asString();
            return name.equals(pool)
                    || name.equals("late")
                    || node.at("/metadata/labels").path(MODEL).asString("").equals(MODELS.get(model))
                    || (limited && !name.matches("p[1-4]"));
        }
    }

    @Test
    void noPodReachesWhatIsClosedAndNoneWithAnOpenPlaceIsRefused(Vertx vertx) throws IOException {
        RealCluster cluster = new RealCluster(vertx);
        RealScheduler scheduler = new RealScheduler(cluster);
        int confined = 0;
        for (long seed = FIRST_SEED; seed < FIRST_SEED + 6; seed++) {
            RandomWorld world = new RandomWorld(seed);
            Random random = new Random(seed);
            Rules rules = new Rules(
                    "p" + (1 + random.nextInt(5)), List.of("t4", "l4", "a100").get((int) (seed % 3)), seed % 2 == 0);
            List<JsonNode> nodes = world.objects().stream()
                    .filter(object -> object.path("kind").asString().equals("Node"))
                    .toList();
            // Without a model label, a node might be of the closed model, and is closed for that.
            nodes.stream()
                    .filter(node -> node.at("/status/allocatable").has("nvidia.com/gpu")
                            && !node.at("/metadata/labels").has(MODEL))
                    .forEach(node -> node.withObject("/metadata/labels").put(MODEL, "nvidia-tesla-p4"));
            // A pod that only a fenced node could take is admitted to wait, and proves nothing here.
            nodes.forEach(node -> node.withArray("/spec/taints")
                    .removeIf(taint -> taint.path("key").asString().equals("lent")));
            cluster.clear();
            world.objects().forEach(cluster::create);
            scheduler.catchUp("volumes: [{name: v, persistentVolumeClaim: {claimName: z-c}}]");
            List<JsonNode> admitted = new ArrayList<>();
            List<ObjectNode> refused = new ArrayList<>();
            Path config = Files.writeString(folder.resolve("config.yaml"), rules.config());
            try (Webhook webhook =
                    new Embedded(vertx, "--kubeconfig", cluster.kubeconfig(), "--config", config.toString()).ready()) {
                for (int at = 0; at < 120; at++) {
                    ObjectNode pod = world.pod("p" + at);
                    Answered answer = webhook.admit(
                            ((ObjectNode) cluster.create(RealScheduler.PODS + "?dryRun=All", pod)).without("status"),
                            request -> request.put("dryRun", true));
                    if (answer.allowed()) {
                        admitted.add(answer.patched());
                    } else if (pod.at("/metadata/annotations").isEmpty()) {
                        refused.add(pod);
                    }
                }
            }

            // Only what is open is left.
            nodes.stream()
                    .filter(rules::closes)
                    .forEach(node -> cluster.delete(
                            "/api/v1/nodes/" + node.at("/metadata/name").asString()));
            scheduler.catchUp("");
            refused.forEach(pod -> Stream.of("nvidia.com/gpu", "amd.com/gpu")
                    .forEach(key -> pod.withArray("/spec/tolerations")
                            .addObject()
                            .put("key", key)
                            .put("operator", "Exists")));
            assertThat(scheduler.boundAmong(List.copyOf(refused)))
                    .as("seed %d: refused, yet bound to what is open", seed)
                    .isEmpty();
            for (JsonNode pod : admitted) {
                assertThat(scheduler.isBoundAlone(pod, Duration.ofSeconds(30)))
                        .as("seed %d: admitted, yet not bound to what is open: %s", seed, pod)
                        .isTrue();
            }

            // Now only what is closed: joined afterwards, roomy, and with a pool and a node that the webhook never saw.
            cluster.delete("/api/v1/nodes");
            Stream.concat(
                            nodes.stream().filter(rules::closes),
                            Stream.of(
                                    joining(nodes.get(0), "late", "nvidia-l4"),
                                    joining(nodes.get(0), "fresh", MODELS.get(rules.model))))
                    .forEach(cluster::create);
            scheduler.catchUp("");
            assertThat(boundOnceTolerant(admitted, cluster))
                    .as("seed %d: bound to what is closed", seed)
                    .isEmpty();
            confined += admitted.size();
        }
        System.out.printf(
                "note: %d admitted pods stayed off closed nodes with a wildcard toleration, and were bound to open ones%n",
                confined);
        assertThat(confined).isGreaterThan(80);
    }

    private static JsonNode joining(JsonNode like, String pool, String model) {
        ObjectNode node = (ObjectNode) like.deepCopy();
        node.withObject("/metadata")
                .put("name", pool)
                .withObject("/labels")
                .put(POOL, pool)
                .put(MODEL, model);
        node.withObject("/status/allocatable")
                .put("nvidia.com/gpu", "64")
                .put("cpu", "640")
                .put("memory", "4Ti");
        return node;
    }

    /** Each is held by a gate until an update has made it tolerate everything. */
    private static List<JsonNode> boundOnceTolerant(List<JsonNode> pods, RealCluster cluster) {
        for (JsonNode admitted : pods) {
            JsonNode pod = admitted.deepCopy();
            pod.withArray("/spec/schedulingGates").addObject().put("name", "example.com/wait");
            JsonNode stored = cluster.create(pod);
            cluster.patch(
                    RealScheduler.PODS + "/" + pod.at("/metadata/name").asString(),
                    "{\"spec\": {\"schedulingGates\": null, \"tolerations\": %s}}"
                            .formatted(stored.withArray("/spec/tolerations")
                                    .add(Json.object().put("operator", "Exists"))));
        }
        await().atMost(Duration.ofSeconds(60))
                .until(() -> cluster.get(RealScheduler.PODS)
                        .path("items")
                        .valueStream()
                        .noneMatch(pod -> pod.at("/status/conditions/0/reason")
                                .asString("")
                                .equals("SchedulingGated")));
        return cluster.get(RealScheduler.PODS)
                .path("items")
                .valueStream()
                .filter(pod -> pod.path("spec").has("nodeName"))
                .toList();
    }
}
