package io.gpuusher.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gpuusher.cli.Main;
import io.gpuusher.input.Json;
import io.gpuusher.report.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import tools.jackson.databind.JsonNode;

/** One run of the command line, in this process. */
public record Run(int status, String out, String err) {
    public static Run of(String... args) {
        return withInput("", args);
    }

    public static Run withInput(String input, String... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(
                new Console(
                        new ByteArrayInputStream(input.getBytes(UTF_8)),
                        new PrintStream(out, true, UTF_8),
                        new PrintStream(err, true, UTF_8),
                        false),
                args);
        return new Run(
                status,
                out.toString(UTF_8).replace("\r\n", "\n"),
                err.toString(UTF_8).replace("\r\n", "\n"));
    }

    public JsonNode json() {
        return Json.MAPPER.readTree(out);
    }
}
