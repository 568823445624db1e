package io.gpuusher.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gpuusher.bench.Fleet;
import io.gpuusher.support.Costly;
import io.gpuusher.support.Forked;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A process with 15,000 nodes, 20,000 volumes and the chart's memory limit, which exits if it runs out. */
@ExtendWith(VertxExtension.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LargeClusterTest {
    private static final JsonNode ON_A_HOST =
            Yaml.pod("nvidia.com/gpu: 1", "nodeSelector: {kubernetes.io/hostname: node-14999}");

    private Forked webhook;

    @BeforeAll
    void start(Vertx vertx, @TempDir Path folder) throws IOException {
        // In parts, since a file is read whole.
        Path cluster = Files.createDirectory(folder.resolve("cluster"));
        String node = Yaml.gpuNode("node-NUMBER", "pool-POOL", "zone-ZONE").toString();
        for (int part = 0; part < 50; part++) {
            Stream<String> nodes = IntStream.range(300 * part, 300 * (part + 1))
                    .mapToObj(at -> node.replace("NUMBER", Integer.toString(at))
                            .replace("POOL", Integer.toString(at % 200))
                            .replace("ZONE", Integer.toString(at % 3)));
            Stream<String> volumes = IntStream.range(400 * part, 400 * (part + 1))
                    .boxed()
                    .flatMap(Fleet::volumeAndClaim)
                    .map(JsonNode::toString);
            Files.write(
                    cluster.resolve(part + ".json"),
                    Stream.concat(nodes, volumes).toList());
        }
        webhook = new Forked(vertx, folder, "--cluster", cluster.toString());
    }

    @AfterAll
    void stop() {
        webhook.close();
    }

    @Test
    void noLegalPodKillsAReplica() {
        assertThat(webhook.admit(ON_A_HOST).verdict()).isEqualTo("allow");
        assertThat(webhook.admit(Yaml.pod("nvidia.com/gpu: 3", "nodeName: node-7"))
                        .denial())
                .contains("[TOO_LARGE]");
        assertThat(webhook.admit(Costly.shapes().get(0).apply(45_000)).warnings())
                .singleElement()
                .asString()
                .contains("the limit on this cluster");
        for (IntFunction<ObjectNode> shape : Costly.shapes()) {
            assertThat(webhook.admit(Costly.withinBudget(shape, pod -> Costly.isJudged(webhook.admit(pod)))))
                    .matches(Costly::isJudged);
            assertThat(Costly.isJudged(webhook.admit(shape.apply(600)))).isFalse();
        }
        assertThat(webhook.get("/healthz").status()).isEqualTo(200);
    }

    @Test
    void manyLargestBodiesAtOnceAreAnsweredOrPutOff() throws IOException {
        // The column of host names is then in the heap too.
        assertThat(webhook.admit(ON_A_HOST).verdict()).isEqualTo("allow");
        List<Buffer> bodies = Costly.largestBodies();
        List<Future<Webhook.Reply>> replies = IntStream.range(0, 40)
                .mapToObj(at -> webhook.send("/validate", bodies.get(at % bodies.size())))
                .toList();
        assertThat(webhook.admit(Yaml.pod("nvidia.com/gpu: 1", "")).verdict()).isEqualTo("allow");
        // On a busy machine this sender can fall silent for a second, and its body then gives way with 408.
        assertThat(replies.stream().map(reply -> reply.await().status()))
                .contains(200)
                .isSubsetOf(200, 408, 503);
        bodies.forEach(body -> await().atMost(Duration.ofSeconds(30))
                .until(() -> webhook.send("/validate", body).await().status() == 200));
    }
}
