package io.gpuusher.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.zjsonpatch.JsonPatch;
import io.gpuusher.input.Limits;
import io.gpuusher.support.Run;
import io.gpuusher.support.Yaml;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class CheckTest {
    private static final String POD = """
      apiVersion: v1
      kind: Pod
      metadata: {name: p}
      spec:
        containers:
        - name: main
          resources: %s
      """;
    private static final String GOOD = POD.formatted("{limits: {nvidia.com/gpu: 1}}");
    private static final String MISSPELT = POD.formatted("{limits: {nvidia/gpu: 1}}");

    @TempDir
    Path folder;

    private static Run check(String manifest, String... flags) {
        return Run.withInput(
                manifest,
                Stream.concat(Stream.of("check", "--cluster", "examples/cluster.yaml", "-f", "-"), Stream.of(flags))
                        .toArray(String[]::new));
    }

    @Test
    void theFixInTheJsonCanBeApplied() {
        Run run = check(MISSPELT, "-o", "json");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.json().at("/results/0/code").asString()).isEqualTo("UNKNOWN_RESOURCE");
        assertThat(check(JsonPatch.apply(run.json().at("/results/0/fix"), Yaml.parse(MISSPELT))
                                .toString())
                        .status())
                .isZero();
    }

    @Test
    void theAffinityInTheYamlOutputConfinesAPodThatTakesNoPatch() throws IOException {
        String policy = Files.writeString(
                        folder.resolve("config.yaml"),
                        "policy: {reservations: [{pools: [research, p100, a, b], namespaces: [research]}]}")
                .toString();
        ObjectNode pod = Yaml.object(GOOD + "  tolerations: [{operator: Exists}]\n");
        JsonNode printed = Yaml.parse(
                check(pod.toString(), "--config", policy, "-o", "yaml").out());
        pod.withObject("/metadata/annotations").put("gpu-usher/inject", "false");
        assertThat(check(pod.toString(), "--config", policy).out()).contains("[NOT_PERMITTED]", "check -o yaml");

        pod.withObject("/spec").set("affinity", printed.at("/spec/affinity"));

        assertThat(check(pod.toString(), "--config", policy).out()).contains("1 allowed");
    }

    @Test
    void yamlOutputAddsThePatchAndLosesNothing() {
        String other =
                "apiVersion: v1\nkind: ConfigMap\ndata: {mode: \"0644\", on: \"no\", text: \"a\\n b\\n\"}\nsize: 1.10\n";
        Run run = check(other + "---\n" + GOOD, "-o", "yaml");
        List<String> documents = List.of(run.out().split("(?m)^---\n", -1));
        assertThat(Yaml.parse(documents.get(1))).isEqualTo(Yaml.parse(other));
        assertThat(Yaml.parse(documents.get(2)).at("/spec/tolerations/0/key").asString())
                .isEqualTo("nvidia.com/gpu");
        assertThat(check(run.out(), "-o", "yaml").out()).isEqualTo(run.out());
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsFilesAsPeopleSaveThem(String encoding) throws IOException {
        String text = "\uFEFF---\n# Source: empty.yaml\n---\nkind: Service\n---\n"
                + POD.formatted("\n      requests: &gpu {nvidia/gpu: \"1\"}\n      limits: {<<: *gpu, cpu: 1}")
                + "---\n";
        Path file = Files.write(
                folder.resolve("pod.yaml"), text.replace("\n", "\r\n").getBytes(Charset.forName(encoding)));
        assertThat(check("", "-f", file.toString()).out())
                .contains(file + ":6: Pod p: deny", "[UNKNOWN_RESOURCE]", "1 denied; 1 skipped");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pod", "POD", "Pod.", "'Pod '"})
    void aMisspeltKindIsNotSkippedInSilence(String kind) {
        assertThat(check(MISSPELT.replace("Pod", kind)).err()).contains("(stdin):2: kind: ");
    }

    @Test
    void saysWhenThereWasNothingToCheck() {
        assertThat(check("# helm failed\n").err()).contains("holds no objects");
    }

    @Test
    void opensLists() {
        assertThat(check("{\"kind\":\"List\",\"items\":[\n" + Yaml.parse(GOOD) + ",\n" + Yaml.parse(MISSPELT) + "]}")
                        .out())
                .contains("(stdin):2: Pod p: allow", "(stdin):3: Pod p: deny");
    }

    @Test
    void anUnreadableFileIsNamedAndTheRestAreChecked() throws IOException {
        Files.writeString(folder.resolve("a.yaml"), "kind: Pod\nspec:\n\tx: 1\n");
        Files.writeString(Files.createDirectory(folder.resolve("deep")).resolve("b.yml"), MISSPELT);
        Run run = check("", "-f", folder.toString(), "-f", "missing.yaml");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err())
                .contains("a.yaml:3: ", "missing.yaml: no such file")
                .hasLineCount(2);
        assertThat(run.out()).contains("b.yml:1: Pod p: deny");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{limits: {nvidia.com/gpu: 0.5}}|is a fraction",
                "{requests: {nvidia.com/gpu: 1}}|no limit",
                "{requests: {nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 2}}|but a limit of 2"
            })
    void reportsWhatTheApiServerWouldReject(String resources, String cause) {
        assertThat(check(POD.formatted(resources)).out()).contains("[INVALID_REQUEST]", cause, "1 denied");
    }

    @Test
    void aNamespaceAppliedAlongWithThePodCounts() {
        String namespace =
                "apiVersion: v1\nkind: Namespace\nmetadata: {name: lab, annotations: {gpu-usher/pool: research}}\n---\n";
        String large = POD.formatted("{limits: {nvidia.com/gpu: 8}}");
        assertThat(List.of(
                        check(large, "-n", "lab").status(),
                        check(namespace + large, "-n", "lab").status()))
                .containsExactly(1, 0);
    }

    @Test
    void refusesAnAliasBombAndDeepNesting() {
        String bomb = "a0: &a0 [x, x]\n"
                + IntStream.range(1, 40)
                        .mapToObj(at -> "a%d: &a%d [*a%d, *a%d]\n".formatted(at, at, at - 1, at - 1))
                        .collect(Collectors.joining());
        assertThat(check(bomb).err()).contains("aliases");
        assertThat(check("a: " + "[".repeat(100_000)).err()).contains("nested more than");
    }

    @Test
    void refusesAFileOverTheLimit() throws IOException {
        try (var file = new RandomAccessFile(folder.resolve("huge.yaml").toFile(), "rw")) {
            file.setLength(Limits.FILE_BYTES + 1L);
        }
        assertThat(check("", "-f", folder.toString()).err()).contains("huge.yaml: is larger than the limit of 128 MiB");
    }

    @ParameterizedTest
    @CsvSource({"UTF-16LE,''", "UTF-16BE,''", "UTF-32LE,\uFEFF", "UTF-32BE,\uFEFF", "windows-1252,''"})
    void readsOtherEncodings(String encoding, String mark) throws IOException {
        Path file = Files.write(
                folder.resolve("pod.yaml"), (mark + "# café\n" + MISSPELT).getBytes(Charset.forName(encoding)));
        assertThat(check("", "-f", file.toString()).out()).contains(":2: Pod p: deny");
    }

    @Test
    void saysWhenALegacyCodePageHasMarredTheOutput() throws IOException {
        Path file = Files.write(
                folder.resolve("pod.yaml"), (GOOD + "note: café\n").getBytes(Charset.forName("windows-1252")));
        assertThat(check("", "-f", file.toString(), "-o", "yaml").err())
                .contains("pod.yaml:1: some characters are not Unicode");
    }

    @Test
    void theFixInTheJsonCoversEveryTemplate() {
        String group = "{template: {spec: {containers: [{resources: {limits: {nvidia/gpu: 1}}}]}}}";
        String ray = "{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: r}, spec: {workerGroupSpecs: [" + group
                + ", " + group + "]}}";
        JsonNode fixed = JsonPatch.apply(check(ray, "-o", "json").json().at("/results/0/fix"), Yaml.parse(ray));
        assertThat(check(fixed.toString()).out()).contains("1 allowed");
    }

    @Test
    void aLongFixIsCutBetweenSteps() {
        String containers = IntStream.range(0, 30)
                .mapToObj(at -> "{resources: {limits: {nvidia/gpu: 1}}}")
                .collect(Collectors.joining(","));
        String pod = Yaml.pod("", "initContainers: [" + containers + "]").toString();
        assertThat(check(pod).out())
                .contains("spec.initContainers[3].resources; and 26 more steps, which `gpu-usher check -o json` lists.")
                .doesNotContain("...");
    }

    @Test
    void aMissingRuntimeClassIsReportedAndDeniedOnceOthersAreInSight() {
        String pod = Yaml.pod("nvidia.com/gpu: 8", "runtimeClassName: lab").toString();
        String lab =
                "{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: %s}, scheduling: {tolerations: [{key: dedicated, operator: Exists}]}}\n---\n";
        assertThat(check(pod.replace("8", "1")).out()).contains("[INVALID_REQUEST] RuntimeClass lab", "1 warned");
        assertThat(check(lab.formatted("kata") + pod).out())
                .contains("[INVALID_REQUEST] RuntimeClass lab", "Classes: kata", "1 denied");
        assertThat(check(lab.formatted("lab") + pod).out()).contains("1 allowed");
    }

    @Test
    void aRealRepositoryCanBeChecked() throws IOException {
        Files.writeString(folder.resolve("pod.yaml"), GOOD);
        Files.writeString(folder.resolve("tsconfig.json"), "{ // a comment\n \"strict\": true, }");
        Files.writeString(folder.resolve("words.json"), "[\"a\", \"b\"]");
        Files.writeString(folder.resolve("values.yaml"), "spec: {replicas: 1}");
        Files.writeString(
                Files.createDirectories(folder.resolve("chart/templates")).resolve("pod.yaml"),
                "apiVersion: v1\nkind: Pod\n{{- if .Values.gpu }}\nspec: {}");
        Run whole = check("", "-f", folder.toString());
        assertThat(whole.status()).isEqualTo(2);
        assertThat(whole.err()).hasLineCount(1).contains("templates/pod.yaml:", "not rendered?", "--exclude");
        for (String glob : List.of("templates", "chart/", "chart/*/*.yaml", "**/templates/**")) {
            assertThat(check("", "--exclude", glob, folder.toString()))
                    .matches(
                            run -> run.status() == 0 && run.out().contains("1 allowed, 0 warned, 0 denied; 3 skipped"),
                            glob);
        }
    }

    @Test
    void aFileGetsOneErrorHoweverManyItemsItHas() {
        assertThat(check("- a\n- b\n---\n" + POD.formatted("7")).err()).hasLineCount(1);
    }

    @Test
    void failingOnWarningsAlsoFailsOnEmptyInput() throws IOException {
        assertThat(check(
                                "",
                                "--fail-on",
                                "warn",
                                Files.createFile(folder.resolve("empty.json")).toString())
                        .status())
                .isEqualTo(1);
        String warned = POD.formatted("{limits: {example.com/widget: 1}}");
        assertThat(Stream.of(GOOD, warned, "").map(manifest -> check(manifest).status()))
                .containsOnly(0);
        assertThat(Stream.of(GOOD, warned, "")
                        .map(manifest -> check(manifest, "--fail-on", "warn").status()))
                .containsExactly(0, 1, 1);
    }

    @Test
    void aLongFileIsReadInPiecesThatKeepTheirLines() throws IOException {
        String large = POD.formatted("{limits: {nvidia.com/gpu: 8}}");
        Path file = Files.writeString(
                folder.resolve("many.yaml"),
                large + ("---\n" + GOOD).repeat(2000) + "---\n" + MISSPELT
                        + "---\n{apiVersion: v1, kind: Namespace, metadata: {name: lab, annotations: {gpu-usher/pool: research}}}\n---\n@");
        Run run = check("", file.toString(), "-n", "lab");
        assertThat(run.out()).contains("many.yaml:1: Pod p: allow", "many.yaml:16009: Pod p: deny", "2001 allowed");
        assertThat(run.err()).contains("many.yaml:16019: not valid YAML");
    }

    @Test
    void jsonEscapesWhatCouldSteerATerminal() {
        Run run = check(GOOD.replace("name: p", "name: \"a\\u202e\\x7f\\x9b\\e\\u00e9\""), "-o", "json");
        assertThat(run.out()).contains("a\\u202E\\u007F\\u009B\\u001B\u00e9");
    }

    @Test
    void sarifPutsEachFindingOnItsLine() throws IOException {
        Path file = Files.writeString(folder.resolve("a pod.yaml"), GOOD + "---\n" + MISSPELT);
        JsonNode run =
                check("", file.toString(), "missing.yaml", "-o", "sarif").json().at("/runs/0");
        assertThat(run.path("results")
                        .valueStream()
                        .map(result -> String.join(
                                " ",
                                result.path("ruleId").asString(),
                                result.path("level").asString(),
                                result.findPath("uri").asString().replaceFirst(".*/", ""),
                                result.findPath("startLine").asString())))
                .containsExactly("UNKNOWN_RESOURCE error a%20pod.yaml 9", "UNREADABLE error missing.yaml 1");
        assertThat(run.at("/tool/driver/rules").findValuesAsString("id"))
                .containsExactly("UNKNOWN_RESOURCE", "UNREADABLE");
    }
}
