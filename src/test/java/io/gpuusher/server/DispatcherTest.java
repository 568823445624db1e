package io.gpuusher.server;

import static org.assertj.core.api.Assertions.assertThat;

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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

@ExtendWith(VertxExtension.class)
class DispatcherTest {
    private static final JsonNode SYSTEM =
            Yaml.parse("{apiVersion: v1, kind: Namespace, metadata: {name: kube-system}}");
    private static final JsonNode DEFAULT = Yaml.parse("{apiVersion: v1, kind: Namespace, metadata: {name: default}}");
    private static final JsonNode LIGHT = Yaml.pod("nvidia.com/gpu: 1", "");

    private static Future<Buffer> answer(Dispatcher dispatcher, JsonNode pod, Function<Snapshot, Object> webhook) {
        return dispatcher.answer(
                Buffer.buffer(Webhook.review(pod).toString()),
                () -> false,
                (review, snapshot) -> Buffer.buffer(webhook.apply(snapshot).toString()));
    }

    @Test
    void aCostlyReviewHoldsUpNoLightOne(Vertx vertx) {
        Snapshot snapshot = Snapshots.of(List.of(), "");
        Dispatcher dispatcher = new Dispatcher(vertx, () -> snapshot, Duration.ZERO);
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
    void aReviewWaitsForItsNamespaceButNotForEver(Vertx vertx) {
        Snapshot before = Snapshots.of(List.of(SYSTEM), "");
        Snapshot after = Snapshots.of(List.of(SYSTEM, DEFAULT), "");
        AtomicInteger looks = new AtomicInteger();
        Function<Snapshot, Object> unseen = snapshot -> snapshot.inventory().isUnseen("default");
        assertThat(answer(
                                new Dispatcher(
                                        vertx,
                                        () -> looks.incrementAndGet() > 3 ? after : before,
                                        Duration.ofMinutes(1)),
                                LIGHT,
                                unseen)
                        .await())
                .hasToString("false");
        assertThat(answer(new Dispatcher(vertx, () -> before, Duration.ofMillis(20)), LIGHT, unseen)
                        .await())
                .hasToString("true");
    }
}
