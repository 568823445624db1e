package io.gpuusher.report.check;

import io.gpuusher.input.Json;
import io.gpuusher.input.Text;
import io.gpuusher.report.Console;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.node.ObjectNode;

/** SARIF 2.1.0, from which code hosts make review comments. */
final class SarifOutput extends Output {
    private static final String UNREADABLE = "UNREADABLE";

    private final JsonGenerator json;
    private final Set<String> rules = new TreeSet<>();

    SarifOutput(Console console) {
        json = console.json()
                .writeStartObject()
                .writeStringProperty("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
                .writeStringProperty("version", "2.1.0")
                .writeArrayPropertyStart("runs")
                .writeStartObject()
                .writeArrayPropertyStart("results");
    }

    @Override
    void result(Result result) {
        if (!result.code().isEmpty()) {
            String level = switch (result.outcome().verdict()) {
                case DENY -> "error";
                case WARN -> "warning";
                case ALLOW -> "note";
            };
            write(
                    result.code(),
                    level,
                    result.source().isEmpty() ? result.file() : Text.line(result.source(), 1000),
                    result.source().isEmpty() ? result.line() : 1,
                    Text.name(result.kind()) + " " + Text.name(result.name()) + ": " + result.message());
        }
    }

    private void write(String rule, String level, String file, int line, String message) {
        rules.add(rule);
        ObjectNode result = Json.object().put("ruleId", rule).put("level", level);
        // A single brace would start a placeholder.
        result.putObject("message").put("text", message.replaceAll("[{}]", "$0$0"));
        ObjectNode place = result.putArray("locations").addObject().putObject("physicalLocation");
        place.putObject("artifactLocation").put("uri", uri(file));
        place.putObject("region").put("startLine", Math.max(1, line));
        json.writePOJO(result);
    }

    /** From the working folder where it can be, which is how a code host finds the file. */
    private static String uri(String file) {
        return Path.of("").toUri().relativize(Path.of(file).toUri().normalize()).toASCIIString();
    }

    @Override
    void finish(Totals totals) {
        totals.unjudged().forEach(each -> write("NOT_JUDGED", "note", each.file(), each.line(), each.message()));
        totals.errors().forEach(fault -> write(UNREADABLE, "error", fault.file(), fault.line(), fault.message()));
        ObjectNode driver = Json.object().put("name", "gpu-usher");
        rules.forEach(rule -> driver.withArrayProperty("rules").addObject().put("id", rule));
        json.writeEndArray()
                .writePOJOProperty("tool", Map.of("driver", driver))
                .writePOJOProperty(
                        "invocations",
                        List.of(Map.of("executionSuccessful", totals.errors().isEmpty())))
                .writeEndObject()
                .writeEndArray()
                .writeEndObject()
                .writeRaw('\n')
                .flush();
    }
}
