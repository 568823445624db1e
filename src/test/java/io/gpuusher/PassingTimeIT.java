package io.gpuusher;

import static java.util.stream.Collectors.partitioningBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.support.Answered;
import io.gpuusher.support.BestCase;
import io.gpuusher.support.Embedded;
import io.gpuusher.support.RandomWorld;
import io.gpuusher.support.RealCluster;
import io.gpuusher.support.RealScheduler;
import io.gpuusher.support.Tally;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The comparison with the real scheduler, with time passing: fences, relabelling, new pools and restarts come between the pods. */
@ExtendWith(VertxExtension.class)
class PassingTimeIT {
    private static final String POOL = "cloud.google.com/gke-nodepool";
    private static final int STEPS = 4;
    private static final int PODS_PER_STEP = 25;

    private final Tally tally = new Tally();
    private RealCluster cluster;
    private RealScheduler scheduler;

    /** One pod, as it was submitted and as we answered. */
    private record Asked(JsonNode pod, Answered answer) {}

    @Test
    void noPodThatIsBoundWithoutUsIsDeniedOrStrandedWithUs(Vertx vertx) throws IOException {
        cluster = new RealCluster(vertx);
        scheduler = new RealScheduler(cluster);
        long first = Long.parseLong(System.getenv().getOrDefault("E2E_SEED", "1"));
        for (long seed = first; seed < first + 4; seed++) {
            compare(seed, vertx);
        }
        tally.requireFirmAndRight("with time passing", 60);
    }

    private void compare(long seed, Vertx vertx) {
        RandomWorld world = new RandomWorld(seed);
        Random random = new Random(seed);
        List<JsonNode> nodes = new ArrayList<>(world.objects().stream()
                .filter(object -> object.path("kind").asString().equals("Node"))
                .toList());
        // This test brings its own fences.
        nodes.forEach(node -> node.withArray("/spec/taints")
                .removeIf(taint -> taint.path("key").asString().equals("lent")));
        cluster.clear();
        world.objects().forEach(cluster::create);
        List<Asked> earlier = new ArrayList<>();
        Webhook webhook = new Embedded(vertx, "--kubeconfig", cluster.kubeconfig()).ready();
        try {
            for (int step = 0; step < STEPS; step++) {
                if (random.nextBoolean()) {
                    webhook.close();
                    webhook = new Embedded(vertx, "--kubeconfig", cluster.kubeconfig()).ready();
                }
                JsonNode fenced = nodes.get(random.nextInt(nodes.size()));
                ArrayNode taints = fenced.withArray("/spec/taints").deepCopy();
                setTaints(
                        fenced,
                        taints.deepCopy()
                                .add(Yaml.parse("{key: "
                                        + List.of("decommission", "bad-gpu", "zorp")
                                                .get(random.nextInt(3)) + ", effect: NoSchedule}")));
                List<Asked> asked = new ArrayList<>();
                for (int at = 0; at < PODS_PER_STEP; at++) {
                    ObjectNode pod = world.pod("s" + step + "-p" + at);
                    asked.add(new Asked(
                            pod,
                            webhook.admit(
                                    ((ObjectNode) cluster.create(RealScheduler.PODS + "?dryRun=All", pod))
                                            .without("status"),
                                    request -> request.put("dryRun", true))));
                }
                assertThat(asked)
                        .noneMatch(each -> each.answer.patch().toString().matches(".*(decommission|bad-gpu|zorp).*"));
                setTaints(fenced, taints);
                scheduler.catchUp("volumes: [{name: v, persistentVolumeClaim: {claimName: z-c}}]");
                judge(asked, nodes);
                asked.stream()
                        .filter(each -> each.answer.allowed()
                                && each.pod.at("/metadata/annotations").isEmpty())
                        .forEach(earlier::add);
                change(nodes, random, "new" + step);
            }
        } finally {
            webhook.close();
        }
        // Only the pools that came later are left, so a selector on the old ones' model would strand a pod.
        nodes.stream()
                .filter(node -> !name(node).startsWith("new"))
                .forEach(node -> cluster.delete("/api/v1/nodes/" + name(node)));
        scheduler.catchUp("");
        assertThat(earlier)
                .filteredOn(each ->
                        !each.pod.toString().contains(POOL) && scheduler.isBoundAtOnce(BestCase.of(each.pod, nodes)))
                .isNotEmpty()
                .allMatch(each -> scheduler.isBoundAlone(each.answer.patched(), Duration.ofSeconds(30)));
    }

    /** The fence has been lifted, so the pods meet the cluster as it lastingly is. */
    private void judge(List<Asked> asked, List<JsonNode> nodes) {
        Map<Boolean, List<Asked>> byAllowed = asked.stream().collect(partitioningBy(each -> each.answer.allowed()));
        assertThat(scheduler.boundAmong(byAllowed.get(false).stream()
                        .map(each -> BestCase.of(each.pod, nodes))
                        .toList()))
                .as("denied, but bound")
                .isEmpty();
        byAllowed.get(false).forEach(each -> tally.add(false, "deny", ""));
        for (Asked each : byAllowed.get(true)) {
            boolean bound = scheduler.isBoundAlone(
                    each.answer.patched(),
                    Duration.ofSeconds(each.answer.warnings().isEmpty() ? 30 : 2));
            assertThat(bound || !scheduler.isBoundAtOnce(BestCase.of(each.pod, nodes)))
                    .as("stranded: %s", each)
                    .isTrue();
            tally.add(bound, each.answer.verdict(), each.toString());
        }
    }

    /** Relabels one node, and adds a pool of another model. */
    private void change(List<JsonNode> nodes, Random random, String pool) {
        JsonNode relabelled = nodes.get(random.nextInt(nodes.size()));
        cluster.patch(
                "/api/v1/nodes/" + name(relabelled),
                "{\"metadata\": {\"labels\": {\"tier\": \"" + (1 + random.nextInt(3)) + "\"}}}");
        ObjectNode node = Yaml.gpuNode(pool, pool, List.of("z-a", "z-b", "z-c").get(random.nextInt(3)));
        node.withObject("/metadata/labels")
                .put(POOL, pool)
                .put("cloud.google.com/gke-accelerator", "nvidia-h100-80gb")
                .remove("gpu-usher/pool");
        node.remove("spec");
        cluster.create(node);
        nodes.add(node);
    }

    private void setTaints(JsonNode node, JsonNode taints) {
        cluster.patch("/api/v1/nodes/" + name(node), "{\"spec\": {\"taints\": " + taints + "}}");
    }

    private static String name(JsonNode node) {
        return node.at("/metadata/name").asString();
    }
}
