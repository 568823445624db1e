package io.gpuusher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gpuusher.decision.message.Code;
import io.gpuusher.input.Json;
import io.gpuusher.support.Embedded;
import io.gpuusher.support.Golden;
import io.gpuusher.support.Run;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What programs read from us, to the letter. {@link CasesTest} keeps the text of the cases' messages in the same way. */
@ExtendWith(VertxExtension.class)
class GoldenTest {
    @ParameterizedTest
    @CsvSource({
        "check, check -f examples/pods.yaml src/test/resources/golden/faulty.yaml",
        "pools, pools --config examples/config.yaml",
        "explain-waiting, explain queued",
        "explain-never, explain unpatched",
        "audit, audit"
    })
    void aCommandsJson(String name, String command) throws IOException {
        Run run = Run.of(
                (command + " --cluster examples/cluster.yaml --cluster examples/existing.yaml -o json").split(" "));
        Golden.check(name + ".json", run.out());
    }

    @Test
    void theResponsesAndTheLogLines(Vertx vertx) throws IOException {
        ObjectNode probe = Yaml.pod("", "");
        probe.withObject("/metadata/annotations").put("gpu-usher/probe", "true");
        try (Webhook webhook = new Embedded(vertx, "--cluster", "examples/cluster.yaml")) {
            ArrayNode responses = Json.array();
            for (ObjectNode pod :
                    new ObjectNode[] {Yaml.pod("nvidia.com/gpu: 4", ""), Yaml.pod("nvidia.com/gpu: 9", ""), probe}) {
                Stream.of("/mutate", "/validate")
                        .forEach(route ->
                                responses.add(webhook.response(route, pod, request -> request.put("dryRun", true))));
            }
            Golden.check(
                    "responses.json",
                    Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(responses) + "\n");

            await().until(() -> webhook.logged("decision").size() == 3);
            ArrayNode lines = Json.array().addAll(webhook.logged("decision"));
            assertThat(lines).allMatch(line -> line.path("time").asString().matches("[-\\d]{10}T[:.\\d]+Z"));
            lines.forEach(line -> ((ObjectNode) line).remove("time"));
            Golden.check(
                    "log.json", Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(lines) + "\n");
        }
    }

    @Test
    void everyCodeHasItsTextPinned() throws IOException {
        StringBuilder pinned = new StringBuilder();
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/golden"))) {
            for (Path file : files.toList()) {
                pinned.append(Files.readString(file));
            }
        }
        assertThat(Code.values()).allMatch(code -> pinned.indexOf(code.prefix()) >= 0);
    }
}
