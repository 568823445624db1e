package io.gpuusher.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gpuusher.input.Pem;
import io.gpuusher.support.Webhook;
import io.gpuusher.tls.Authority;
import io.gpuusher.tls.Identity;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The two servers that we are measured against, each on the first core. */
final class Peers implements AutoCloseable {
    private final Path certificate = Subject.WORK.resolve("peer.crt");
    private final Path key = Subject.WORK.resolve("peer.key");
    private final String floorPort = Subject.SPARE_PORTS.get(0);
    private final String opaPort = Subject.SPARE_PORTS.get(1);
    private final List<Process> running = new ArrayList<>();
    private final Vertx vertx;
    private final Path review;
    private final String roots;

    Peers(Vertx vertx, Path review) throws IOException {
        this.vertx = vertx;
        this.review = review;
        Identity identity = Authority.create(Instant.now(), Duration.ofDays(1))
                .issue(List.of("127.0.0.1"), Instant.now(), Duration.ofDays(1));
        roots = Pem.write(identity.roots());
        Files.writeString(certificate, Pem.write(identity.chain()));
        Files.writeString(key, Pem.write(identity.key()));
    }

    Load floor() throws IOException {
        return start(
                Subject.inImage(List.of(
                        "java",
                        "@/app/jvm.options",
                        "-XX:MaxRAM=256m",
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        "/app/gpu-usher.jar:" + Subject.WORK.resolve("test-classes"),
                        Floor.class.getName(),
                        certificate.toString(),
                        key.toString(),
                        floorPort)),
                floorPort,
                "/",
                "\"allowed\":true");
    }

    Load opa() throws IOException {
        Path data = Files.writeString(
                Subject.WORK.resolve("data.json"), Fleet.opaData().toString());
        return start(
                new ProcessBuilder(
                                "taskset",
                                "-c",
                                "0",
                                "opa",
                                "run",
                                "--server",
                                "--skip-version-check",
                                "--log-level",
                                "error",
                                "--optimize-store-for-read-speed",
                                "--addr",
                                "127.0.0.1:" + opaPort,
                                "--tls-cert-file",
                                certificate.toString(),
                                "--tls-private-key-file",
                                key.toString(),
                                "src/test/resources/bench/policy.rego",
                                data.toString())
                        .inheritIO(),
                opaPort,
                "/v0/data/admission/main",
                "\"patch\":\"W3s");
    }

    private Load start(ProcessBuilder server, String port, String route, String rightAnswer) throws IOException {
        running.add(server.start());
        var client = vertx.createHttpClient(Webhook.trusting(roots));
        var request = new RequestOptions()
                .setMethod(HttpMethod.POST)
                .setPort(Integer.parseInt(port))
                .setURI(route);
        await().ignoreExceptions()
                .atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(Webhook.call(client, request, Buffer.buffer(Files.readString(review)))
                                .await()
                                .body())
                        .contains(rightAnswer));
        return new Load("https://127.0.0.1:" + port + route, review);
    }

    @Override
    public void close() {
        running.forEach(process -> process.destroyForcibly().onExit().join());
    }
}
