package io.gpuusher.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gpuusher.history.Backlog;
import io.gpuusher.input.Limits;
import io.gpuusher.input.Pem;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.support.Snapshots;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import io.gpuusher.telemetry.AuditTrail;
import io.gpuusher.telemetry.DecisionLog;
import io.gpuusher.telemetry.Metrics;
import io.gpuusher.telemetry.RecordPath;
import io.gpuusher.tls.Authority;
import io.gpuusher.tls.Bundles;
import io.gpuusher.tls.Identity;
import io.gpuusher.tls.Rotation;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetClientOptions;
import io.vertx.core.net.NetSocket;
import io.vertx.junit5.VertxExtension;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The answers that are no admission response, and the faults that a whole server cannot be made to have. */
@ExtendWith(VertxExtension.class)
class RoutesTest {
    private static final String REVIEW =
            Webhook.review(Yaml.pod("amd.com/gpu: 1", "")).toString();
    private static final Snapshot HEALTHY = Snapshots.of(List.of(), "");

    private final Metrics metrics = new Metrics();
    private NetClient client;
    private int port;

    private void serve(Vertx vertx, Supplier<Snapshot> snapshots, Duration deadline) {
        Clock clock = Clock.systemUTC();
        Identity identity = Authority.create(clock.instant(), Duration.ofDays(1))
                .issue(List.of("127.0.0.1"), clock.instant(), Duration.ofDays(1));
        Rotation rotation = new Rotation(() -> identity, Bundles.NONE, Duration.ofHours(1), clock);
        rotation.poll();
        port = Port.https(
                        vertx,
                        "127.0.0.1",
                        0,
                        rotation.key(),
                        new Routes(
                                vertx,
                                new Dispatcher(vertx, snapshots, Optional.empty()),
                                new AuditTrail(
                                        new DecisionLog(),
                                        metrics,
                                        new Backlog(clock),
                                        Optional.empty(),
                                        RecordPath.none()),
                                deadline))
                .port();
        client = vertx.createNetClient(new NetClientOptions()
                .setSsl(true)
                .setHostnameVerificationAlgorithm("HTTPS")
                .setTrustOptions(Webhook.trusting(Pem.write(identity.roots())).getTrustOptions()));
    }

    /** All that the server says before it hangs up. */
    private String exchange(String start, String headers, String body) {
        StringBuilder answer = new StringBuilder();
        AtomicBoolean closed = new AtomicBoolean();
        client.connect(port, "127.0.0.1")
                .await()
                .handler(answer::append)
                .closeHandler(unused -> closed.set(true))
                .write(start + " HTTP/1.1\r\nHost: test\r\nConnection: close\r\n" + headers + "\r\n\r\n" + body);
        await().atMost(Duration.ofSeconds(60)).untilTrue(closed);
        return answer.toString();
    }

    private String post(String route, String body) {
        return exchange("POST " + route, "Content-Length: " + body.length(), body);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, BodyBudget.SMALL})
    void ourOwnFaultIsA500AndNeverADenial(int padding, Vertx vertx) {
        serve(
                vertx,
                () -> {
                    throw new IllegalStateException("a secret detail");
                },
                Duration.ofMinutes(1));
        assertThat(Stream.of("/mutate", "/validate").map(route -> post(route, REVIEW + " ".repeat(padding))))
                .allSatisfy(
                        answer -> assertThat(answer).startsWith("HTTP/1.1 500").doesNotContain("allowed", "secret"));
        assertThat(metrics.scrape()).contains("http_errors_total{status=\"500\"} 2");
    }

    @Test
    void anotherMethodIsA405ThatNamesTheRightOne(Vertx vertx) {
        serve(vertx, () -> HEALTHY, Duration.ofMinutes(1));
        assertThat(exchange("GET /mutate", "Accept: */*", ""))
                .startsWith("HTTP/1.1 405")
                .containsIgnoringCase("allow: POST");
        assertThat(metrics.scrape()).contains("http_errors_total{status=\"405\"} 1");
    }

    @Test
    void aBodyThatStallsIsA408(Vertx vertx) {
        serve(vertx, () -> HEALTHY, Duration.ofMillis(200));
        assertThat(exchange("POST /validate", "Content-Length: 1000", "{")).startsWith("HTTP/1.1 408");
    }

    @Test
    void aPauseOfOurOwnIsNotHeldAgainstASender(Vertx vertx) {
        Duration deadline = Duration.ofMillis(1500);
        AtomicBoolean paused = new AtomicBoolean();
        serve(
                vertx,
                () -> {
                    if (!paused.getAndSet(true)) {
                        new CompletableFuture<>()
                                .completeOnTimeout("", deadline.toMillis() + 200, TimeUnit.MILLISECONDS)
                                .join();
                    }
                    return HEALTHY;
                },
                deadline);
        List<Buffer> answers = new CopyOnWriteArrayList<>();
        NetSocket sender = toldToGoOn(REVIEW.length()).handler(answers::add);

        assertThat(post("/validate", REVIEW)).startsWith("HTTP/1.1 200");
        sender.write(REVIEW);
        await().untilAsserted(() -> assertThat(answers.toString()).contains("HTTP/1.1 200"));
    }

    /** A connection that has sent its headers, and owes a body of this length. */
    private NetSocket toldToGoOn(int length) {
        CompletableFuture<Buffer> answer = new CompletableFuture<>();
        NetSocket sender = client.connect(port, "127.0.0.1").await().handler(answer::complete);
        sender.write("POST /validate HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\nContent-Length: " + length
                + "\r\n\r\n");
        assertThat(answer.orTimeout(1, TimeUnit.MINUTES).join().toString()).startsWith("HTTP/1.1 100");
        return sender;
    }

    @ParameterizedTest
    @CsvSource({"100-continue, 99999999, 413", "a-miracle, 0, 417"})
    void aSenderThatAsksFirstIsRefusedAtOnce(String expected, int length, int status, Vertx vertx) {
        serve(vertx, () -> HEALTHY, Duration.ofMillis(200));
        assertThat(exchange("POST /validate", "Expect: " + expected + "\r\nContent-Length: " + length, ""))
                .startsWith("HTTP/1.1 " + status);
    }

    @ParameterizedTest
    @CsvSource({"POST /other, 404", "PUT /validate, 405"})
    void aBodyThatNoRouteReadsLeavesTheConnectionUsable(String start, int status, Vertx vertx) {
        serve(vertx, () -> HEALTHY, Duration.ofMinutes(1));
        String body = " ".repeat(1 << 20);
        String first = start + " HTTP/1.1\r\nHost: test\r\nContent-Length: " + body.length() + "\r\n\r\n" + body;
        assertThat(exchange(first + "POST /validate", "Content-Length: " + REVIEW.length(), REVIEW))
                .containsSubsequence("HTTP/1.1 " + status, "HTTP/1.1 200", "[NOT_OFFERED]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"POST /other", "PUT /validate"})
    void aBodyThatNoRouteReadsHasTheSameDeadline(String start, Vertx vertx) {
        serve(vertx, () -> HEALTHY, Duration.ofMillis(200));
        AtomicBoolean closed = new AtomicBoolean();
        client.connect(port, "127.0.0.1")
                .await()
                .handler(answer -> {})
                .closeHandler(unused -> closed.set(true))
                .write(start + " HTTP/1.1\r\nHost: test\r\nContent-Length: 1000\r\n\r\n{");
        await().untilTrue(closed);
    }

    @Test
    void aSenderThatHangsUpGivesItsRoomBackAndIsNoError(Vertx vertx) {
        serve(vertx, () -> HEALTHY, Duration.ofHours(1));
        for (int sender = 0; sender < 5; sender++) {
            await().untilAsserted(() ->
                    toldToGoOn(Limits.BODY_BYTES).end(Buffer.buffer("{")).await());
        }
        assertThat(metrics.scrape()).doesNotContainPattern("http_errors_total.status=.(40|500).* [1-9]");
    }

    @Test
    void aStalledBodyGivesItsRoomToOneThatNeedsIt(Vertx vertx) {
        serve(vertx, () -> HEALTHY, Duration.ofHours(1));
        List<Buffer> stalled = new CopyOnWriteArrayList<>();
        List<NetSocket> senders = Stream.generate(
                        () -> client.connect(port, "127.0.0.1").await())
                .limit(3)
                .toList();
        for (NetSocket sender : senders) {
            sender.handler(stalled::add)
                    .write("POST /validate HTTP/1.1\r\nHost: test\r\nContent-Length: " + Limits.BODY_BYTES
                            + "\r\n\r\n{")
                    .await();
        }
        await().until(() -> stalled.toString().contains("HTTP/1.1 503"));

        await().atMost(Duration.ofMinutes(1))
                .until(() -> post("/validate", REVIEW + " ".repeat(6 << 20)).startsWith("HTTP/1.1 200"));

        await().until(() -> stalled.toString().contains("HTTP/1.1 408"));

        // A sender that was only slow keeps its connection, or it might never see that answer.
        for (NetSocket sender : senders) {
            sender.write(" ".repeat(Limits.BODY_BYTES - 1) + "GET /validate HTTP/1.1\r\nHost: test\r\n\r\n")
                    .await();
        }
        await().untilAsserted(() ->
                assertThat(stalled.toString().split("HTTP/1.1 405", -1)).hasSize(senders.size() + 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"application/x-www-form-urlencoded", "multipart/form-data; boundary=x"})
    void theBodyIsJsonWhateverItIsCalled(String type, Vertx vertx) {
        serve(vertx, () -> HEALTHY, Duration.ofMinutes(1));
        String body = REVIEW + " ".repeat(20_000);
        assertThat(exchange("POST /validate", "Content-Type: " + type + "\r\nContent-Length: " + body.length(), body))
                .contains("[NOT_OFFERED]");
    }

    @Test
    void aBodyInChunksHasTheSameLimitAndGivesItsRoomBack(Vertx vertx) {
        serve(vertx, () -> HEALTHY, Duration.ofMinutes(1));
        assertThat(IntStream.of(1, 1, 1, 0, 0, 0).mapToObj(over -> {
                    String body = REVIEW + " ".repeat(Limits.BODY_BYTES + over - REVIEW.length());
                    return exchange(
                                    "POST /validate",
                                    "Transfer-Encoding: chunked",
                                    "%x\r\n%s\r\n0\r\n\r\n".formatted(body.length(), body))
                            .substring(9, 12);
                }))
                .containsExactly("413", "413", "413", "200", "200", "200");
    }
}
