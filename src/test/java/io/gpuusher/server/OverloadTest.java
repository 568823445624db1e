package io.gpuusher.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gpuusher.input.Limits;
import io.gpuusher.support.Forked;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetSocket;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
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
