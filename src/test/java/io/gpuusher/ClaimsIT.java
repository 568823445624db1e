package io.gpuusher;

import io.gpuusher.support.Answered;
import io.gpuusher.support.DeviceWorld;
import io.gpuusher.support.Embedded;
import io.gpuusher.support.RealCluster;
import io.gpuusher.support.RealScheduler;
import io.gpuusher.support.Tally;
import io.gpuusher.support.Webhook;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Verdicts on DRA claims against what the real scheduler allocates. E2E_PODS and E2E_SEED choose how many, and which. */
@ExtendWith(VertxExtension.class)
class ClaimsIT {
    private static final String API = "/apis/resource.k8s.io/v1/";
    private static final String CLAIMS = API + "namespaces/default/resourceclaims";
    private static final int PODS_PER_CLUSTER = 48;

    @Test
    void givesFirmAndRightAnswers(Vertx vertx) throws IOException {
        RealCluster cluster = new RealCluster(vertx);
        Tally tally = new Tally();
        cluster.create(API + "deviceclasses", DeviceWorld.CLASS);
        int pods = Integer.parseInt(System.getenv().getOrDefault("E2E_PODS", "400"));
        long first = Long.parseLong(System.getenv().getOrDefault("E2E_SEED", "1"));
        try {
            for (long seed = first; (seed - first) * PODS_PER_CLUSTER < pods; seed++) {
                compare(seed, cluster, vertx, tally);
            }
        } finally {
            Stream.of(API + "deviceclasses", API + "resourceslices", CLAIMS).forEach(cluster::delete);
        }
        tally.requireFirmAndRight("DRA claims", 100);
    }

    private static void compare(long seed, RealCluster cluster, Vertx vertx, Tally tally) {
        DeviceWorld world = new DeviceWorld(seed);
        cluster.clear();
        Stream.of(API + "resourceslices", CLAIMS).forEach(cluster::delete);
        for (int at = 0; at < 5; at++) {
            cluster.create(DeviceWorld.node("n" + at, "z" + at % 2));
            cluster.create(API + "resourceslices", world.slice("n" + at));
        }
        List<ObjectNode> pods = new ArrayList<>();
        for (int at = 0; at < PODS_PER_CLUSTER; at++) {
            String name = "s" + seed + "-" + at;
            List<String> claims = at % 6 == 0 ? List.of(name, name + "b") : List.of(name);
            claims.forEach(claim -> cluster.create(CLAIMS, world.claim(claim)));
            pods.add(world.pod(name, claims));
        }
        Map<ObjectNode, Answered> answers = new LinkedHashMap<>();
        try (Webhook webhook = new Embedded(vertx, "--kubeconfig", cluster.kubeconfig()).ready()) {
            pods.forEach(pod -> answers.put(pod, webhook.admit(pod, request -> request.put("dryRun", true))));
        }
        RealScheduler scheduler = new RealScheduler(cluster);
        scheduler.catchUp("");
        answers.forEach((pod, answer) -> {
            ObjectNode tolerant = pod.deepCopy();
            tolerant.withArray("/spec/tolerations").addObject().put("operator", "Exists");
            boolean possible = answer.allowed()
                    ? scheduler.isBoundAlone(
                            answer.patched(),
                            Duration.ofSeconds(answer.warnings().isEmpty() ? 60 : 2))
                    : scheduler.isBoundAtOnce(tolerant);
            tally.add(possible, answer.verdict(), answer.messages() + " " + pod + " " + release(pod, cluster));
        });
    }

    /** Frees the pod's devices, and returns what its claims asked for. */
    private static List<JsonNode> release(JsonNode pod, RealCluster cluster) {
        return pod.at("/spec/resourceClaims")
                .valueStream()
                .map(claim -> {
                    String path = CLAIMS + "/" + claim.path("resourceClaimName").asString();
                    JsonNode spec = cluster.get(path).path("spec");
                    cluster.releaseClaim(path);
                    return spec;
                })
                .toList();
    }
}
