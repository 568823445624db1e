package io.gpuusher.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.support.Run;
import io.gpuusher.support.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The commands that show what a change would do, on the files in {@code inputs/check}. */
class LookingAheadTest {
    private static final String INPUTS = "src/test/resources/inputs/check/";
    private static final String KARPENTER = "src/test/resources/inputs/pools/pools-nodepool-max.yaml";
    private static final String EXAMPLE = "examples/cluster.yaml";
    private static final String ONE_GPU = "containers: [{name: m, resources: {limits: {nvidia.com/gpu: 1}}}]";

    @TempDir
    Path folder;

    private int pods;

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), "---\n" + text).toString();
    }

    private static List<String> names(Run audit) {
        return audit.json().path("findings").findValuesAsString("name");
    }

    private static String workload(String type, String name, String spec, String placement) {
        String template = "template: {" + placement.replace("spec: {", "spec: {" + ONE_GPU + ", ") + "}";
        return "{apiVersion: %s, metadata: {name: %s}, spec: {%s, %s}}\n---\n"
                .formatted(
                        type.replace(" ", ", kind: "),
                        name,
                        spec,
                        type.endsWith("CronJob") ? "jobTemplate: {spec: {" + template + "}}" : template);
    }

    private String workloads() throws IOException {
        String byPool = "spec: {nodeSelector: {cloud.google.com/gke-nodepool: l4}}";
        String recreate = "strategy: {type: Recreate}";
        return file(
                "workloads.yaml",
                workload("apps/v1 Deployment", "live", recreate, byPool)
                        + workload(
                                "apps/v1 Deployment",
                                "zero",
                                "replicas: 0",
                                "metadata: {annotations: {gpu-usher/accelerator: l4}}, spec: {}")
                        + workload("batch/v1 Job", "suspended", "suspend: true", byPool)
                        + workload(
                                "batch/v1 CronJob",
                                "paused",
                                "suspend: true",
                                "spec: {nodeSelector: {topology.kubernetes.io/zone: us-east1-c}}")
                        + workload("apps/v1 StatefulSet", "many", "replicas: 3", "spec: {}")
                        + workload("kubeflow.org/v1 Notebook", "notebook", "a: b", byPool)
                        + workload(
                                "apps/v1 Deployment",
                                "anywhere",
                                recreate,
                                "spec: {tolerations: [{key: nvidia.com/gpu, operator: Exists}]}")
                        + workload(
                                "apps/v1 Deployment",
                                "broken",
                                recreate,
                                "spec: {nodeSelector: {cloud.google.com/gke-nodepool: gone}}")
                        + Stream.of("live", "broken", "broken")
                                .map(owner ->
                                        "{apiVersion: v1, kind: Pod, metadata: {generateName: p, name: %s-%s, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: %1$s-bcdfg, controller: true}]}, spec: {%s, nodeSelector: {cloud.google.com/gke-nodepool: %s}}}"
                                                .formatted(
                                                        owner, pods++, ONE_GPU, owner.equals("live") ? "l4" : "gone"))
                                .collect(Collectors.joining("\n---\n")));
    }

    @Test
    void withoutAPoolAuditListsWhatNeedsItAndNothingElse() throws IOException {
        Run run = Run.of("audit", "--without-pool", "l4", "-ojson", "--cluster", EXAMPLE, "--cluster", workloads());
        assertThat(names(run)).containsExactlyInAnyOrder("live", "zero", "suspended", "paused", "many", "notebook");
        assertThat(run.status()).isEqualTo(1);
    }

    @Test
    void aPoolThatIsMistypedIsAnError() {
        assertThat(Run.of("audit", "--without-pool", "14", "--cluster", EXAMPLE))
                .matches(run -> run.status() == 2 && run.err().contains("l4, p100, research"));
    }

    @Test
    void aWorkloadAndItsPodsAreOneFinding() throws IOException {
        assertThat(Run.of("audit", "--cluster", EXAMPLE, "--cluster", workloads())
                        .out())
                .contains("Deployment/broken (2 pods)", "1 would be refused")
                .doesNotContain("Pod/");
    }

    @Test
    void unpatchedListsWhatReliesOnThePatch() throws IOException {
        assertThat(names(Run.of("audit", "--unpatched", "-ojson", "--cluster", EXAMPLE, "--cluster", workloads())))
                .containsExactlyInAnyOrder("live", "zero", "suspended", "paused", "many", "notebook");
    }

    @Test
    void auditListsWhatIsDormant() {
        assertThat(names(Run.of("audit", "-ojson", "--cluster", INPUTS + "retired-pool.yaml")))
                .containsExactlyInAnyOrder("live", "scaled-to-zero", "suspended", "paused");
    }

    @Test
    void laterConfigurationsWinAndChartValuesAreRead() throws IOException {
        String values = file(
                "values.yaml", "{replicas: 3, config: {policy: {limits: [{namespaces: [default], maxPerPod: 1}]}}}");
        String trial = file("trial.yaml", "policy: {mode: warn}");
        String size = file("size.yaml", "resources: {limits: {memory: 1Gi}}");
        String lifted = file("lifted.yaml", "gpu-usher: {config: {policy: null}}");
        assertThat(Stream.of(List.of(values), List.of(values, trial, size), List.of(values, lifted))
                        .map(files -> Run.withInput(
                                        Yaml.pod("nvidia.com/gpu: 2", "").toString(),
                                        Stream.concat(
                                                        Stream.of("check", "-f-", "-ojson", "--cluster", EXAMPLE),
                                                        files.stream().map(each -> "--config=" + each))
                                                .toArray(String[]::new))
                                .json()
                                .at("/results/0/verdict")
                                .asString()))
                .containsExactly("deny", "warn", "allow");
    }

    @Test
    void aFaultNamesTheFileThatHasIt() throws IOException {
        assertThat(Run.of(
                                "pools",
                                "--cluster",
                                EXAMPLE,
                                "--config",
                                file("bad.yaml", "config:\n  mode: sometimes"),
                                "--config",
                                file("good.yaml", "inventory: partial"))
                        .err())
                .contains("bad.yaml:3: mode")
                .doesNotContain("good.yaml");
    }

    @Test
    void everyChartValueIsToldFromAConfiguration() throws IOException {
        ObjectNode values = Yaml.object(Files.readString(Path.of("charts/gpu-usher/values.yaml")))
                .without("config");
        assertThat(Run.of("pools", "--cluster", EXAMPLE, "--config", file("values.yaml", values.toString()))
                        .err())
                .isEmpty();
    }

    @Test
    void eachFileIsJudgedWithTheNearestObjectOfAName() {
        Run run = Run.of(
                "check", "-f", INPUTS + "same-name", "--cluster", "src/test/resources/inputs/empty-cluster.yaml");
        assertThat(run.out()).contains("2 allowed");
        assertThat(run.err()).contains("NodePool gpu is defined differently");
    }

    @Test
    void theInputOutranksTheCluster() throws IOException {
        String larger = Files.readString(Path.of(INPUTS, "same-name/prod/pool.yaml")) + "---\n"
                + Files.readString(Path.of(INPUTS, "same-name/prod/app.yaml"));
        assertThat(Run.withInput(larger, "check", "-f-", "--cluster", INPUTS + "same-name/dev/pool.yaml")
                        .status())
                .isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ci-unrelated|0|names no accelerator",
                "ci-unrelated/secret.yaml|2|not rendered",
                "kustomize|1|is a kustomize patch",
                "unrendered-custom-resource.yaml|2|nvidia.com/gpu",
                "queue-unseen-namespace.yaml|0|1 allowed"
            })
    void filesAsARepositoryHasThem(String input, int status, String said) {
        Run run = Run.of("check", "-f", INPUTS + input, "--cluster", KARPENTER);
        assertThat(run.out() + run.err()).contains(said).doesNotContain("INVALID_REQUEST");
        assertThat(run.status()).isEqualTo(status);
    }

    @Test
    void aFindingPointsAtHelmsTemplate() {
        String pod = Yaml.pod("nvidia.com/gpu: 64", "").toString();
        String rendered = "---\n# Source: app/templates/train.yaml\n" + pod + "\n---\n" + pod;
        assertThat(Run.withInput(rendered, "check", "-f-", "--cluster", EXAMPLE).out())
                .contains("app/templates/train.yaml: Pod p: deny", "(stdin):5: Pod p: deny");
        assertThat(Run.withInput(rendered, "check", "-f-", "-osarif", "--cluster", EXAMPLE)
                        .json()
                        .findValuesAsString("uri"))
                .startsWith("app/templates/train.yaml");
    }

    @ParameterizedTest
    @CsvSource({"deny, 0", "JOB_TOO_LARGE, 1", "'OVER_QUOTA,job_too_large', 1", "UNVERIFIED, 0", "warn, 1", "TOO_BIG, 2"
    })
    void failOnTakesCodes(String threshold, int status) {
        assertThat(Run.withInput(
                                "---\n" + workload("apps/v1 StatefulSet", "huge", "replicas: 50", "spec: {}"),
                                "check",
                                "-f-",
                                "--fail-on",
                                threshold,
                                "--cluster",
                                EXAMPLE)
                        .status())
                .isEqualTo(status);
    }

    @Test
    void poolsSaysWhereADeclarationHasDrifted() throws IOException {
        String status = file("status.yaml", """
   {apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-autoscaler-status, namespace: kube-system}, data: {status: "autoscalerStatus: Running\\nnodeGroups: [
     {name: eks-grown-11111111-2222-3333-4444-555555555555, health: {nodeCounts: {registered: {total: 0}}, maxSize: 9}},
     {name: eks-same-11111111-2222-3333-4444-555555555555, health: {nodeCounts: {registered: {total: 0}}, maxSize: 4}}]"}}""");
        String config = file(
                "config.yaml",
                Stream.of("grown", "same", "gone")
                        .map(name -> "{name: " + name + ", machineTypes: [g5.xlarge], maxNodes: 4}")
                        .collect(Collectors.joining(", ", "pools: [", "]")));
        assertThat(Run.of("pools", "-ojson", "--cluster", status, "--config", config)
                        .json()
                        .path("drift")
                        .valueStream()
                        .map(JsonNode::asString))
                .containsExactly(
                        "Pool gone is declared, but has no node, and the autoscaler has no group for it.",
                        "Pool grown is declared with maxNodes 4, but the autoscaler allows 9.");
    }
}
