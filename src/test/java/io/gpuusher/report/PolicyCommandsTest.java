package io.gpuusher.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.input.Json;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.policy.PolicyNotes;
import io.gpuusher.support.Run;
import io.gpuusher.support.Snapshots;
import io.gpuusher.support.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class PolicyCommandsTest {
    private static final String ON_TRIAL =
            "{policy: {mode: audit, reservations: [{pools: [p100, gone], namespaces: [research]}], limits: [{namespaces: [default], models: [a100]}]}}";

    @TempDir
    Path folder;

    private String run(String... words) throws IOException {
        Path config = Files.writeString(folder.resolve("config.yaml"), ON_TRIAL);
        return Run.of(Stream.concat(
                                Stream.of(words),
                                Stream.of(
                                        "--cluster",
                                        "examples/cluster.yaml",
                                        "--cluster",
                                        "examples/existing.yaml",
                                        "--config",
                                        config.toString()))
                        .toArray(String[]::new))
                .out();
    }

    @Test
    void auditShowsWhatAPolicyOnTrialWouldRefuse() throws IOException {
        assertThat(run("audit")).contains("NOT_PERMITTED", "Pod/queued", "It may use pool research");
    }

    @Test
    void poolsShowsWhatANamespaceMayUseAndWhatThePolicyNamesInVain() throws IOException {
        JsonNode report = Json.MAPPER.readTree(run("pools", "-n", "shop", "-o", "json"));
        assertThat(report.path("pools").findValuesAsString("name")).containsExactly("l4", "research");
        assertThat(report.path("policyNotes").toString())
                .contains("policy.reservations[0]: no pool gone is known", "no namespace research is known");
    }

    @Test
    void aPolicyThatNoLabelCanHoldSaysSo() {
        Snapshot snapshot = Snapshots.of(
                List.of(
                        Yaml.parse(
                                "{apiVersion: v1, kind: Node, metadata: {name: n}, status: {allocatable: {nvidia.com/gpu: 1}}}")),
                "{pools: [{name: big, allocatable: {nvidia.com/gpu: 8}}], policy: {reservations: [{pools: [big], models: [h100], namespaces: [a]}]}}");
        assertThat(String.join("\n", PolicyNotes.of(snapshot)))
                .contains("no label tells pool big", "no label tells the model of");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "pools: [p1OO]|1|no pool p1OO is known; the nearest is p100",
                "models: [a1OO]|1|no model a1OO is known; the nearest is a100",
                "pools: [p100], models: [h200]|0|''"
            })
    void strictFailsOnANameThatNothingKnows(String names, int status, String error) throws IOException {
        Path config = Files.writeString(
                folder.resolve("config.yaml"), "policy: {reservations: [{" + names + ", namespaces: [research]}]}");
        Run run = Run.of("pools", "--strict", "--cluster", "examples/cluster.yaml", "--config", config.toString());
        assertThat(run.err()).contains(error);
        assertThat(run.status()).isEqualTo(status);
    }
}
