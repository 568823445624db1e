package io.gpuusher.report.check;

import io.fabric8.zjsonpatch.JsonPatch;
import io.gpuusher.input.Field;
import io.gpuusher.input.Text;
import io.gpuusher.input.YamlWriter;
import io.gpuusher.report.Console;
import tools.jackson.databind.JsonNode;

/** The manifests, patched. The findings go to standard error. */
final class YamlOutput extends TextOutput {
    private final Console console;

    YamlOutput(Console console) {
        super(new Console(console.in(), console.err(), console.err(), false));
        this.console = console;
    }

    @Override
    void manifest(String file, Field object, JsonNode patch) {
        String yaml = YamlWriter.write(JsonPatch.apply(patch, object.node()));
        console.out().print(yaml);
        if (yaml.contains("\uFFFD")) {
            console.err()
                    .println("warning: " + Text.line(file, 1000) + ":" + object.line()
                            + ": some characters are not Unicode and were replaced; save the file as UTF-8");
        }
    }
}
