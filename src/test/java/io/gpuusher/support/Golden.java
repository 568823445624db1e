package io.gpuusher.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Exact output, kept under {@code resources/golden}. {@code mvn test -Dgolden.update} rewrites it; read the diff. */
public final class Golden {
    private Golden() {}

    public static void check(String name, String actual) throws IOException {
        Path file = Path.of("src/test/resources/golden", name);
        if (Boolean.getBoolean("golden.update")) {
            Files.writeString(file, actual);
        }
        assertThat(actual.lines().toList()).as(name).containsExactlyElementsOf(Files.readAllLines(file));
    }
}
