package io.gpuusher.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gpuusher.input.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigTest {
    @TempDir
    Path folder;

    @Test
    void listsEveryFaultWithPlaceValueAndWhatIsAllowed() {
        String text = """
        mode: strict
        rememberPool: 3d
        taints: {tolerate: ["a=b:Never"]}
        pools:
        - name: p
          allocatable: {nvidia.com/gpu: 0.5}
        - zones: us-east1-b
        """;
        assertThatThrownBy(() -> ConfigReader.parse(text, "c.yaml"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(
                        "c.yaml:1: mode: \"strict\" is not allowed; use one of enforce, warn, audit",
                        "c.yaml:2: rememberPool: unknown key",
                        "c.yaml:3: taints.tolerate[0]: \"a=b:Never\"",
                        "c.yaml:6: pools[0].allocatable.nvidia.com/gpu: \"0.5\" is not allowed; use a whole number",
                        "pools[1].name: is required",
                        "c.yaml:7: pools[1].zones: expected a list");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "# nothing\n", "---\n", "{}", "taints:\npools:\n", "mode: enforce\r\nrememberPools: 720h\r\n"
            })
    void everythingIsOptional(String text) {
        assertThat(ConfigReader.parse(text, "c"))
                .usingRecursiveComparison()
                .ignoringFields("hash")
                .isEqualTo(ConfigReader.defaults());
    }

    @Test
    void aRepeatedKeyIsAFault() {
        assertThatThrownBy(() -> ConfigReader.parse("mode: warn\nmode: audit", "c"))
                .hasMessageContainingAll("c:2", "twice");
    }

    @Test
    void aBadEditKeepsTheLastGoodConfiguration() throws IOException {
        Path path = Files.writeString(folder.resolve("c.yaml"), "mode: warn");
        ConfigFile file = new ConfigFile(path);
        settle(file, path, "mode: wran");
        assertThat(List.of(file.current().mode(), file.isValid(), file.failures()))
                .isEqualTo(List.of(Mode.WARN, false, 1L));
        settle(file, path, "mode: audit");
        assertThat(List.of(file.current().mode(), file.isValid(), file.reloads()))
                .isEqualTo(List.of(Mode.AUDIT, true, 1L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\n", "# nothing\n"})
    void anEmptiedFileIsAFault(String text) throws IOException {
        Path path = Files.writeString(folder.resolve("c.yaml"), "mode: warn");
        ConfigFile file = new ConfigFile(path);
        settle(file, path, text);
        assertThat(List.of(file.current().mode(), file.isValid())).isEqualTo(List.of(Mode.WARN, false));
    }

    @Test
    void aHalfWrittenFileIsNotApplied() throws IOException {
        Path path = Files.writeString(folder.resolve("c.yaml"), "mode: warn");
        ConfigFile file = new ConfigFile(path);
        Files.writeString(path, "");
        file.poll();
        assertThat(file.current().mode()).isEqualTo(Mode.WARN);
    }

    private static void settle(ConfigFile file, Path path, String text) throws IOException {
        Files.writeString(path, text);
        file.poll();
        file.poll();
    }
}
