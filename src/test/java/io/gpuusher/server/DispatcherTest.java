package io.gpuusher.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.admission.Caller;
import io.gpuusher.admission.Judgement;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.support.Costly;
import io.gpuusher.support.Snapshots;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.junit5.VertxExtension;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

@ExtendWith(VertxExtension.class)
class DispatcherTest {

    private static final JsonNode LIGHT = Yaml.pod("nvidia.com/gpu: 1", "");

    private static Future<Buffer> answer(Dispatcher dispatcher, JsonNode pod, Function<Judgement, Object> respond) {
        return dispatcher.answer(new Dispatcher.Call(
                Buffer.buffer(Webhook.review(pod).toString()),
                Caller.VALIDATE,
                Duration.ofMillis(200),
                () -> false,
                judgement -> Buffer.buffer(respond.apply(judgement).toString())));
    }

    @Test
    void aCostlyReviewHoldsUpNoLightOne(Vertx vertx) {
        Snapshot snapshot = Snapshots.of(List.of(), "");
        Dispatcher dispatcher = new Dispatcher(vertx, () -> snapshot, Optional.empty());
        CompletableFuture<String> started = new CompletableFuture<>();
        CompletableFuture<String> finish = new CompletableFuture<>();
        Future<Buffer> costly = answer(dispatcher, Costly.pod(20, ""), unused -> {
            started.complete(Thread.currentThread().getName());
            return finish.join();
        });
        assertThat(started.join()).startsWith("costly-reviews");
        assertThat(answer(dispatcher, LIGHT, unused -> "light").await()).hasToString("light");
        finish.complete("costly");
        assertThat(costly.await()).hasToString("costly");
    }

    @Test
    void aRefusalWaitsForTheInventoryToCatchUpAndAPlainYesDoesNot(Vertx vertx) {
        AtomicReference<Snapshot> snapshot = new AtomicReference<>(Snapshots.of(List.of(), ""));
        AtomicInteger asked = new AtomicInteger();
        Dispatcher dispatcher = new Dispatcher(vertx, snapshot::get, Optional.of(basis -> {
            asked.incrementAndGet();
            snapshot.set(Snapshots.of(
                    List.of(
                            Yaml.parse(
                                    "{apiVersion: v1, kind: Node, metadata: {name: n}, status: {allocatable: {nvidia.com/gpu: 1}}}")),
                    ""));
            return CompletableFuture.completedFuture(true);
        }));
        for (int pod = 0; pod < 2; pod++) {
            assertThat(answer(
                                    dispatcher,
                                    LIGHT,
                                    judgement -> judgement.outcome().verdict())
                            .await())
                    .hasToString("ALLOW");
        }
        assertThat(asked).hasValue(1);
    }

    @Test
    void aRefusalThatIsNotConfirmedInTimeIsAWarning(Vertx vertx) {
        Snapshot empty = Snapshots.of(List.of(), "");
        Dispatcher dispatcher = new Dispatcher(vertx, () -> empty, Optional.of(basis -> new CompletableFuture<>()));
        assertThat(answer(dispatcher, LIGHT, judgement -> judgement.outcome().warnings())
                        .await()
                        .toString())
                .contains("[NOT_OFFERED]", "did not confirm in time");
    }
}
