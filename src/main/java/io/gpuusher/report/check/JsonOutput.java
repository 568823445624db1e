package io.gpuusher.report.check;

import io.gpuusher.report.Console;
import tools.jackson.core.JsonGenerator;

/** For programs: every result, and then the totals. */
final class JsonOutput extends Output {
    private final JsonGenerator json;

    JsonOutput(Console console) {
        json = console.json().writeStartObject().writeArrayPropertyStart("results");
    }

    @Override
    void result(Result result) {
        json.writePOJO(result);
    }

    @Override
    void finish(Totals totals) {
        json.writeEndArray()
                .writePOJOProperty("errors", totals.errors())
                .writePOJOProperty("unjudged", totals.unjudged())
                .writePOJOProperty("summary", totals.summary())
                .writeEndObject()
                .writeRaw('\n')
                .flush();
    }
}
