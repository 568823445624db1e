package io.gpuusher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gpuusher.admission.Verdict;
import io.gpuusher.decision.message.Code;
import io.gpuusher.history.Backlog;
import io.gpuusher.history.HistoryMaps;
import io.gpuusher.history.HistoryWriter;
import io.gpuusher.history.Refusal;
import io.gpuusher.kube.Api;
import io.gpuusher.support.Embedded;
import io.gpuusher.support.FaultyProxy;
import io.gpuusher.support.Forked;
import io.gpuusher.support.RealCluster;
import io.gpuusher.support.Run;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import io.gpuusher.usage.ObjectRef;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The history in the real API server, under faults. e2e/suites/history.sh has it with the chart. */
@ExtendWith(VertxExtension.class)
class HistoryIT {
    private static final String MAPS = "/api/v1/namespaces/default/configmaps";
    private static final JsonNode MISSPELT = Yaml.pod("nvidia/gpu: 1", "");

    @TempDir
    Path folder;

    private final RealCluster cluster;

    HistoryIT(Vertx vertx) throws IOException {
        cluster = new RealCluster(vertx);
    }

    @BeforeEach
    @AfterEach
    void clear() {
        cluster.clear();
    }

    private Run history(String namespace) {
        return Run.of("history", "-n", namespace, "-o", "json", "--kubeconfig", cluster.kubeconfig());
    }

    private void awaitCount(String namespace, long count) {
        await().ignoreExceptions()
                .atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(kept(history(namespace).json())).isEqualTo(count));
    }

    private static long kept(JsonNode history) {
        return history.get("entries")
                .valueStream()
                .mapToLong(entry -> entry.path("count").asLong())
                .sum();
    }

    private static void refuse(Webhook webhook, String namespace, int times) {
        IntStream.range(0, times)
                .forEach(at -> webhook.response("/validate", MISSPELT, request -> request.put("namespace", namespace)));
    }

    @Test
    void aWriteWhoseAnswerWasLostIsNotCountedTwiceAndADryRunIsNotCounted(Vertx vertx) throws IOException {
        FaultyProxy proxy = new FaultyProxy(vertx, cluster, false);
        try (Webhook first = new Embedded(vertx, "--kubeconfig", proxy.kubeconfig(folder)).ready();
                Webhook second = new Embedded(vertx, "--kubeconfig", cluster.kubeconfig()).ready()) {
            proxy.cause(FaultyProxy.Fault.WRITES_UNANSWERED);
            refuse(first, "default", 30);
            refuse(second, "default", 12);
            second.response("/validate", MISSPELT, request -> request.put("dryRun", true));
            awaitCount("default", 42);
            proxy.cause(FaultyProxy.Fault.NONE);
            refuse(first, "default", 8);
        }
        assertThat(kept(history("default").json())).isEqualTo(50);
    }

    @Test
    void whatWasCountedOutlivesASigkill(Vertx vertx) throws IOException {
        try (Forked webhook = new Forked(vertx, folder, "--kubeconfig", cluster.kubeconfig())) {
            refuse(webhook.ready(), "default", 20);
            awaitCount("default", 20);
            refuse(webhook, "default", 5);
        }
        assertThat(kept(history("default").json())).isBetween(20L, 25L);
    }

    @Test
    void aFloodDisplacesNoOtherNamespace() {
        // These two share a ConfigMap.
        String flood = "flood";
        String quiet = "quiet-7";
        Backlog backlog = new Backlog(Clock.systemUTC());
        BiConsumer<String, Integer> refuse = (namespace, at) -> backlog.add(new Refusal(
                namespace,
                new ObjectRef("v1", "Pod", "pod-" + at, ""),
                Optional.empty(),
                false,
                "u",
                Code.TOO_LARGE,
                Verdict.DENY,
                true,
                "message " + at));
        try (Api api = Api.connect(Path.of(cluster.kubeconfig()), null)) {
            HistoryWriter writer = new HistoryWriter(
                    backlog,
                    new HistoryMaps(api, "default", HistoryMaps.DEFAULT_PREFIX),
                    (namespace, object) -> Optional.empty(),
                    () -> Duration.ofDays(1),
                    Clock.systemUTC());
            for (int at = 0; at < 100_000; at++) {
                refuse.accept(flood, at);
                if (at % 1_000 == 0) {
                    refuse.accept(quiet, at);
                }
                if (at % 10_000 == 9_999) {
                    writer.flush();
                }
            }
        }
        assertThat(cluster.get(MAPS).path("items")).hasSize(1);
        assertThat(history(quiet).json().path("entries")).hasSize(100);
        JsonNode flooded = history(flood).json();
        assertThat(kept(flooded) + flooded.path("dropped").asLong()).isEqualTo(100_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"version\": 2}", "{\"vers"})
    void whatCannotBeReadIsReportedAndNeverOverwritten(String stored, Vertx vertx) {
        ObjectNode map = Yaml.object("{apiVersion: v1, kind: ConfigMap, metadata: {name: gpu-usher-history-1}}");
        map.putObject("data").put("history.json", stored);
        cluster.create(map);
        try (Webhook webhook = new Embedded(vertx, "--kubeconfig", cluster.kubeconfig()).ready()) {
            refuse(webhook, "default", 1);
            refuse(webhook, "ads", 1);
            await().atMost(Duration.ofSeconds(60)).until(() -> webhook.metric("gpu_usher_history_unwritable") == 1);
            awaitCount("ads", 1);
            assertThat(webhook.logged("history not saved")).hasSize(1);
        }
        assertThat(history("ads"))
                .matches(run -> run.status() == 2 && run.err().contains("ConfigMap default/gpu-usher-history-1"));
        assertThat(cluster.get(MAPS + "/gpu-usher-history-1")
                        .at("/data/history.json")
                        .asString())
                .isEqualTo(stored);
    }
}
