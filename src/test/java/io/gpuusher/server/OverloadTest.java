package io.gpuusher.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gpuusher.bench.Fleet;
import io.gpuusher.input.Limits;
import io.gpuusher.support.Costly;
import io.gpuusher.support.Forked;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetSocket;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A process with the chart's memory limit, which exits if it runs out. */
@ExtendWith(VertxExtension.class)
class OverloadTest {
    private static final JsonNode GPU_POD = Yaml.pod("nvidia.com/gpu: 1", "");

    private Forked webhook;

    @BeforeEach
    void start(Vertx vertx, @TempDir Path folder) throws IOException {
        webhook = new Forked(vertx, folder, "--cluster", "examples/cluster.yaml");
    }

    @AfterEach
    void stop() {
        webhook.close();
    }

    private static String head(int length) {
        return "POST /validate HTTP/1.1\r\nHost: test\r\nContent-Length: " + length + "\r\n\r\n";
    }

    @Test
    void aThousandIdleOrSlowConnectionsShutNoOneOut(Vertx vertx) {
        NetClient client = webhook.rawClient(vertx);
        List<String> openings =
                List.of("", "POST /valid", head(60_000) + "{" + " ".repeat(10_000), head(Limits.BODY_BYTES) + "{");
        List<NetSocket> sockets = new ArrayList<>();
        for (int at = 0; at < 1000; at++) {
            sockets.add(client.connect(webhook.port(), "127.0.0.1").await());
            sockets.get(at).write(openings.get(at % openings.size())).await();
        }
        assertThat(webhook.admit(GPU_POD).verdict()).isEqualTo("allow");
        sockets.forEach(NetSocket::close);
        String large = Webhook.review(GPU_POD) + " ".repeat(6 << 20);
        await().until(() -> webhook.post("/validate", large).status() == 200);
    }

    @Test
    void anOversizedBodyIsRefusedBeforeItIsSent(Vertx vertx) {
        NetClient client = webhook.rawClient(vertx);
        List<String> answer = new CopyOnWriteArrayList<>();
        client.connect(webhook.port(), "127.0.0.1")
                .await()
                .handler(chunk -> answer.add(chunk.toString()))
                .write(head(1 << 30));
        await().until(() -> String.join("", answer).startsWith("HTTP/1.1 413"));
    }

    private void moveToTheLargestCluster(Vertx vertx, Path folder) throws IOException {
        // In parts, since a file is read whole.
        Path cluster = Files.createDirectory(folder.resolve("cluster"));
        for (int part = 0; part < 50; part++) {
            Stream<JsonNode> objects = Stream.concat(
                    IntStream.range(300 * part, 300 * (part + 1))
                            .mapToObj(at -> Yaml.gpuNode("node-" + at, "pool-" + at % 200, "zone-" + at % 3)),
                    IntStream.range(400 * part, 400 * (part + 1)).boxed().flatMap(Fleet::volumeAndClaim));
            Files.write(
                    cluster.resolve(part + ".json"),
                    objects.map(JsonNode::toString).toList());
        }
        webhook.close();
        webhook = new Forked(vertx, folder, "--cluster", cluster.toString());
        assertThat(webhook.admit(Yaml.pod("nvidia.com/gpu: 1", "nodeSelector: {kubernetes.io/hostname: node-7}"))
                        .verdict())
                .isEqualTo("allow");
    }

    @Test
    void manyLargestBodiesAtOnceAreAnsweredOrPutOff(Vertx vertx, @TempDir Path folder) throws IOException {
        moveToTheLargestCluster(vertx, folder);
        List<Buffer> bodies = Costly.largestBodies();
        List<Future<Webhook.Reply>> replies = IntStream.range(0, 40)
                .mapToObj(at -> webhook.send("/validate", bodies.get(at % bodies.size())))
                .toList();
        assertThat(webhook.admit(GPU_POD).verdict()).isEqualTo("allow");
        assertThat(replies.stream().map(reply -> reply.await().status()))
                .contains(200)
                .isSubsetOf(200, 503);
        bodies.forEach(body -> await().atMost(Duration.ofSeconds(30))
                .until(() -> webhook.send("/validate", body).await().status() == 200));
    }

    @Test
    void afterSigtermItAnswersUnreadyAndThenEndsCleanly() throws InterruptedException {
        webhook.ready().admit(GPU_POD);
        webhook.process().destroy();
        await().until(() -> webhook.get("/readyz").status() == 503);
        assertThat(webhook.admit(GPU_POD).verdict()).isEqualTo("allow");
        assertThat(webhook.process().waitFor()).isZero();
        assertThat(webhook.logged("decision")).hasSize(2);
    }
}
