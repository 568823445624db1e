package io.gpuusher.admission.json;

import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import io.gpuusher.input.Text;
import io.gpuusher.model.PatchRecord;
import io.gpuusher.model.Pod;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/** The annotation {@code gpu-usher/patch}, version 1. docs/decisions.md gives the format. */
final class PatchRecords {
    private static final int VERSION = 1;
    private static final int LONGEST = 16 << 10;

    private PatchRecords() {}

    /** Anyone can write the annotation, so one that is malformed only means that nothing is known to be ours. */
    static PatchRecord read(Map<String, String> annotations) {
        String text = annotations.get(Pod.PATCH);
        if (text == null || text.length() > LONGEST) {
            return annotations.containsKey(Pod.PLACED)
                    ? PlacedReader.read(Text.line(annotations.get(Pod.PLACED), LONGEST))
                    : PatchRecord.NONE;
        }
        try {
            Field record = Field.root(Json.MAPPER.readTree(text));
            return new PatchRecord(
                    record.get("renames").textMap(),
                    Set.copyOf(record.get("tolerations").texts()),
                    record.get("nodeSelector").textMap(),
                    Set.copyOf(record.get("inferredKeys").texts()),
                    Set.copyOf(record.get("affinityKeys").texts()),
                    record.get("policy").text());
        } catch (JacksonException | InputException malformed) {
            return PatchRecord.NONE;
        }
    }

    static String write(PatchRecord record) {
        ObjectNode json = Json.object().put("version", VERSION);
        record.renames()
                .forEach((from, to) -> json.withObjectProperty("renames").put(from, to));
        record.tolerations()
                .forEach(each -> json.withArrayProperty("tolerations").add(each));
        record.nodeSelector()
                .forEach((key, value) -> json.withObjectProperty("nodeSelector").put(key, value));
        record.inferredKeys()
                .forEach(key -> json.withArrayProperty("inferredKeys").add(key));
        record.affinityKeys()
                .forEach(key -> json.withArrayProperty("affinityKeys").add(key));
        return Json.MAPPER.writeValueAsString(record.policy().isEmpty() ? json : json.put("policy", record.policy()));
    }
}
