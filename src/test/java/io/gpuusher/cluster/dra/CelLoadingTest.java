package io.gpuusher.cluster.dra;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.cli.Main;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** CEL takes megabytes, which a cluster without DRA should not pay. */
class CelLoadingTest {
    private static String classesLoaded(String... more) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-verbose:class",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "check",
                "-f",
                "examples/pods.yaml",
                "--cluster",
                "examples/cluster.yaml"));
        command.addAll(List.of(more));
        return new String(
                new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .start()
                        .getInputStream()
                        .readAllBytes(),
                UTF_8);
    }

    @Test
    void itIsLoadedOnlyWhereThereAreClaimsToJudge() throws IOException {
        Function<String, List<Boolean>> found =
                output -> List.of(output.contains(" checked: "), output.contains("dev.cel."));
        assertThat(found.apply(classesLoaded())).containsExactly(true, false);
        assertThat(found.apply(classesLoaded("--cluster", "e2e/dra.yaml"))).containsExactly(true, true);
    }
}
