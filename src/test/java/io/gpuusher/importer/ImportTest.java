package io.gpuusher.importer;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.config.ConfigReader;
import io.gpuusher.input.Json;
import io.gpuusher.input.Limits;
import io.gpuusher.input.TextFile;
import io.gpuusher.support.Golden;
import io.gpuusher.support.Run;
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
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The fixtures are model-written after the tools' documented formats; no cloud made them. */
class ImportTest {
    private static final String FIXTURES = "src/test/resources/import/";
    private static final String INPUTS = "src/test/resources/inputs/import/";
    private static final String EMPTY = "src/test/resources/inputs/empty-cluster.yaml";

    @TempDir
    Path folder;

    private static Run run(String... files) {
        return Run.of(Stream.concat(
                        Stream.of("import"),
                        Stream.of(files).map(file -> file.startsWith("-") ? file : FIXTURES + file))
                .toArray(String[]::new));
    }

    private static String text(String file) {
        return TextFile.read(Path.of(FIXTURES + file), Limits.FILE_BYTES);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "gke-plan.json",
                "eks-plan.json",
                "aks.tfstate.json",
                "gcloud-node-pools.json",
                "eks-nodegroup.json",
                "aks-nodepools.json",
                "eksctl.yaml",
                "accelerator-types.json",
                "ec2-offerings.json"
            })
    void printsAValidConfigurationAndNoSecret(String file) throws IOException {
        Run run = run(file);
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out() + run.err()).doesNotContain("s3cret");
        assertThat(ConfigReader.parse(run.out(), file))
                .usingRecursiveComparison()
                .ignoringFields("hash")
                .isEqualTo(ConfigReader.parse(run(file, "-ojson").out(), file))
                .isNotEqualTo(ConfigReader.defaults());
        Golden.check("import-" + file.replaceFirst("\\..*", ".txt"), run.out() + run.err());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "gke-plan.json|accelerator-types.json|pool p100: nvidia-tesla-p100 is not sold in us-east1-d; it is sold in us-east1-b, us-east1-c",
                "ec2-offerings.json|eks-plan.json|pool train: p5.48xlarge is not sold in us-east-1c; it is sold in us-east-1a, us-east-1b"
            })
    void namesTheZoneThatDoesNotSellIt(String first, String second, String fault) {
        Run run = run(first, second);
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).endsWith("gpu-usher: " + fault + "\n");
    }

    @Test
    void aRegionalPoolThatNamesNoZonesIsInAllOfThem() {
        JsonNode plan = Json.MAPPER.readTree(text("gke-plan.json"));
        plan.withObject("/planned_values/root_module/resources/1/values").remove("node_locations");
        assertThat(Run.withInput(plan.toString(), "import", "-", FIXTURES + "accelerator-types.json")
                        .err())
                .contains("nvidia-tesla-p100 is not sold in us-east1-d");
    }

    @Test
    void whatItPrintsDecidesPodsOnAClusterWithNoGpuNode() throws IOException {
        Path config = Files.writeString(
                folder.resolve("config.yaml"), run("eksctl.yaml").out());
        assertThat(Stream.of("nvidia.com/gpu: 4", "nvidia.com/gpu: 8", "nvidia.com/gpu: 9")
                        .map(limits -> Run.withInput(
                                        Yaml.pod(limits, "").toString(),
                                        "check",
                                        "-f",
                                        "-",
                                        "-ojson",
                                        "--config",
                                        config.toString(),
                                        "--cluster",
                                        "src/test/resources/cases/clusters/cpu-only.yaml")
                                .json()
                                .at("/results/0/code")
                                .asString()))
                .containsExactly("", "UNTOLERATED_TAINT", "TOO_LARGE");
    }

    @Test
    void valuesPutsItUnderTheChartsKey() {
        assertThat(Yaml.parse(run("eksctl.yaml", "--values").out()).path("config"))
                .isEqualTo(Yaml.parse(run("eksctl.yaml").out()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "[]",
                "{\"token\": \"s3cret\"}",
                "resource \"x\" \"s3cret\" {\n}",
                "a: *s3cret",
                "PK\u0003\u0004"
            })
    void anythingElseIsNamedWithTheAcceptedKinds(String input) {
        Run run = Run.withInput(input, "import", FIXTURES + "eksctl.yaml", "-");
        assertThat(List.of(run.status(), run.out())).isEqualTo(List.of(2, ""));
        assertThat(run.err())
                .startsWith("gpu-usher: (stdin)")
                .contains("terraform show -json", "eksctl")
                .doesNotContain("s3cret");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gke-plan.json", "aks.tfstate.json", "accelerator-types.json"})
    void aFileThatIsCutShortAnywhereIsRefused(String file) {
        String whole = text(file).strip();
        for (int length = 1; length < whole.length(); length += 37) {
            assertThat(Run.withInput(whole.substring(0, length), "import", "-").err())
                    .contains("may be cut short");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "'{\"InstanceTypeOfferings\": [], \"NextToken\": \"x\"}', first page",
        "'{\"InstanceTypeOfferings\": [{\"LocationType\": \"region\"}]}', --location-type",
        "'{\"format_version\": \"2.0\", \"values\": {}}', newer"
    })
    void inputThatWouldMisleadIsRefused(String input, String cause) {
        assertThat(Run.withInput(input, "import", "-").err()).contains(cause).hasLineCount(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "aks-agentpool.json",
                "aks-windows.json",
                "eksctl-capacity-block.yaml",
                "eksctl-small-machine.yaml",
                "eksctl-windows.yaml",
                "gke-labels.json"
            })
    void aPodThatItsPoolWouldRunIsAllowedWithNoWarning(String file) throws IOException {
        Run checked = Run.of(
                "check",
                "-f",
                INPUTS + file.replaceFirst("\\.\\w+$", ".pod.yaml"),
                "-ojson",
                "--cluster",
                EMPTY,
                "--config",
                imported(file));
        assertThat(checked.json().at("/results/0/verdict").asString())
                .as(checked.out())
                .isEqualTo("allow");
    }

    @ParameterizedTest
    @CsvSource({
        "eksctl-cluster-name-placeholder.yaml, g4dn.xlarge",
        "eksctl-taint-without-value.yaml, nvidia.com/gpu:NoSchedule",
        "gke-cluster-describe.json, inventory: partial",
        "gke-cluster-describe.json, g2-standard-8"
    })
    void filesAsPeopleKeepThemAreRead(String file, String said) throws IOException {
        assertThat(Files.readString(Path.of(imported(file)))).contains(said);
    }

    @Test
    void aLabelThatNamesNoModelGivesWayToTheMachine() throws IOException {
        assertThat(Run.of("pools", "--cluster", EMPTY, "--config", imported("eksctl-vague-model-label.yaml"))
                        .out())
                .contains("a100")
                .doesNotContain("some-gpu");
    }

    private String imported(String file) throws IOException {
        Run run = Run.of("import", INPUTS + file);
        assertThat(run.status()).as(run.err()).isZero();
        return Files.writeString(folder.resolve("imported.yaml"), run.out()).toString();
    }
}
