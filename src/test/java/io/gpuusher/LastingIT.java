package io.gpuusher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gpuusher.input.Json;
import io.gpuusher.support.Answered;
import io.gpuusher.support.Costly;
import io.gpuusher.support.Embedded;
import io.gpuusher.support.Forked;
import io.gpuusher.support.RealCluster;
import io.gpuusher.support.RealScheduler;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** On the real API server and scheduler: only what lasts denies a pod or goes into its patch. */
@ExtendWith(VertxExtension.class)
class LastingIT {
    private static final String FENCE = "{key: zorp, effect: NoSchedule}";
    private static final String MEMORY = "/api/v1/namespaces/default/configmaps/gpu-usher-pools";

    private Vertx vertx;
    private RealCluster cluster;
    private RealScheduler scheduler;

    @BeforeEach
    void connect(Vertx given) throws IOException {
        vertx = given;
        cluster = new RealCluster(vertx);
        scheduler = new RealScheduler(cluster);
        cluster.clear();
    }

    private Webhook start() {
        return new Embedded(vertx, "--kubeconfig", cluster.kubeconfig()).ready();
    }

    private static JsonNode naming(String pool) {
        return Costly.annotated(Yaml.pod("nvidia.com/gpu: 1", ""), "gpu-usher/pool", pool);
    }

    private String remembered() {
        return cluster.get("/api/v1/namespaces/default/configmaps")
                .path("items")
                .findValuesAsString("pools.json")
                .toString();
    }

    @Test
    void aTaintIsAFenceUntilANodeJoinsWithIt() {
        Instant first = Instant.parse(cluster.create(Yaml.gpuNode("only", "a", "z1"))
                .at("/metadata/creationTimestamp")
                .asString());
        try (Webhook webhook = start()) {
            await().until(() -> remembered().contains("z1"));
            cluster.patch(
                    "/api/v1/nodes/only",
                    Yaml.parse("{spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}, " + FENCE + "]}}")
                            .toString());
            webhook.awaitVerdict(naming("a"), "warn");
        }
        try (Webhook webhook = start()) {
            Answered fenced = webhook.admit(naming("a"));
            assertThat(fenced.warnings()).first().asString().contains("zorp", "pools[].taints");
            scheduler.catchUp("");
            assertThat(scheduler.boundAmong(List.of(fenced.patched()))).isEmpty();
            assertThat(Json.MAPPER
                            .readTree(cluster.get(MEMORY).at("/data/pools.json").asString())
                            .path("templates")
                            .toString())
                    .contains("z1")
                    .doesNotContain("zorp");

            // Creation times are in whole seconds.
            await().until(() -> Instant.now().isAfter(first.plusSeconds(1)));
            ObjectNode joining = Yaml.gpuNode("new", "a", "z1");
            joining.withArray("/spec/taints").add(Yaml.parse(FENCE));
            cluster.create(joining);
            webhook.awaitVerdict(naming("a"), "allow");
            assertThat(scheduler.isBoundAlone(webhook.admit(naming("a")).patched(), Duration.ofSeconds(30)))
                    .isTrue();
        }
    }

    private static ObjectNode ofModel(String model) {
        ObjectNode node = Yaml.gpuNode(model, model, "z1");
        node.withObject("/metadata/labels").put("cloud.google.com/gke-accelerator", model);
        return node;
    }

    @Test
    void aWaitingPodReachesAPoolOfAnotherModelThatComesLater() {
        cluster.create(ofModel("nvidia-l4"));
        try (Webhook webhook = start()) {
            for (String name : List.of("holder", "waiting")) {
                ObjectNode pod = Yaml.pod("nvidia.com/gpu: 2", "");
                pod.withObject("/metadata").put("name", name);
                cluster.create(webhook.admit(pod).patched());
                await().until(() -> !cluster.get(RealScheduler.PODS + "/" + name)
                        .at("/status/conditions")
                        .isEmpty());
            }
        }
        cluster.create(ofModel("nvidia-tesla-t4"));
        await().atMost(Duration.ofSeconds(60))
                .until(() -> cluster.get(RealScheduler.PODS)
                        .path("items")
                        .findValuesAsString("nodeName")
                        .equals(List.of("nvidia-l4", "nvidia-tesla-t4")));
    }

    /** Past 500 objects, a kind is confirmed by a watch and not by a list. */
    @Test
    void aNodeThatHasJustJoinedALargeClusterCounts() {
        IntStream.range(0, 520).forEach(at -> cluster.create(Yaml.gpuNode("n" + at, "a", "z1")));
        try (Webhook webhook = start()) {
            for (int at = 0; at < 5; at++) {
                assertThat(webhook.admit(naming("late" + at)).verdict()).isEqualTo("deny");
                cluster.create(Yaml.gpuNode("late" + at, "late" + at, "z1"));
                assertThat(webhook.admit(naming("late" + at)).verdict()).isEqualTo("allow");
            }
        }
    }

    @Test
    void nothingThatIsMadeJustAfterWhatItNeedsIsRefusedOrLeftUnpatched(@TempDir Path folder) throws IOException {
        cluster.create(Yaml.gpuNode("first", "a", "z1"));
        AtomicBoolean running = new AtomicBoolean(true);
        try (Dependencies dependencies = new Dependencies(cluster);
                Webhook webhook = new Forked(vertx, folder, "--kubeconfig", cluster.kubeconfig()).ready()) {
            IntStream.range(0, Runtime.getRuntime().availableProcessors())
                    .forEach(core -> new Thread(() -> {
                                while (running.get()) {
                                    Thread.onSpinWait();
                                }
                            })
                            .start());
            for (int at = 0; at < 200; at++) {
                cluster.create(Yaml.gpuNode("joining-" + at, "a", "z1"));
                JsonNode pod = dependencies.make(at);
                boolean asWorkload = at % 8 >= 4;
                Answered answer = webhook.admit(asWorkload ? Yaml.deployment(pod) : pod);
                assertThat(answer.messages()).as("pair %d", at).isEmpty();
                assertThat(asWorkload || answer.patch().toString().contains("\"key\":\"nvidia.com/gpu\""))
                        .as("pair %d is patched", at)
                        .isTrue();
            }
        } finally {
            running.set(false);
        }
    }

    /** What a pod may need first, of four kinds. Karpenter's type is installed only when the first NodePool is wanted. */
    private record Dependencies(RealCluster cluster) implements AutoCloseable {
        private static final String DRA = "/apis/resource.k8s.io/v1/";

        Dependencies {
            cluster.create(
                    DRA + "deviceclasses",
                    Yaml.parse(
                            "{metadata: {name: gpu.nvidia.com}, spec: {selectors: [{cel: {expression: \"device.driver == 'gpu.nvidia.com'\"}}]}}"));
            cluster.create(
                    DRA + "resourceslices",
                    Yaml.parse(
                            "{metadata: {name: first}, spec: {driver: gpu.nvidia.com, nodeName: first, pool: {name: first, generation: 1, resourceSliceCount: 1}, devices: [{name: gpu-0}]}}"));
        }

        /** Returns a pod that can run only with what has just been made. */
        JsonNode make(int at) {
            String name = "pair-" + at;
            switch (at % 4) {
                case 0 -> {
                    cluster.create(
                            DRA + "namespaces/default/resourceclaimtemplates",
                            Yaml.parse(
                                    "{metadata: {name: " + name
                                            + "}, spec: {spec: {devices: {requests: [{name: g, exactly: {deviceClassName: gpu.nvidia.com}}]}}}}"));
                    return Yaml.pod("", "resourceClaims: [{name: g, resourceClaimTemplateName: " + name + "}]");
                }
                case 1 -> {
                    if (at == 1) {
                        cluster.install("karpenter.sh", "v1", "NodePool", "Cluster");
                    }
                    cluster.create("/apis/karpenter.sh/v1/nodepools", Yaml.parse("""
            {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: %s}, spec: {template: {spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}],
              requirements: [{key: karpenter.k8s.aws/instance-gpu-name, operator: In, values: [l4]}]}}}}""".formatted(name)));
                    return Yaml.pod("nvidia.com/gpu: 1", "nodeSelector: {karpenter.sh/nodepool: " + name + "}");
                }
                case 2 -> {
                    cluster.create(Yaml.gpuNode(name, name, "z1"));
                    return naming(name);
                }
                default -> {
                    cluster.patch(
                            "/api/v1/nodes/first",
                            "{\"metadata\": {\"labels\": {\"kubernetes.io/arch\": \"" + name + "\"}}}");
                    return Yaml.pod(
                            "nvidia.com/gpu: 1",
                            "nodeSelector: {kubernetes.io/hostname: first, kubernetes.io/arch: " + name + "}");
                }
            }
        }

        @Override
        public void close() {
            Stream.of("namespaces/default/resourceclaimtemplates", "resourceslices", "deviceclasses")
                    .forEach(plural -> cluster.delete(DRA + plural));
            cluster.uninstall("nodepools.karpenter.sh");
        }
    }
}
