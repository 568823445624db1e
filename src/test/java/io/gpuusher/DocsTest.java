package io.gpuusher;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.config.ConfigReader;
import io.gpuusher.decision.message.Code;
import io.gpuusher.input.Limits;
import io.gpuusher.input.TextFile;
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
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The manual says what the product does. */
@ExtendWith(VertxExtension.class)
class DocsTest {
    private static String read(String file) {
        return TextFile.read(Path.of(file), Limits.FILE_BYTES).replace("\r\n", "\n");
    }

    private static List<String> found(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static List<String> blocks(String language, String file) {
        return found("(?s)```" + language + "\n(.*?)```", read(file));
    }

    @Test
    void exampleOutputIsReal() {
        assertThat(blocks("console", "docs/commands.md")).hasSize(5).allSatisfy(block -> {
            String command = block.substring("$ gpu-usher ".length(), block.indexOf('\n'));
            assertThat(block.substring(block.indexOf('\n') + 1))
                    .isEqualTo(Run.of(command.split(" ")).out().replace('\\', '/'));
        });
    }

    @Test
    void theReadmesRejectionsAreReal() {
        assertThat(Run.of("demo").out())
                .contains(blocks("text", "README.md").stream()
                        .flatMap(String::lines)
                        .toList());
    }

    @Test
    void everyCodeHasAnEntry() {
        assertThat(found("### (\\w+)", read("docs/codes.md")))
                .containsAll(Stream.of(Code.values()).map(Code::name).toList());
    }

    @Test
    void theDefaultsAreTheDefaults() {
        List<String> examples = blocks("yaml", "docs/configuration.md");
        assertThat(ConfigReader.parse(examples.get(0), "docs"))
                .usingRecursiveComparison()
                .ignoringFields("hash")
                .isEqualTo(ConfigReader.defaults());
        assertThat(ConfigReader.parse(examples.get(1), "docs").pools()).hasSize(1);
    }

    @Test
    void everyChartValueIsListed() {
        assertThat(Yaml.parse(read("charts/gpu-usher/values.yaml")).propertyNames())
                .allSatisfy(key -> assertThat(read("docs/install.md")).contains("`" + key + "`"));
    }

    @Test
    void theMetricsInTheManualAlertsAndDashboardExist(Vertx vertx) {
        try (Webhook webhook = new Embedded(vertx, "--cluster", "examples/cluster.yaml")) {
            webhook.admit(Yaml.pod("nvidia.com/gpu: 1", ""));
            List<String> served = found("# TYPE (\\w+)", webhook.get("/metrics").body());
            assertThat(found("`(gpu_usher_\\w+)`", read("docs/metrics.md")))
                    .containsExactlyInAnyOrderElementsOf(served);
            assertThat(found(
                            "(gpu_usher_\\w+?)(_bucket)?\\b",
                            read("charts/gpu-usher/files/alerts.yaml") + read("charts/gpu-usher/files/dashboard.json")))
                    .isNotEmpty()
                    .isSubsetOf(served);
        }
    }

    @Test
    void linksLeadSomewhere() throws IOException {
        try (Stream<Path> manual = Files.walk(Path.of("docs"))) {
            Stream<Path> pages = Stream.concat(
                    manual.filter(Files::isRegularFile), Stream.of(Path.of("README.md"), Path.of("CONTRIBUTING.md")));
            assertThat(pages.flatMap(page -> found("]\\(([^)#]+)", read(page.toString())).stream()
                            .map(page::resolveSibling)))
                    .isNotEmpty()
                    .allMatch(Files::exists);
        }
    }
}
