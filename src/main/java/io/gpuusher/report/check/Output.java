package io.gpuusher.report.check;

import io.gpuusher.input.Field;
import io.gpuusher.report.Console;
import tools.jackson.databind.JsonNode;

/** One format of {@code check}. Each result is written at once and forgotten, so that memory does not grow with the input. */
public abstract class Output {
    public enum CheckFormat {
        TEXT,
        JSON,
        YAML,
        SARIF
    }

    public static Output of(CheckFormat format, Console console) {
        return switch (format) {
            case TEXT -> new TextOutput(console);
            case JSON -> new JsonOutput(console);
            case YAML -> new YamlOutput(console);
            case SARIF -> new SarifOutput(console);
        };
    }

    abstract void result(Result result);

    /** Every object, whether or not it was judged, with the patch that it would get. */
    void manifest(String file, Field object, JsonNode patch) {}

    abstract void finish(Totals totals);
}
