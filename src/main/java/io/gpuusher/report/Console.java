package io.gpuusher.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gpuusher.admission.Verdict;
import io.gpuusher.input.Json;
import io.gpuusher.input.Limits;
import io.gpuusher.input.Text;
import io.gpuusher.input.TextFile;
import io.gpuusher.kube.connect.Terminal;
import java.io.BufferedOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.SerializableString;
import tools.jackson.core.io.CharacterEscapes;
import tools.jackson.core.io.SerializedString;

/**
 * Where a command reads and writes.
 *
 * @param colour whether standard output is a terminal that wants it
 */
public record Console(InputStream in, PrintStream out, PrintStream err, boolean colour) {
    /** Java cannot tell whether standard error alone is a terminal, so the launcher says. */
    public static Console system() {
        OutputStream out = System.out;
        OutputStream err = System.err;
        if (Boolean.getBoolean("gpuusher.progress")) {
            Progress progress = new Progress(System.err);
            out = Terminal.isAttached() ? progress.around(out) : out;
            err = progress.around(err);
            progress.start();
        }
        return new Console(
                System.in,
                new PrintStream(new BufferedOutputStream(out, 1 << 16), false, UTF_8),
                new PrintStream(err, true, UTF_8),
                Terminal.isAttached()
                        && System.getenv().getOrDefault("NO_COLOR", "").isEmpty()
                        && !"dumb".equals(System.getenv("TERM")));
    }

    public String paint(Verdict verdict, String text) {
        int code = switch (verdict) {
            case ALLOW -> 32;
            case WARN -> 33;
            case DENY -> 31;
        };
        return colour ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
    }

    public void printJson(Object report) {
        json().writePOJO(report).writeRaw('\n').flush();
    }

    /** Indented JSON on standard output, in which nothing can steer a terminal. */
    public JsonGenerator json() {
        return Json.MAPPER
                .writerWithDefaultPrettyPrinter()
                .with(new Escapes())
                .createGenerator(new OutputStreamWriter(out, UTF_8));
    }

    private static final class Escapes extends CharacterEscapes {
        @Override
        public int[] getEscapeCodesForAscii() {
            int[] codes = standardAsciiEscapesForJSON();
            codes[0x7f] = ESCAPE_STANDARD;
            return codes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int character) {
            return Text.isPrintable((char) character) ? null : new SerializedString("\\u%04X".formatted(character));
        }
    }

    public void complain(String faults) {
        out.flush();
        faults.lines()
                .forEach(line -> err.println((line.startsWith(" ") ? "" : "gpu-usher: ") + Text.line(line, 2000)));
    }

    /** The text of a file, or of standard input for "-". */
    public String read(Path file) {
        return file.toString().equals("-")
                ? TextFile.read(in, Limits.FILE_BYTES)
                : TextFile.read(file, Limits.FILE_BYTES);
    }

    public static String nameOf(Path file) {
        return file.toString().equals("-") ? "(stdin)" : file.toString();
    }
}
