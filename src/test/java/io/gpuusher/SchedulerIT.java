package io.gpuusher;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.support.Answered;
import io.gpuusher.support.BestCase;
import io.gpuusher.support.Embedded;
import io.gpuusher.support.Forked;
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
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Our verdicts against the real kube-scheduler's. E2E_PODS and E2E_SEED choose how many, and which. */
@ExtendWith(VertxExtension.class)
class SchedulerIT {
    private static final int PODS_PER_CLUSTER = 100;
    private static final String PODS = "/api/v1/namespaces/default/pods";

    private final List<String> disagreements = new ArrayList<>();
    private int admitted;
    private int denied;
    private int warned;
    private RealCluster cluster;
    private RealScheduler scheduler;

    @TempDir
    Path folder;

    @BeforeEach
    void connect(Vertx vertx) throws IOException {
        cluster = new RealCluster(vertx);
        scheduler = new RealScheduler(cluster);
    }

    @Test
    void agreesOnEveryPod(Vertx vertx) throws Exception {
        int pods = Integer.parseInt(System.getenv().getOrDefault("E2E_PODS", "2000"));
        for (long seed = Long.parseLong(System.getenv().getOrDefault("E2E_SEED", "1"));
                admitted + denied < pods;
                seed++) {
            compare(seed, Duration.ofSeconds(60), flags -> new Embedded(vertx, flags));
            assertThat(disagreements).isEmpty();
        }
        System.out.printf(
                "note: %d admitted pods were bound, and %d denied pods could not be scheduled%n", admitted, denied);
        assertThat(warned).as("only warned, for a fence").isLessThanOrEqualTo(pods / 20);
        assertThat(List.of(admitted, denied)).allMatch(count -> count >= pods / 4);
    }

    /** Each fault is compiled into a copy of one class, which a webhook of its own then loads. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Math::max|Quantity::add|denied, but bound",
                "case SIDECAR -> {|case SIDECAR -> { if (running != null) { continue; }|admitted, but not bound"
            })
    void catchesAPlantedFault(String right, String wrong, String symptom, Vertx vertx) throws Exception {
        String source = Files.readString(Path.of("src/main/java/io/gpuusher/model/Container.java"));
        assertThat(source).contains(right);
        Path planted = Files.writeString(folder.resolve("Container.java"), source.replace(right, wrong));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                System.getProperty("java.class.path"),
                                "-d",
                                folder.toString(),
                                planted.toString()))
                .isZero();
        for (long seed = 1; seed <= 20 && disagreements.isEmpty(); seed++) {
            compare(seed, Duration.ofSeconds(10), flags -> new Forked(vertx, folder, flags));
        }
        assertThat(disagreements).isNotEmpty().allMatch(found -> found.startsWith(symptom));
    }

    private interface Starter {
        Webhook start(String... flags) throws IOException;
    }

    private void compare(long seed, Duration timeout, Starter starter) throws IOException {
        RandomWorld world = new RandomWorld(seed);
        cluster.clear();
        world.objects().forEach(cluster::create);
        awaitSchedulersView(world);
        List<JsonNode> runnable = new ArrayList<>();
        List<JsonNode> hopeless = new ArrayList<>();
        List<JsonNode> fenced = new ArrayList<>();
        try (Webhook webhook = starter.start(
                        "--kubeconfig",
                        cluster.kubeconfig(),
                        "--config",
                        Files.writeString(folder.resolve("config"), "rememberPools: 0")
                                .toString())
                .ready()) {
            for (int at = 0; at < PODS_PER_CLUSTER; at++) {
                JsonNode pod = world.pod("seed" + seed + "-pod" + at);
                // A dry run gives the pod its defaults, as the API server does before it calls a webhook.
                Answered answer = webhook.admit(
                        ((ObjectNode) cluster.create(PODS + "?dryRun=All", pod)).without("status"),
                        request -> request.put("dryRun", true));
                assertThat(answer.warnings()).allMatch(warning -> warning.contains("is fenced off"));
                if (!answer.warnings().isEmpty()) {
                    fenced.add(answer.patched());
                } else if (answer.allowed()) {
                    runnable.add(answer.patched());
                } else {
                    hopeless.add(BestCase.of(pod, world.objects()));
                }
            }
        }
        warned += fenced.size();
        disagreements.addAll(scheduler.boundAmong(fenced).stream()
                .map(pod -> "denied, but bound past a fence: " + pod)
                .toList());
        admitted += runnable.size();
        denied += hopeless.size();
        disagreements.addAll(scheduler.boundAmong(hopeless).stream()
                .map(pod -> "denied, but bound: " + pod)
                .toList());
        runnable.stream()
                .filter(pod -> !scheduler.isBoundAlone(pod, timeout))
                .findFirst()
                .ifPresent(pod -> disagreements.add("admitted, but not bound: " + pod));
    }

    private void awaitSchedulersView(RandomWorld world) {
        String claim = world.objects()
                .get(world.objects().size() - 1)
                .at("/metadata/name")
                .asString();
        scheduler.catchUp("volumes: [{name: v, persistentVolumeClaim: {claimName: " + claim + "}}]");
    }
}
