package io.gpuusher.admission;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.input.TextFile;
import io.gpuusher.support.Embedded;
import io.gpuusher.support.Run;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One finding must not hide, or pass for, another. */
class FindingsTest {
    /** Each file is in {@code inputs/findings}, and so is the cluster. */
    private static Run run(String command) {
        return Run.of((command + " --cluster cluster.yaml")
                .replaceAll("\\S+\\.yaml", "src/test/resources/inputs/findings/$0")
                .split(" "));
    }

    @Test
    void aMisspeltAnnotationIsNoReasonThatAWorkloadCanNeverRun() {
        Run run = run("explain deployment/typo --cluster typos.yaml");
        assertThat(run.out()).contains("[INVALID_ANNOTATION]").doesNotContain("can never run");
        assertThat(run.status()).isZero();
    }

    @Test
    void norDoesItHideAJobThatIsTooLarge() {
        assertThat(run("audit --cluster typos.yaml -o json")
                        .json()
                        .path("findings")
                        .valueStream()
                        .map(each -> each.path("name").asString() + " "
                                + each.path("code").asString()))
                .containsExactly("big JOB_TOO_LARGE", "big-typo JOB_TOO_LARGE");
    }

    @Test
    void aQuotaCountsAResourceUnderItsNewName() {
        assertThat(run("check -f renamed.yaml --cluster quota.yaml --config rename.yaml -o json")
                        .json()
                        .path("results")
                        .findValuesAsString("code"))
                .containsExactly("OVER_QUOTA", "OVER_QUOTA");
    }

    @Test
    void aDenialNamesTheFaultOfEveryTemplate() {
        assertThat(run("check -f two-faults.yaml --config enforce.yaml").out())
                .contains("deny", "[NOT_IN_ZONE]", "Master", "[TOO_LARGE]", "Worker");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pod/a", "deployment/a"})
    void aPolicyOnTrialKeepsNothingFromRunning(String target) {
        Run run = run("explain " + target + " --cluster pod-and-deployment.yaml --config policy-on-trial.yaml");
        assertThat(run.out()).contains("[NOT_PERMITTED]");
        assertThat(run.status()).isZero();
    }

    @Test
    @ExtendWith(VertxExtension.class)
    void aFormulaReadsTheSameFieldEverywhere(Vertx vertx) {
        assertThat(run("audit --cluster trainer.yaml --config kinds.yaml").out())
                .contains("[JOB_TOO_LARGE]");
        assertThat(run("check -f trainer.yaml --config kinds.yaml").out()).contains("[JOB_TOO_LARGE]");
        String folder = "src/test/resources/inputs/findings/";
        try (Webhook webhook =
                new Embedded(vertx, "--cluster", folder + "cluster.yaml", "--config", folder + "kinds.yaml")) {
            assertThat(webhook.admit(Yaml.parse(TextFile.resource("inputs/findings/trainer.yaml")))
                            .warnings())
                    .first()
                    .asString()
                    .startsWith("[JOB_TOO_LARGE]");
        }
    }
}
