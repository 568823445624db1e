package io.gpuusher.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gpuusher.input.InputException;
import io.gpuusher.kube.Api;
import io.gpuusher.support.Run;
import io.gpuusher.support.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
    @TempDir
    Path folder;

    private static Run onExamples(String... args) {
        return Run.of(Stream.concat(
                        Stream.of(args),
                        Stream.of(
                                "--cluster",
                                "examples/cluster.yaml",
                                "--cluster",
                                "examples/existing.yaml",
                                "-o",
                                "json"))
                .toArray(String[]::new));
    }

    @ParameterizedTest
    @ValueSource(strings = {"serve", "check", "pools", "explain", "audit", "import", "forget", "probe", "demo"})
    void eachHasHelpAndRefusesUnknownFlags(String command) {
        assertThat(Run.of(command, "--help").out()).startsWith("Usage: gpu-usher " + command);
        assertThat(Run.of(command, "--nonsense").status()).isEqualTo(2);
    }

    @Test
    void theDemoShowsPatchesAndRefusals() {
        assertThat(Run.of("demo").out())
                .contains("admitted and patched", "admitted untouched", "[NOT_IN_ZONE]", "[UNKNOWN_RESOURCE]");
    }

    @ParameterizedTest
    @CsvSource({"queued,waiting-for-gpu,0", "pod/unpatched,never,1", "busy,scheduled,0"})
    void explainTellsWaitingFromNever(String pod, String state, int status) {
        Run run = onExamples("explain", pod);
        assertThat(List.of(run.json().path("state").asString(), run.status())).isEqualTo(List.of(state, status));
    }

    @Test
    void auditFindsAllThreeKinds() {
        Run run = onExamples("audit");
        assertThat(run.json()
                        .path("findings")
                        .valueStream()
                        .map(finding -> finding.path("name").asString() + " "
                                + finding.path("code").asString()))
                .containsExactly("unpatched UNPATCHED", "web GPU_UNUSED", "ranker NOT_IN_ZONE");
        assertThat(List.of(run.status(), onExamples("audit", "-n", "default").status()))
                .containsExactly(1, 0);
    }

    @Test
    void poolsUsesAnInstalledConfigurationAndSaysWhyItIsIncomplete() throws IOException {
        Path installed = Files.writeString(
                folder.resolve("map.yaml"),
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: c, labels: {app.kubernetes.io/name: gpu-usher}}, data: {config.yaml: 'inventory: partial'}}");
        assertThat(onExamples("pools").json().path("complete").asBoolean()).isTrue();
        assertThat(onExamples("pools", "--cluster", installed.toString())
                        .json()
                        .at("/reasons/0")
                        .asString())
                .contains("cannot see");
    }

    @Test
    void badStartUpInputIsOneClearLine() throws IOException {
        Path bad = Files.writeString(folder.resolve("bad.yaml"), "mode: never");
        Path empty = Files.writeString(folder.resolve("empty.yaml"), "");
        assertThat(Run.of("serve", "--cluster", "examples/cluster.yaml", "--config", bad.toString())
                        .err())
                .contains("bad.yaml:1: mode")
                .hasLineCount(1);
        assertThat(Run.of(
                                "serve",
                                "--cluster",
                                "examples/cluster.yaml",
                                "--tls-cert",
                                bad.toString(),
                                "--tls-key",
                                bad.toString())
                        .err())
                .contains("holds no PEM certificate")
                .hasLineCount(1);
        assertThat(Run.of("pools", "--cluster", empty.toString()).err()).contains("empty.yaml: is empty");
        assertThat(Run.of("pools", "--cluster", bad.toString()).err())
                .contains("bad.yaml:1: is not a Kubernetes object");
    }

    /** The client would otherwise call a default address. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "kind: Config",
                "current-context: c\ncontexts: [{name: c, context: {cluster: missing}}]",
                "current-context: c\ncontexts: [{name: c, context: {cluster: c}}]\nclusters: [{name: c, cluster: {}}]"
            })
    void aKubeconfigWithoutAServerIsRefusedBeforeAnyCall(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("kubeconfig"), text);
        assertThatThrownBy(() -> Api.connect(file, null))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(file.toString());
    }

    @Test
    void poolsCountsGpusWhereItKnowsThePods() {
        assertThat(onExamples("pools").json().at("/pools/0/gpus"))
                .hasToString("{\"total\":4,\"used\":4,\"free\":0,\"largest\":0,\"unavailable\":0}");
        assertThat(Run.of("pools", "--cluster", "examples/cluster.yaml").out()).doesNotContain("FREE");
    }

    @Test
    void poolsFitsAHundredColumnsWhateverTheNames() throws IOException {
        Path nodes = Files.write(
                folder.resolve("nodes.json"),
                IntStream.range(0, 6)
                        .mapToObj(at -> Yaml.gpuNode("n" + at, "p".repeat(63), "northamerica-northeast" + at + "-a")
                                .toString())
                        .toList());
        String[] command = {
            "pools",
            "--cluster",
            nodes.toString(),
            "--cluster",
            "examples/cluster.yaml",
            "--cluster",
            "examples/existing.yaml"
        };
        assertThat(Run.of(command).out().lines())
                .allMatch(line -> line.length() <= 100)
                .anyMatch(line -> line.contains("ppp..."));
        assertThat(Run.of(Stream.concat(Stream.of(command), Stream.of("-o", "wide"))
                                .toArray(String[]::new))
                        .out())
                .contains("p".repeat(63), "RESERVED TAINTS");
    }

    @ParameterizedTest
    @CsvSource({"l4-c,0", "'',1"})
    void auditLeavesAScheduledPodThatLacksOnlyAnOptionalSelector(String node, int findings) throws IOException {
        Path pod = Files.writeString(
                folder.resolve("pod.json"),
                Yaml.pod(
                                "nvidia.com/gpu: 1",
                                "tolerations: [{key: nvidia.com/gpu, operator: Exists}], nodeSelector: {cloud.google.com/gke-nodepool: l4}, nodeName: '"
                                        + node + "'")
                        .toString());
        assertThat(Run.of("audit", "--cluster", "examples/cluster.yaml", "--cluster", pod.toString(), "-o", "json")
                        .json()
                        .path("findings"))
                .hasSize(findings);
    }
}
