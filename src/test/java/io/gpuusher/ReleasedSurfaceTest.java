package io.gpuusher;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.decision.message.Code;
import io.gpuusher.input.TextFile;
import io.gpuusher.support.Answered;
import io.gpuusher.support.Embedded;
import io.gpuusher.support.Run;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Nothing that was released may go. The list is {@code released/surface.yaml}, which only ever grows. */
@ExtendWith(VertxExtension.class)
class ReleasedSurfaceTest {
    private static final JsonNode SURFACE = Yaml.parse(TextFile.resource("released/surface.yaml"));

    private static List<String> listed(JsonNode list) {
        assertThat(list).isNotEmpty();
        return list.valueStream().map(JsonNode::asString).toList();
    }

    @Test
    void commandsAndFlags() {
        SURFACE.path("commands")
                .properties()
                .forEach(command -> assertThat(
                                Run.of(command.getKey(), "--help").out().split("[\\s,=\\[\\]]+"))
                        .as(command.getKey())
                        .containsAll(listed(command.getValue())));
    }

    @Test
    void configurationKeys(@TempDir Path folder) throws IOException {
        Path config = Files.writeString(
                folder.resolve("config.json"), SURFACE.path("configuration").toString());
        Run run = Run.of("pools", "--cluster", "examples/cluster.yaml", "--config", config.toString());
        assertThat(run.err()).isEmpty();
        assertThat(run.out()).contains("declared");
    }

    @Test
    void chartValues() throws IOException {
        JsonNode schema = Yaml.parse(Files.readString(Path.of("charts/gpu-usher/values.schema.json")));
        assertThat(Stream.concat(
                        listed(SURFACE.path("chartValues")).stream(),
                        SURFACE.path("configuration").propertyNames().stream().map(key -> "config." + key)))
                .allMatch(value -> schema.at("/properties/" + value.replace(".", "/properties/"))
                        .isObject());
    }

    @Test
    void codes() {
        assertThat(Stream.of(Code.values()).map(Code::name)).containsAll(listed(SURFACE.path("codes")));
    }

    @Test
    void routesAnnotationsAndMetrics(Vertx vertx) {
        try (Webhook webhook = new Embedded(vertx, "--cluster", "examples/cluster.yaml").ready()) {
            ObjectNode plain = Yaml.pod("nvidia.com/gpu: 1", "");
            assertThat(listed(SURFACE.at("/routes/https")))
                    .allMatch(route -> webhook.post(route, Webhook.review(plain).toString())
                                    .status()
                            == 200);
            assertThat(listed(SURFACE.at("/routes/http")))
                    .allMatch(route -> webhook.get(route).status() == 200);

            Answered unannotated = webhook.admit(plain, request -> request.put("dryRun", true));
            SURFACE.path("annotations").properties().forEach(annotation -> {
                ObjectNode pod = plain.deepCopy();
                pod.withObject("/metadata/annotations").set(annotation.getKey(), annotation.getValue());
                Answered annotated = webhook.admit(pod, request -> request.put("dryRun", true));
                assertThat(List.of(annotated.allowed(), annotated.patched().path("spec")))
                        .as(annotation.getKey())
                        .isNotEqualTo(List.of(true, unannotated.patched().path("spec")));
            });
            assertThat(unannotated.patched().at("/metadata/annotations").has("gpu-usher/placed"))
                    .isTrue();
            assertThat(webhook.get("/metrics").body()).contains(listed(SURFACE.path("metrics")));
        }
    }
}
