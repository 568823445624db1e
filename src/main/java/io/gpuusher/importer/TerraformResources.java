package io.gpuusher.importer;

import static java.util.Objects.requireNonNull;

import io.gpuusher.input.Field;
import io.gpuusher.input.Json;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** The resources of a plan or a state, and the links between them. */
final class TerraformResources {
    private static final Pattern INDEX = Pattern.compile("\\[[^\\]]*]");

    /**
     * A resource, or a block within one.
     *
     * @param unknown the same shape as the values, with true where a plan does not know them yet
     * @param sensitive likewise, where they must not be shown
     */
    record Block(String address, Field values, JsonNode unknown, JsonNode sensitive) {
        /** Absent if it is unknown or sensitive, and likewise its parts. */
        Field get(String name) {
            Field value = values.get(name);
            if (isHidden(name) && !value.node().isObject()) {
                return value.emptied();
            }
            if (value.node() instanceof ObjectNode map) {
                map.remove(map.propertyNames().stream()
                        .filter(key -> isTrue(sensitive.path(name))
                                || isTrue(sensitive.path(name).path(key)))
                        .toList());
            }
            return value;
        }

        /** Whether it, or a plain item of it, is unknown or sensitive. */
        boolean isHidden(String name) {
            return Stream.of(unknown, sensitive)
                    .anyMatch(marks -> isTrue(marks)
                            || isTrue(marks.path(name))
                            || marks.path(name).valueStream().anyMatch(Block::isTrue));
        }

        private static boolean isTrue(JsonNode mark) {
            return mark.isValueNode() && mark.asString("").equals("true");
        }

        /** A nested block is a list, even where there can be only one. */
        List<Block> blocks(String name) {
            return values.get(name).items().stream()
                    .map(item -> new Block(address, item, marks(unknown, name, item), marks(sensitive, name, item)))
                    .toList();
        }

        Block block(String name) {
            Field none = values.get(name).emptied();
            return blocks(name).stream()
                    .findFirst()
                    .orElseGet(() -> new Block(
                            address, none, isTrue(unknown) ? unknown : unknown.path(name), sensitive.path(name)));
        }

        private static JsonNode marks(JsonNode outer, String name, Field item) {
            return isTrue(outer)
                    ? outer
                    : isTrue(outer.path(name))
                            ? outer.path(name)
                            : outer.path(name).path(Integer.parseInt(item.key()));
        }
    }

    private record Resource(String type, boolean managed, String module, Block block) {}

    private final Map<String, Resource> resources = new LinkedHashMap<>();
    private final Map<String, JsonNode> expressions = new HashMap<>();

    TerraformResources(Field document) {
        if (!document.get("format_version").text("1").matches("[01](\\..*)?")) {
            throw document.get("format_version").fault("is newer than this gpu-usher reads, which is below 2.0");
        }
        Map<String, JsonNode> unknown = new HashMap<>();
        document.get("resource_changes")
                .items()
                .forEach(change -> unknown.put(
                        change.get("address").text(),
                        change.get("change", "after_unknown").node()));
        addModule(document.get("planned_values").or(document.get("values")).get("root_module"), unknown, false);
        // A plan keeps the data sources that it has read in the state before it.
        addModule(document.get("prior_state", "values", "root_module"), Map.of(), true);
        addExpressions(document.get("configuration", "root_module"), "");
        if (!document.get("format_version").isPresent()) {
            addStateFile(document);
        }
    }

    private void addModule(Field module, Map<String, JsonNode> unknown, boolean onlyData) {
        for (Field resource : module.get("resources").items()) {
            String address = resource.get("address").text();
            boolean managed = !resource.get("mode").text().equals("data");
            if (!resource.get("deposed_key").isPresent() && !(onlyData && managed)) {
                resources.putIfAbsent(
                        address,
                        new Resource(
                                resource.get("type").text(),
                                managed,
                                prefix(module.get("address")),
                                new Block(
                                        address,
                                        resource.get("values"),
                                        unknown.getOrDefault(address, MissingNode.getInstance()),
                                        resource.get("sensitive_values").node())));
            }
        }
        module.get("child_modules").items().forEach(child -> addModule(child, unknown, onlyData));
    }

    private void addStateFile(Field state) {
        if (!state.get("version").text().equals("4")) {
            throw state.get("version")
                    .fault("expected a state file of version 4; give the output of `terraform show -json` instead");
        }
        for (Field resource : state.get("resources").items()) {
            boolean managed = !resource.get("mode").text().equals("data");
            for (Field instance : resource.get("instances").items().stream()
                    .filter(each -> !each.get("deposed").isPresent())
                    .toList()) {
                String address = prefix(resource.get("module")) + (managed ? "" : "data.")
                        + resource.get("type").text() + "."
                        + resource.get("name").text()
                        + (instance.get("index_key").isPresent()
                                ? "[" + instance.get("index_key").text() + "]"
                                : "");
                resources.put(
                        address,
                        new Resource(
                                resource.get("type").text(),
                                managed,
                                prefix(resource.get("module")),
                                new Block(
                                        address,
                                        instance.get("attributes"),
                                        MissingNode.getInstance(),
                                        sensitive(instance))));
            }
        }
    }

    /** A state file lists the paths to its sensitive values. */
    private static JsonNode sensitive(Field instance) {
        ObjectNode marks = Json.object();
        for (Field path : instance.get("sensitive_attributes").items()) {
            JsonPointer pointer = JsonPointer.empty();
            for (Field step : path.items()) {
                pointer = pointer.appendProperty(
                        (step.get("value").node().isObject() ? step.get("value", "value") : step.get("value")).text());
            }
            if (pointer.last() != null && pointer.last().getMatchingIndex() >= 0) {
                pointer = pointer.head();
            }
            if (pointer.last() != null) {
                marks.withObject(pointer.head(), JsonNode.OverwriteMode.ALL, true)
                        .put(pointer.last().getMatchingProperty(), true);
            }
        }
        return marks;
    }

    private static String prefix(Field module) {
        return module.text().isEmpty() ? "" : module.text() + ".";
    }

    private void addExpressions(Field module, String prefix) {
        module.get("resources")
                .items()
                .forEach(resource -> expressions.put(
                        prefix + resource.get("address").text(),
                        resource.get("expressions").node()));
        module.get("module_calls")
                .members()
                .forEach(call -> addExpressions(call.get("module"), prefix + "module." + call.key() + "."));
    }

    boolean hasType(String prefix) {
        return resources.values().stream().anyMatch(resource -> resource.type.startsWith(prefix));
    }

    List<Block> managed(String type) {
        return resources.values().stream()
                .filter(resource -> resource.managed && resource.type.equals(type))
                .map(Resource::block)
                .toList();
    }

    /** The resource of this type that has this ID or name. */
    Optional<Block> withId(String type, String id) {
        return resources.values().stream()
                .filter(resource -> !id.isEmpty() && resource.type.equals(type))
                .map(Resource::block)
                .filter(block -> id.equals(block.get("id").text())
                        || id.equals(block.get("name").text()))
                .findFirst();
    }

    /** The resources of this type that an attribute refers to: the only link while their IDs are unknown. None if it may refer to anything else. */
    List<Block> referredTo(Block from, String attribute, String type) {
        List<String> references = expressions
                .getOrDefault(INDEX.matcher(from.address).replaceAll(""), MissingNode.getInstance())
                .path(attribute)
                .findValues("references")
                .stream()
                .flatMap(JsonNode::valueStream)
                .map(each -> each.asString(""))
                .toList();
        List<String> ofType = references.stream()
                .filter(each -> each.startsWith(type + ".") || each.startsWith("data." + type + "."))
                .toList();
        if (ofType.size() < references.size()) {
            return List.of();
        }
        String module = requireNonNull(resources.get(from.address)).module;
        // A reference to one instance lists the whole resource too.
        Set<String> indexed = ofType.stream()
                .filter(each -> each.contains("["))
                .map(each -> each.substring(0, each.indexOf('[')))
                .collect(Collectors.toSet());
        return resources.values().stream()
                .map(Resource::block)
                .filter(block -> ofType.stream()
                        .anyMatch(each -> block.address.equals(module + each)
                                || (!indexed.contains(each) && block.address.startsWith(module + each + "["))))
                .toList();
    }
    /** Whether the configuration sets an attribute, at any depth. Many that it omits are unknown in a plan too, and then take their default. */
    boolean isWritten(Block resource, String attribute) {
        return expressions
                        .getOrDefault(INDEX.matcher(resource.address).replaceAll(""), MissingNode.getInstance())
                        .findValue(attribute)
                != null;
    }
}
