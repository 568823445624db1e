package io.gpuusher.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
    private final Progress progress = new Progress(new PrintStream(screen, true, UTF_8));
    private final PrintStream command = new PrintStream(progress.around(screen), true, UTF_8);

    @Test
    void aQuickCommandShowsNone() {
        progress.tick();
        command.print("done\n");
        assertThat(screen.toString(UTF_8)).isEqualTo("done\n");
    }

    @Test
    void itIsErasedBeforeOutputAndNeverSplitsALine() {
        progress.tick();
        progress.tick();
        command.print("half");
        progress.tick();
        assertThat(screen.toString(UTF_8).replace("\r\u001b[K", "|")).isEqualTo("|gpu-usher is working... 2 s|half");
    }
}
