package io.gpuusher.admission.json;

import io.gpuusher.input.Json;
import io.gpuusher.model.Container;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Term;
import io.gpuusher.model.Toleration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Writes edits as explicit JSON Patch operations, so that fields unknown to us are never touched. */
public final class PatchWriter {
    private final PodTemplate template;
    private final Draft draft;

    private PatchWriter(Draft draft, PodTemplate template) {
        this.draft = draft;
        this.template = template;
    }

    /** One patch for the edits to each of an object's templates. */
    public static ArrayNode write(JsonNode object, Map<PodTemplate, List<PodEdit>> edits) {
        Draft draft = new Draft(object);
        edits.forEach((template, own) -> own.forEach(new PatchWriter(draft, template)::write));
        return draft.patch();
    }

    private void write(PodEdit edit) {
        if (edit instanceof PodEdit.AddToleration add) {
            draft.add(inSpec("tolerations", "-"), json(add.toleration()));
        } else if (edit instanceof PodEdit.SetSelector selector) {
            setOrRemove(inSpec("nodeSelector", selector.key()), selector.value());
        } else if (edit instanceof PodEdit.SetAnnotation annotation) {
            setOrRemove(below(template.metadata().steps(), "annotations", annotation.key()), annotation.value());
        } else if (edit instanceof PodEdit.SetRecord set) {
            write(new PodEdit.SetAnnotation(Pod.PATCH, PatchRecords.write(set.record())));
        } else if (edit instanceof PodEdit.SetAmount amount) {
            holding(amount.container(), amount.name())
                    .forEach(map -> draft.add(
                            below(map, amount.name()),
                            StringNode.valueOf(Quantity.format(amount.name(), amount.amount()))));
        } else if (edit instanceof PodEdit.Rename rename) {
            rename(rename);
        } else {
            writePlacement(edit);
        }
    }

    private void writePlacement(PodEdit edit) {
        if (edit instanceof PodEdit.AddTerm add) {
            draft.add(inTerms("-"), json(add.term()));
        } else if (edit instanceof PodEdit.AddRequirement add) {
            draft.add(inTerms(Integer.toString(add.term()), "matchExpressions", "-"), json(add.requirement()));
        } else if (edit instanceof PodEdit.ReplaceTerm replace) {
            draft.replace(inTerms(Integer.toString(replace.position())), json(replace.term()));
        } else if (edit instanceof PodEdit.AddPreference add) {
            draft.add(
                    inSpec("affinity", "nodeAffinity", PodReader.PREFERRED_AFFINITY, "-"),
                    Json.object()
                            .put("weight", add.weight())
                            .set("preference", json(new Term(List.of(add.requirement())))));
        } else if (edit instanceof PodEdit.SetRuntimeClass runtime) {
            setOrRemove(inSpec("runtimeClassName"), runtime.name());
            new TreeMap<>(runtime.overhead())
                    .forEach((name, amount) -> setOrRemove(inSpec("overhead", name), Quantity.format(name, amount)));
        } else if (edit instanceof PodEdit.DropAffinity) {
            draft.remove(inSpec("affinity", "nodeAffinity", PodReader.REQUIRED_AFFINITY));
        } else if (edit instanceof PodEdit.DropNodeName) {
            draft.remove(inSpec("nodeName"));
        } else {
            throw new IllegalArgumentException("no operation for " + edit);
        }
    }

    private void rename(PodEdit.Rename rename) {
        String to = rename.to();
        for (List<String> map : holding(rename.container(), rename.from())) {
            if (to != null) {
                draft.add(
                        below(map, to),
                        StringNode.valueOf(draft.at(map).path(rename.from()).asString("0")));
            }
            draft.remove(below(map, rename.from()));
        }
    }

    /** The paths of the container's requests, limits or overhead that have this resource. */
    private List<List<String>> holding(int container, String name) {
        List<String> place = template.containers().get(container).steps();
        boolean overhead = template.pod().containers().get(container).role() == Container.Role.OVERHEAD;
        return (overhead ? Stream.of(place) : Stream.of(below(place, "requests"), below(place, "limits")))
                .filter(map -> draft.at(map).has(name))
                .toList();
    }

    private void setOrRemove(List<String> path, @Nullable String value) {
        if (value == null) {
            draft.remove(path);
        } else {
            draft.add(path, StringNode.valueOf(value));
        }
    }

    private List<String> inSpec(String... steps) {
        return below(template.spec().steps(), steps);
    }

    private List<String> inTerms(String... steps) {
        return below(inSpec("affinity", "nodeAffinity", PodReader.REQUIRED_AFFINITY, "nodeSelectorTerms"), steps);
    }

    private static List<String> below(List<String> path, String... steps) {
        List<String> longer = new ArrayList<>(path.size() + steps.length);
        longer.addAll(path);
        Collections.addAll(longer, steps);
        return longer;
    }

    private static JsonNode json(Toleration toleration) {
        ObjectNode json = Json.object().put("key", toleration.key()).put("operator", toleration.operator());
        if (!toleration.value().isEmpty()) {
            json.put("value", toleration.value());
        }
        return json.put("effect", toleration.effect());
    }

    private static JsonNode json(Term term) {
        ObjectNode json = Json.object();
        for (Requirement requirement : term.requirements()) {
            json.withArrayProperty(requirement.key().equals(Requirement.NODE_NAME) ? "matchFields" : "matchExpressions")
                    .add(json(requirement));
        }
        return json;
    }

    private static JsonNode json(Requirement requirement) {
        ObjectNode json = Json.object()
                .put("key", Requirement.spelling(requirement.key()))
                .put("operator", requirement.operator());
        return requirement.values().isEmpty() ? json : json.set("values", Json.array(requirement.values()));
    }
}
