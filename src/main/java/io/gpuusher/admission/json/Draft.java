package io.gpuusher.admission.json;

import io.gpuusher.input.Json;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ContainerNode;
import tools.jackson.databind.node.ObjectNode;

/** An object, and the JSON Patch that has made it what it is. Only the mappings and lists on the way to a change are copied. */
final class Draft {
    private final ArrayNode patch = Json.array();
    private final Set<JsonNode> copies = Collections.newSetFromMap(new IdentityHashMap<>());
    private JsonNode root;

    Draft(JsonNode object) {
        root = object;
    }

    ArrayNode patch() {
        return patch;
    }

    JsonNode at(List<String> path) {
        JsonNode node = root;
        for (String step : path) {
            node = child(node, step);
        }
        return node;
    }

    /** Adds at the first step that does not exist, wrapping the value in the parents that it lacks. */
    void add(List<String> path, JsonNode value) {
        JsonNode parent = root;
        int depth = 0;
        for (; depth < path.size() - 1 && child(parent, path.get(depth)) instanceof ContainerNode<?> child; depth++) {
            parent = child;
        }
        JsonNode wrapped = value;
        for (int step = path.size() - 1; step > depth; step--) {
            wrapped = path.get(step).equals("-")
                    ? Json.array().add(wrapped)
                    : Json.object().set(path.get(step), wrapped);
        }
        set("add", path.subList(0, depth + 1), wrapped);
    }

    void replace(List<String> path, JsonNode value) {
        set("replace", path, value);
    }

    void remove(List<String> path) {
        if (!at(path).isMissingNode() && parentOf(path) instanceof ObjectNode parent) {
            parent.remove(path.get(path.size() - 1));
            operation("remove", path);
        }
    }

    private void set(String operation, List<String> path, JsonNode value) {
        put(parentOf(path), path.get(path.size() - 1), value);
        operation(operation, path).set("value", value);
    }

    private ObjectNode operation(String name, List<String> path) {
        StringBuilder pointer = new StringBuilder();
        for (String step : path) {
            pointer.append('/').append(step.replace("~", "~0").replace("/", "~1"));
        }
        return patch.addObject().put("op", name).put("path", pointer.toString());
    }

    /** A copy, so that a change reaches neither the submitted object nor an earlier operation's value. */
    private JsonNode parentOf(List<String> path) {
        root = copy(root);
        JsonNode parent = root;
        for (String step : path.subList(0, path.size() - 1)) {
            JsonNode child = copy(child(parent, step));
            put(parent, step, child);
            parent = child;
        }
        return parent;
    }

    private JsonNode copy(JsonNode container) {
        if (copies.contains(container)) {
            return container;
        }
        JsonNode copy = container instanceof ObjectNode object
                ? Json.object().setAll(object)
                : Json.array().addAll((ArrayNode) container);
        copies.add(copy);
        return copy;
    }

    private static void put(JsonNode parent, String step, JsonNode value) {
        if (parent instanceof ObjectNode object) {
            object.set(step, value);
        } else if (step.equals("-")) {
            ((ArrayNode) parent).add(value);
        } else {
            ((ArrayNode) parent).set(Integer.parseInt(step), value);
        }
    }

    private static JsonNode child(JsonNode parent, String step) {
        return parent instanceof ArrayNode array ? array.path(Integer.parseInt(step)) : parent.path(step);
    }
}
