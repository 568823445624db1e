package io.gpuusher.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gpuusher.support.Embedded;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(VertxExtension.class)
class DecisionLogTest {
    /** The rollout guide's query rests on this. */
    @Test
    void inAuditModeOnlyWhatWouldBeRefusedIsRefusable(Vertx vertx, @TempDir Path folder) throws IOException {
        try (Webhook webhook = new Embedded(
                vertx,
                "--cluster",
                "examples/cluster.yaml",
                "--config",
                Files.writeString(folder.resolve("config.yaml"), "mode: audit").toString())) {
            Stream.of(
                            Yaml.pod("amd.com/gpu: 1", ""),
                            Yaml.pod("amd.com/gpu: 1", "schedulingGates: [{name: later}]"),
                            Yaml.pod("example.com/widget: 1", ""))
                    .forEach(webhook::admit);
            assertThat(await().until(() -> webhook.logged("decision"), lines -> lines.size() == 3).stream()
                            .map(line -> line.path("code").asString() + " " + line.path("refusable")))
                    .containsExactly("NOT_OFFERED true", "NOT_OFFERED false", "UNVERIFIED false");
        }
    }
}
