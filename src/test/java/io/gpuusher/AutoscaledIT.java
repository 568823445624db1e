package io.gpuusher;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.support.Answered;
import io.gpuusher.support.AutoscaledWorld;
import io.gpuusher.support.Embedded;
import io.gpuusher.support.Filters;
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
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** Verdicts on a cluster that is mostly at zero, against what the real scheduler does with it at full size. */
@ExtendWith(VertxExtension.class)
class AutoscaledIT {
    private static final String STATUSES = "/api/v1/namespaces/kube-system/configmaps";
    private static final String STATUS = STATUSES + "/cluster-autoscaler-status";

    @ParameterizedTest
    @EnumSource
    void givesFirmAndRightAnswersFromMemory(AutoscaledWorld.Platform platform, Vertx vertx) throws IOException {
        RealCluster cluster = new RealCluster(vertx);
        Tally tally = new Tally();
        long first = Long.parseLong(System.getenv().getOrDefault("E2E_SEED", "1"));
        for (long seed = first; seed < first + 3; seed++) {
            AutoscaledWorld world = new AutoscaledWorld(platform, seed);
            cluster.clear();
            cluster.create(STATUSES, world.status(List.of()));
            try {
                compare(world, cluster, vertx, tally);
            } finally {
                cluster.delete(STATUS);
            }
        }
        tally.requireFirmAndRight(platform.name(), 80);
    }

    private static void compare(AutoscaledWorld world, RealCluster cluster, Vertx vertx, Tally tally) {
        world.nodes().forEach(cluster::create);
        new Embedded(vertx, "--kubeconfig", cluster.kubeconfig()).ready().close();
        List<JsonNode> gone = world.toScaleDown();
        gone.forEach(node ->
                cluster.delete("/api/v1/nodes/" + node.at("/metadata/name").asString()));
        cluster.patch(STATUS, world.status(gone).toString());
        Map<JsonNode, Answered> answers = new LinkedHashMap<>();
        try (Webhook webhook = new Embedded(vertx, "--kubeconfig", cluster.kubeconfig()).ready()) {
            IntStream.range(0, 120)
                    .mapToObj(at -> world.pod("pod-" + at))
                    .forEach(pod -> answers.put(pod, webhook.admit(pod, request -> request.put("dryRun", true))));
        }

        gone.forEach(cluster::create);
        RealScheduler scheduler = new RealScheduler(cluster);
        scheduler.catchUp("");
        // The plain filters only sort the pods; the scheduler confirms each, and an admitted one as it was patched.
        Filters filters = new Filters(world.nodes());
        List<JsonNode> hopeless = new ArrayList<>();
        answers.forEach((pod, answer) -> {
            boolean possible = !filters.nodesFor(world.bestCase(pod)).isEmpty();
            if (possible) {
                assertThat(scheduler.isBoundAlone(
                                answer.allowed() ? answer.patched() : world.bestCase(pod), Duration.ofSeconds(60)))
                        .as("%s", answer)
                        .isTrue();
            } else {
                hopeless.add(world.bestCase(pod));
            }
            tally.add(possible, answer.verdict(), pod + " " + answer.messages());
        });
        assertThat(scheduler.boundAmong(hopeless)).isEmpty();
    }
}
