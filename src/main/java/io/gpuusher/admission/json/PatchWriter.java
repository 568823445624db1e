package io.gpuusher.admission.json;

import io.gpuusher.input.Json;
import io.gpuusher.model.Container;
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
    private final JsonNode draft;

    private final ArrayNode patch;

    private PatchWriter(JsonNode draft, ArrayNode patch, PodTemplate template) {
        this.draft = draft;
        this.patch = patch;
        this.template = template;
    }

    /** One patch for the edits to each of an object's templates. */
    public static ArrayNode write(JsonNode object, Map<PodTemplate, List<PodEdit>> edits) {
        ArrayNode patch = Json.array();
        if (!edits.values().stream().allMatch(List::isEmpty)) {
            // Kept in step with the patch, to know which parents exist by the time each operation runs.
            JsonNode draft = object.deepCopy();
            edits.forEach((template, own) -> own.forEach(new PatchWriter(draft, patch, template)::write));
        }
        return patch;
    }

    public void write(PodEdit edit) {
        if (edit instanceof PodEdit.AddToleration add) {
            set(inSpec("tolerations", "-"), json(add.toleration()));
        } else if (edit instanceof PodEdit.SetSelector selector) {
            setOrRemove(inSpec("nodeSelector", selector.key()), selector.value());
        } else if (edit instanceof PodEdit.SetAnnotation annotation) {
            setOrRemove(below(template.metadata().steps(), "annotations", annotation.key()), annotation.value());
        } else if (edit instanceof PodEdit.AddTerm add) {
            set(inTerms("-"), json(add.term()));
        } else if (edit instanceof PodEdit.AddRequirement add) {
            set(inTerms(Integer.toString(add.term()), "matchExpressions", "-"), json(add.requirement()));
        } else if (edit instanceof PodEdit.ReplaceTerm replace) {
            String position = Integer.toString(replace.position());
            JsonNode term = json(replace.term());
            put(at(inTerms()), position, term);
            operation("replace", inTerms(position)).set("value", term);
        } else if (edit instanceof PodEdit.AddPreference add) {
            set(
                    inSpec("affinity", "nodeAffinity", PodReader.PREFERRED_AFFINITY, "-"),
                    Json.object()
                            .put("weight", add.weight())
                            .set("preference", json(new Term(List.of(add.requirement())))));
        } else if (edit instanceof PodEdit.SetRuntimeClass runtime) {
            setOrRemove(inSpec("runtimeClassName"), runtime.name());
            new TreeMap<>(runtime.overhead())
                    .forEach((name, amount) -> setOrRemove(inSpec("overhead", name), Quantity.format(name, amount)));
        } else if (edit instanceof PodEdit.DropAffinity) {
            remove(inSpec("affinity", "nodeAffinity", PodReader.REQUIRED_AFFINITY));
        } else if (edit instanceof PodEdit.DropNodeName) {
            remove(inSpec("nodeName"));
        } else if (edit instanceof PodEdit.SetAmount amount) {
            holding(amount.container(), amount.name())
                    .forEach(map -> set(
                            below(map, amount.name()),
                            StringNode.valueOf(Quantity.format(amount.name(), amount.amount()))));
        } else {
            rename((PodEdit.Rename) edit);
        }
    }

    private void rename(PodEdit.Rename rename) {
        String to = rename.to();
        for (List<String> map : holding(rename.container(), rename.from())) {
            if (to != null) {
                set(
                        below(map, to),
                        StringNode.valueOf(at(map).path(rename.from()).asString("0")));
            }
            remove(below(map, rename.from()));
        }
    }

    /** The paths of the container's requests, limits or overhead that have this resource. */
    private List<List<String>> holding(int container, String name) {
        List<String> place = template.containers().get(container).steps();
        boolean overhead = template.pod().containers().get(container).role() == Container.Role.OVERHEAD;
        return (overhead ? Stream.of(place) : Stream.of(below(place, "requests"), below(place, "limits")))
                .filter(map -> at(map).has(name))
                .toList();
    }

    private void setOrRemove(List<String> path, @Nullable String value) {
        if (value == null) {
            remove(path);
        } else {
            set(path, StringNode.valueOf(value));
        }
    }

    /** Adds at the first step that does not exist, wrapping the value in the parents that it lacks. */
    private void set(List<String> path, JsonNode value) {
        JsonNode parent = draft;
        int depth = 0;
        for (; depth < path.size() - 1 && child(parent, path.get(depth)).isContainer(); depth++) {
            parent = child(parent, path.get(depth));
        }
        JsonNode wrapped = value;
        for (int step = path.size() - 1; step > depth; step--) {
            wrapped = path.get(step).equals("-")
                    ? Json.array().add(wrapped)
                    : Json.object().set(path.get(step), wrapped);
        }
        operation("add", path.subList(0, depth + 1)).set("value", wrapped);
        put(parent, path.get(depth), wrapped);
    }

    private void remove(List<String> path) {
        if (at(path.subList(0, path.size() - 1)) instanceof ObjectNode parent
                && parent.remove(path.get(path.size() - 1)) != null) {
            operation("remove", path);
        }
    }

    private ObjectNode operation(String name, List<String> path) {
        StringBuilder pointer = new StringBuilder();
        for (String step : path) {
            pointer.append('/').append(step.replace("~", "~0").replace("/", "~1"));
        }
        return patch.addObject().put("op", name).put("path", pointer.toString());
    }

    private JsonNode at(List<String> path) {
        JsonNode node = draft;
        for (String step : path) {
            node = child(node, step);
        }
        return node;
    }

    /** Puts a copy, so that a later edit cannot change an earlier operation's value. */
    private static void put(JsonNode parent, String step, JsonNode original) {
        JsonNode value = original.deepCopy();
        if (parent instanceof ObjectNode object) {
            object.set(step, value);
        } else if (step.equals("-")) {
            ((ArrayNode) parent).add(value);
        } else {
            ((ArrayNode) parent).set(Integer.parseInt(step), value);
        }
    }

    private static JsonNode child(JsonNode parent, String step) {
        return parent.isArray() ? parent.path(Integer.parseInt(step)) : parent.path(step);
    }

    private List<String> inSpec(String... steps) {
        return below(template.spec().steps(), steps);
    }

    private List<String> inTerms(String... steps) {
        return below(inSpec("affinity", "nodeAffinity", PodReader.REQUIRED_AFFINITY, "nodeSelectorTerms"), steps);
    }

    private static List<String> below(List<String> path, String... steps) {
        List<String> longer = new ArrayList<>(path);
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
