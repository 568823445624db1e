package io.gpuusher.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gpuusher.cli.option.ServeOptions;
import io.gpuusher.kube.Reflector;
import io.gpuusher.support.Embedded;
import io.gpuusher.support.FaultyProxy;
import io.gpuusher.support.Yaml;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.junit5.VertxExtension;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What a bad day does to a replica that is told to stop. */
@ExtendWith(VertxExtension.class)
@Timeout(60)
class ShutdownTest {
    private static final String[] LOOPBACK = {"--bind=127.0.0.1", "--port=0", "--health-port=0"};

    @Test
    void aLogThatNothingReadsIsGivenUp() throws InterruptedException {
        CompletableFuture<Void> read = new CompletableFuture<>();
        OutputStream blocked = new OutputStream() {
            @Override
            public void write(int unused) {
                read.join();
            }
        };
        WebhookServer server = ServeOptions.of(
                        Stream.concat(Stream.of(LOOPBACK), Stream.of("--cluster=examples/cluster.yaml"))
                                .toArray(String[]::new))
                .start(blocked, Reflector.Pace.USUAL);
        assertThat(server.closeWithin(Duration.ofMillis(500))).isFalse();
        read.complete(null);
        assertThat(server.closeWithin(Duration.ofSeconds(50))).isTrue();
    }

    @Test
    void anApiServerThatHangsIsGivenUpAndTheDecisionsAreLoggedFirst(Vertx vertx, @TempDir Path folder)
            throws Exception {
        HttpServer silent = vertx.createHttpServer()
                .requestHandler(request -> {})
                .listen(0, "127.0.0.1")
                .await();
        try (Embedded webhook =
                new Embedded(vertx, "--kubeconfig", FaultyProxy.kubeconfig(folder, silent.actualPort()))) {
            IntStream.range(0, 12).forEach(at -> webhook.admit(Yaml.pod("nvidia/gpu: 1", "")));
            assertThat(webhook.service().closeWithin(Duration.ofSeconds(2))).isFalse();
            await().until(() -> webhook.logged("decision").stream()
                            .mapToInt(line -> line.path("count").asInt())
                            .sum()
                    == 12);
            silent.close().await();
        }
    }
}
