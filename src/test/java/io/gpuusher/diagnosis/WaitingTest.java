package io.gpuusher.diagnosis;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.gpuusher.input.Json;
import io.gpuusher.support.Cases;
import io.gpuusher.support.Golden;
import io.gpuusher.support.Run;
import io.gpuusher.support.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What {@code explain} and {@code pools} say of a cluster as it is now: the cases, and the objects that the real programs wrote. */
class WaitingTest {
    private static final String RESOURCES = "src/test/resources/";
    private static final String A100 =
            "{apiVersion: v1, kind: Node, metadata: {name: a100-1, labels: {cloud.google.com/gke-nodepool: a100, cloud.google.com/gke-accelerator: nvidia-tesla-a100}}, status: {allocatable: {cpu: '32', memory: 99Gi, nvidia.com/gpu: '8'}}}";

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> cases() {
        StringBuilder said = new StringBuilder();
        return Stream.concat(
                Stream.of("waiting", "more-waiting")
                        .flatMap(Cases::in)
                        .map(given -> dynamicTest(given.path("name").asString(), () -> run(given, said))),
                Stream.of(dynamicTest("the exact words", () -> Golden.check("waiting.txt", said.toString()))));
    }

    private void run(JsonNode given, StringBuilder said) throws IOException {
        JsonNode expect = given.path("expect");
        assertThat(expect.propertyNames())
                .isSubsetOf("cause", "also", "free", "mentions", "omits", "alternative", "state");
        List<String> arguments = new ArrayList<>(List.of(
                "explain",
                "--cluster",
                file("cluster.json", given.path("objects")),
                "--config",
                file("config.json", given.path("config"))));
        given.path("explain").forEach(word -> arguments.add(word.asString()));
        if (given.has("manifest")) {
            Collections.addAll(arguments, "-f", file("manifest.json", given.path("manifest")));
        }
        String text = Run.of(arguments.toArray(String[]::new)).out();
        said.append("# ").append(given.path("name").asString()).append('\n').append(text);
        arguments.add("--output=json");
        JsonNode found = Run.of(arguments.toArray(String[]::new)).json();

        assertThat(found.at("/causes/0/cause").asString())
                .as(text)
                .isIn(List.of(expect.path("cause").asString().split(" or ")));
        assertThat(found.path("causes").findValues("cause")).as(text).containsAll(expect.path("also"));
        Stream.of("free", "state")
                .filter(expect::has)
                .forEach(key -> assertThat(found.path(key)).as(text).isEqualTo(expect.path(key)));
        String words = (found.path("causes") + " " + found.path("alternatives") + found.path("holders"))
                .toLowerCase(Locale.ROOT);
        assertThat(expect.path("mentions"))
                .as(text)
                .allMatch(word -> words.contains(word.asString().toLowerCase(Locale.ROOT)));
        assertThat(expect.path("omits"))
                .as(text)
                .noneMatch(word -> words.contains(word.asString().toLowerCase(Locale.ROOT)));
        assertThat(!found.path("alternatives").isEmpty())
                .as(text)
                .isEqualTo(expect.path("alternative")
                        .asBoolean(!found.path("alternatives").isEmpty()));
        assertThat(text.lines()).allMatch(line -> line.length() <= 100);
    }

    @ParameterizedTest
    @CsvSource({
        "kueue-job-over-quota, plain-16, queued, insufficient quota",
        "kueue-job-tas-no-fit, plain-7, queued, topology",
        "kueue-job-admitted-but-pods-denied, plain-20, pods-refused, NOT_OFFERED",
        "kueue-job-admitted, plain-0, not-starting, on node a100-1"
    })
    void aJobUnderKueue(String sample, String namespace, String cause, String words) throws IOException {
        ObjectNode job = Yaml.deployment(Yaml.pod("nvidia.com/gpu: 1", ""))
                .put("apiVersion", "batch/v1")
                .put("kind", "Job");
        job.withObject("/metadata").put("name", "x").put("namespace", namespace);
        job.withObject("/spec").put("suspend", cause.equals("queued"));
        assertCause(explain("job/x", namespace, List.of(Yaml.parse(A100), job), sample), cause, words);
    }

    @Test
    void aJobThatKueueAdmittedAndCannotResume() throws IOException {
        assertCause(
                explain(
                        "job/x",
                        "intern-0",
                        List.of(Yaml.parse(A100)),
                        "kueue-job-admitted-but-policy-refuses-unsuspend"),
                "pods-refused",
                "Kueue has admitted it");
    }

    @Test
    void aPodThatKueueHolds() throws IOException {
        assertCause(
                explain("x", "plain-17", List.of(Yaml.parse(A100)), "kueue-pod-gated"), "queued", "insufficient quota");
    }

    @ParameterizedTest
    @CsvSource({
        "broken, broken, scale-up-failing, cloudProviderError",
        "fill1, small, at-maximum, maximum size",
        "mid, mid, scaling-up, mid"
    })
    void aPoolUnderTheAutoscaler(String pod, String pool, String cause, String words) throws IOException {
        Files.writeString(
                folder.resolve("config.json"),
                "{pools: [{name: %s, labels: {eks.amazonaws.com/nodegroup: %<s}, allocatable: {nvidia.com/gpu: 1}}]}"
                        .formatted(pool));
        assertCause(
                explain(
                        pod,
                        "gpu-usher",
                        List.of(pending(pod, "gpu-usher", "nodeSelector: {eks.amazonaws.com/nodegroup: " + pool + "}")),
                        "ca-status-at-max-and-backoff",
                        "ca-events-at-max-and-backoff"),
                cause,
                words);
    }

    @ParameterizedTest
    @CsvSource({
        "d3667-11, karpenter-events-at-limit, at-maximum, limit",
        "d3667-10, karpenter-nodeclaim-launched, scaling-up, adding a node"
    })
    void aNodePoolAtItsLimit(String pod, String sample, String cause, String words) throws IOException {
        assertCause(
                explain(pod, "default", List.of(pending(pod, "default", "")), "karpenter-nodepool-at-limit", sample),
                cause,
                words);
    }

    @Test
    void aNodePoolThatIsNotReady() throws IOException {
        assertCause(
                explain("p", "default", List.of(pending("p", "default", "")), "karpenter-nodepool-not-ready"),
                "scale-up-failing",
                "Pool gpu");
    }

    @Test
    void aNamespaceIsListedByWorkload() throws IOException {
        JsonNode half = Cases.in("waiting")
                .filter(given -> given.path("name").asString().equals("half of a Job runs"))
                .findFirst()
                .orElseThrow();
        String cluster = file("cluster.json", half.path("objects"));
        JsonNode results = Run.of("explain", "-A", "--cluster", cluster, "-o", "json")
                .json()
                .path("results");
        assertThat(results)
                .singleElement()
                .satisfies(job -> assertThat(job.path("kind").asString() + " "
                                + job.path("message").asString())
                        .startsWith("Job 2 of 4 pods run"));
        assertThat(Run.of("explain", "-n", "ads", "--cluster", cluster).out()).startsWith("Nothing");
        JsonNode pool =
                Run.of("pools", "--cluster", cluster, "-o", "json").json().at("/pools/0");
        assertThat(pool.path("gpus"))
                .isEqualTo(Yaml.parse("{total: 32, used: 32, free: 0, largest: 0, unavailable: 0}"));
        assertThat(pool.path("waiting").asInt()).isEqualTo(2);
    }

    @Test
    void poolsGivesAFailingScaleUpWithItsCodeAndTime() {
        String[] pools = {"pools", "--cluster=examples/waiting.yaml", "--config=examples/config.yaml"};

        assertThat(Run.of(pools).out())
                .contains("Pool h100 cannot grow since 09:12 UTC: RESOURCE_POOL_EXHAUSTED in us-east1-d.");
        assertThat(Run.of(ArrayUtils.add(pools, "--output=json")).json().findValues("failingScaleUps"))
                .filteredOn(failures -> !failures.isEmpty())
                .containsExactly(Yaml.parse(
                        "[{zone: us-east1-d, code: RESOURCE_POOL_EXHAUSTED, since: '2026-01-31T09:12:00Z'}]"));
    }

    @Test
    void aListGivesAlternativesForTheOwnersManifest() {
        JsonNode job = Run.of("explain", "-A", "--cluster=examples/busy.yaml", "-o", "json")
                .json()
                .at("/results/0");

        assertThat(job.path("kind").asString()).isEqualTo("Job");
        assertThat(job.at("/alternatives/0/patch").findValuesAsString("path"))
                .isNotEmpty()
                .allMatch(path -> path.startsWith("/spec/template/"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "pools-units-summed | /gpus/total | 1 1 2 2",
                "pools-nodepool-max | /maxGpus | 8 2",
                "pools-dra | /models/0 | NVIDIA L4",
                "pools-dra | /gpus/total | 2"
            })
    void poolsCountsInOneUnit(String input, String field, String values) {
        JsonNode pools = Run.of("pools", "--cluster", RESOURCES + "inputs/pools/" + input + ".yaml", "-o", "json")
                .json()
                .path("pools");
        assertThat(pools.valueStream().map(pool -> pool.at(field).asString()).collect(joining(" ")))
                .isEqualTo(values);
        assertThat(pools.toString()).doesNotContain("mig.nvidia.com");
    }

    private static JsonNode pending(String name, String namespace, String spec) {
        ObjectNode pod = Yaml.pod("nvidia.com/gpu: 1", "tolerations: [{operator: Exists}], " + spec);
        pod.withObject("/metadata").put("name", name).put("namespace", namespace);
        return pod;
    }

    @Test
    void aManifestIsNotSaidToWaitAlready() {
        Run run = Run.withInput(
                Yaml.pod("nvidia.com/gpu: 1", "nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-t4}")
                        .toString(),
                "explain",
                "-f",
                "-",
                "--cluster=examples/waiting.yaml");

        assertThat(run.out()).startsWith("Pod default/p would be waiting for a free GPU.");
    }

    private Run explain(String name, String namespace, List<JsonNode> objects, String... samples) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "explain",
                name,
                "-n",
                namespace,
                "-o",
                "json",
                "--cluster",
                file("cluster.json", Json.array().addAll(objects))));
        Stream.of(samples).forEach(sample -> arguments.add("--cluster=" + RESOURCES + "samples/" + sample + ".yaml"));
        if (Files.exists(folder.resolve("config.json"))) {
            arguments.add("--config=" + folder.resolve("config.json"));
        }
        return Run.of(arguments.toArray(String[]::new));
    }

    private static void assertCause(Run run, String cause, String words) {
        assertThat(run.json().at("/causes/0/cause").asString(""))
                .as(run.out() + run.err())
                .isEqualTo(cause);
        assertThat(run.json().at("/causes/0/message").asString()).contains(words);
    }

    private String file(String name, JsonNode content) throws IOException {
        return Files.writeString(folder.resolve(name), content.toString()).toString();
    }
}
