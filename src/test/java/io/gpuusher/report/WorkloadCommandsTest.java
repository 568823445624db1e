package io.gpuusher.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gpuusher.config.ConfigReader;
import io.gpuusher.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands, on a Job of 16 pods that its CronJob owns, and others, where 4 pods fit. */
class WorkloadCommandsTest {
    private static final String TEMPLATE =
            "{spec: {containers: [{resources: {limits: {nvidia.com/gpu: 8}}}], nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}}}";
    private static final String OBJECTS = """
      {apiVersion: batch/v1, kind: Job, metadata: {name: owned, ownerReferences: [{apiVersion: batch/v1, kind: CronJob, controller: true}]},
        spec: {parallelism: 16, completions: 16, completionMode: Indexed, template: %s}}
      ---
      {apiVersion: apps/v1, kind: Deployment, metadata: {name: small}, spec: {template: %<s}}
      ---
      {apiVersion: batch.volcano.sh/v1alpha1, kind: Job, metadata: {name: gang}, spec: {tasks: [{replicas: 5, template: %<s}]}}
      ---
      {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: chart}, spec: {values: {limits: {nvidia.com/gpu: 1}}}}
      """.formatted(TEMPLATE);

    @TempDir
    Path folder;

    private Run run(String command) throws IOException {
        Path objects = Files.writeString(folder.resolve("objects.yaml"), OBJECTS);
        return Run.withInput(
                OBJECTS,
                Stream.concat(
                                Stream.of(command.split(" ")),
                                Stream.of(
                                        "--cluster",
                                        "src/test/resources/cases/clusters/gke-autoscaled.yaml",
                                        "--cluster",
                                        objects.toString()))
                        .toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource({
        "job/owned, 1, at most 4 fit",
        "job/gang, 1, needs 5 pods",
        "vcjob/gang, 1, will get stuck",
        "jobs.batch.volcano.sh/gang, 1, JOB_TOO_LARGE",
        "deploy/small, 0, Deployment default/small would start now",
        "job/none, 2, there is no job none",
        "teapot/small, 2, is not a kind that gpu-usher knows"
    })
    void explainTakesAnyKind(String target, int status, String words) throws IOException {
        Run run = run("explain " + target);
        assertThat(run.out() + run.err()).contains(words);
        assertThat(run.status()).isEqualTo(status);
    }

    @Test
    void auditReportsAStuckJobAndRefusesNothing() throws IOException {
        Run run = run("audit");
        assertThat(run.out()).contains("JOB_TOO_LARGE (1)", "Job/gang", "0 would be refused");
        assertThat(run.status()).isZero();
    }

    @Test
    void checkNamesWhatItCannotJudge() throws IOException {
        assertThat(run("check -f -").out())
                .contains("HelmRelease chart: not judged", "spec.values.limits.nvidia.com/gpu");
    }

    @Test
    void aMistakenKindIsRefusedWithItsPlace() {
        assertThatThrownBy(() -> ConfigReader.parse(
                        "workloadKinds:\n- kind: T\n  podSets: [{count: {sum: [1]}}, {at: spec}]", "c.yaml"))
                .hasMessageContainingAll(
                        "c.yaml:2: workloadKinds[0].group: is required",
                        "c.yaml:3: workloadKinds[0].podSets[0].count: needs exactly one of",
                        "podSets[1].at");
    }
}
