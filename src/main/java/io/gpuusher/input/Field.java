package io.gpuusher.input;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.ValueNode;

/** A place in a document. Absent and null read as empty; a value of the wrong shape is an error naming the place. */
public final class Field {
    private final JsonNode node;
    private final @Nullable Field parent;
    private final String key;

    private Field(JsonNode node, @Nullable Field parent, String key) {
        this.node = node;
        this.parent = parent;
        this.key = key;
    }

    public static Field root(JsonNode node) {
        return new Field(node, null, "");
    }

    public JsonNode node() {
        return node;
    }

    public String key() {
        return key;
    }

    public boolean isPresent() {
        return !(node instanceof MissingNode || node instanceof NullNode);
    }

    public Field get(String name) {
        if (node instanceof ObjectNode object) {
            return new Field(object.path(name), this, name);
        }
        return absent("a mapping", new Field(MissingNode.getInstance(), this, name));
    }

    public Field get(String... names) {
        Field field = this;
        for (String name : names) {
            field = field.get(name);
        }
        return field;
    }

    public Field or(Field fallback) {
        return isPresent() ? this : fallback;
    }

    /** The same place with nothing in it. */
    public Field emptied() {
        return new Field(MissingNode.getInstance(), parent, key);
    }

    public List<Field> items() {
        if (!(node instanceof ArrayNode array)) {
            return absent("a list", List.of());
        }
        List<Field> items = new ArrayList<>(array.size());
        for (int i = 0; i < array.size(); i++) {
            items.add(new Field(array.get(i), this, Integer.toString(i)));
        }
        return items;
    }

    public <T> List<T> map(Function<Field, T> reader) {
        List<T> read = new ArrayList<>();
        for (Field item : items()) {
            read.add(reader.apply(item));
        }
        return List.copyOf(read);
    }

    public List<Field> members() {
        if (!(node instanceof ObjectNode object)) {
            return absent("a mapping", List.of());
        }
        List<Field> members = new ArrayList<>(object.size());
        for (Map.Entry<String, JsonNode> member : object.properties()) {
            members.add(new Field(member.getValue(), this, member.getKey()));
        }
        return members;
    }

    /** Any scalar as text, since people quote numbers or not; empty when absent. */
    public String text() {

        return isPresent() && node instanceof ValueNode value ? value.asString() : absent("a single value", "");
    }

    public String text(String fallback) {
        String text = text();
        return text.isEmpty() ? fallback : text;
    }

    public List<String> texts() {
        return map(Field::text);
    }

    public Map<String, String> textMap() {
        Map<String, String> texts = new LinkedHashMap<>();
        for (Field member : members()) {
            texts.put(member.key, member.text());
        }
        return texts;
    }

    /** Accepts the YAML 1.1 spellings too, as kubectl does. */
    public boolean flag() {
        return switch (text().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "y" -> true;
            case "false", "no", "off", "n", "" -> false;
            default -> throw notAllowed("true or false");
        };
    }

    public long number(long fallback) {
        try {
            return isPresent() ? Long.parseLong(text().strip()) : fallback;
        } catch (NumberFormatException e) {
            throw notAllowed("a whole number");
        }
    }

    /** This place as a record. */
    public <T> T as(Class<T> type) {
        try {
            return Json.MAPPER.treeToValue(node, type);
        } catch (JacksonException e) {
            throw fault("has a value of the wrong type at "
                    + e.getPath().stream()
                            .map(step -> Text.name(Objects.toString(step.getPropertyName(), "" + step.getIndex())))
                            .collect(Collectors.joining(".")));
        }
    }

    /** The keys and list positions that lead here from the root. */
    public List<String> steps() {
        List<String> steps = parent == null ? new ArrayList<>() : parent.steps();
        if (parent != null) {
            steps.add(key);
        }
        return steps;
    }

    /** The path as Kubernetes prints it, such as {@code spec.containers[0].resources}. */
    public String path() {
        if (parent == null) {
            return "";
        }
        String above = parent.path();
        if (parent.node.isArray()) {
            return above + "[" + key + "]";
        }
        return above.isEmpty() ? Text.name(key) : above + "." + Text.name(key);
    }

    /** The nearest known line, or 0 for what did not come from a file. */
    public int line() {
        if (node instanceof Located located) {
            return located.line();
        }
        return parent == null ? 0 : parent.line();
    }

    public InputException fault(String cause) {
        return new InputException(parent == null ? cause : Text.line(path(), 300) + ": " + cause, line());
    }

    public InputException notAllowed(String allowed) {
        return fault(Text.quoted(text()) + " is not allowed; use " + allowed);
    }

    /** For a place that does not have the wanted shape: it must be empty. */
    private <T> T absent(String shape, T empty) {
        if (isPresent()) {
            throw fault("expected " + shape + ", found "
                    + (node.isObject() ? "a mapping" : node.isArray() ? "a list" : "a single value"));
        }
        return empty;
    }
}
