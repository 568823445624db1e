package io.gpuusher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.io.Resources;
import io.gpuusher.availability.Cause;
import io.gpuusher.cli.option.MonitorOptions;
import io.gpuusher.config.ConfigReader;
import io.gpuusher.decision.message.Code;
import io.gpuusher.input.Limits;
import io.gpuusher.input.TextFile;
import io.gpuusher.server.MonitorServer;
import io.gpuusher.support.Embedded;
import io.gpuusher.support.Run;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(strings = {"architecture", "commands", "operate", "pending"})
    void exampleOutputIsReal(String page) {
        assertThat(blocks("console", "docs/" + page + ".md")).isNotEmpty().allSatisfy(indented -> {
            String block = (indented + "```").stripIndent().replace("```", "");
            String command = block.substring("$ gpu-usher ".length(), block.indexOf('\n'));
            assertThat(block.substring(block.indexOf('\n') + 1).replace('\\', '/'))
                    .isEqualTo(Run.of(command.split(" ")).out().replace('\\', '/'));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/history.md"})
    void quotedOutputIsTheDemos(String page) {
        String day = " \\d\\d-\\d\\d ";
        assertThat(Run.of("demo").out().replaceAll(day, " DAY "))
                .contains(blocks("text", page).stream()
                        .flatMap(String::lines)
                        .map(line -> line.replaceAll(day, " DAY "))
                        .toList());
    }

    @Test
    void theExamplesOfTheManualAreTheTestedFiles() {
        assertThat(blocks("yaml", "docs/run.md"))
                .containsExactlyElementsOf(Stream.of("pod", "serve", "train")
                        .map(task -> read("examples/tasks/" + task + ".yaml"))
                        .toList());
        assertThat(blocks("yaml", "docs/architecture.md")).containsExactly(read("examples/tune.yaml"));
        assertThat(Run.of("check", "-f", "examples/tasks", "--cluster", "examples/cluster.yaml")
                        .out())
                .contains("3 allowed, 0 warned, 0 denied");
    }

    @Test
    void everyCauseHasAnEntry() {
        assertThat(found("`([-a-z]+)`", read("docs/pending.md")))
                .containsAll(Stream.of(Cause.values()).map(Cause::label).toList());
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
    void theMetricsInTheManualAlertsAndDashboardExist(Vertx vertx) throws IOException {
        try (Webhook webhook = new Embedded(vertx, "--cluster", "examples/cluster.yaml");
                MonitorServer monitor = MonitorOptions.of(
                                "--cluster",
                                "examples/busy.yaml",
                                "--cluster",
                                "examples/waiting.yaml",
                                "--bind",
                                "127.0.0.1",
                                "--health-port",
                                "0",
                                "--after",
                                "0")
                        .start(OutputStream.nullOutputStream())) {
            webhook.admit(Yaml.pod("nvidia.com/gpu: 1", ""));
            URL gauges = URI.create("http://127.0.0.1:" + monitor.healthPort() + "/metrics")
                    .toURL();
            String monitored =
                    await().until(() -> Resources.toString(gauges, UTF_8), text -> text.contains("gpu_usher_gpus{"));
            List<String> served = found("# TYPE (\\w+)", webhook.get("/metrics").body() + monitored);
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
                    manual.filter(Files::isRegularFile),
                    Stream.of("README.md", "CONTRIBUTING.md", "CHANGELOG.md").map(Path::of));
            assertThat(pages)
                    .isNotEmpty()
                    .allSatisfy(page -> assertThat(found("]\\(([^)]+)", read(page.toString())))
                            .allMatch(link -> leadsSomewhere(page, link)));
        }
    }

    private static boolean leadsSomewhere(Path page, String link) {
        String file = StringUtils.substringBefore(link, '#');
        Path target = file.isEmpty() ? page : page.resolveSibling(file);
        return Files.exists(target)
                && (file.equals(link)
                        || found("(?m)^#+ (.*)", read(target.toString())).stream()
                                .map(heading -> heading.toLowerCase(Locale.ROOT)
                                        .replace(' ', '-')
                                        .replaceAll("[^-\\w]", ""))
                                .anyMatch(StringUtils.substringAfter(link, '#')::equals));
    }
}
