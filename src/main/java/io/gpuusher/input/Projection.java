package io.gpuusher.input;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * The fields worth keeping from a JSON value; the rest is skipped without being built. Written as
 * {@code "metadata(name labels) spec(taints)"}: a bare name keeps everything beneath it, a list is projected item by item, and a name given twice keeps the fields of both. A trailing {@code *} makes a name a prefix.
 */
public final class Projection {
    public static final Projection EVERYTHING = new Projection(Map.of());

    private static final Pattern TOKEN = Pattern.compile("[()]|[^()\\s]+");

    private final Map<String, Projection> fields;

    private final List<String> prefixes;

    private Projection(Map<String, Projection> fields) {
        this.fields = fields;
        prefixes = fields.keySet().stream()
                .filter(name -> name.endsWith("*"))
                .map(name -> name.substring(0, name.length() - 1))
                .toList();
    }

    private static Projection both(Projection first, Projection second) {
        Map<String, Projection> fields = new HashMap<>(first.fields);
        second.fields.forEach((name, inner) -> fields.merge(name, inner, Projection::both));
        return new Projection(fields);
    }

    private @Nullable Projection inside(String name) {
        Projection named = fields.isEmpty() ? this : fields.get(name);
        if (named == null) {
            for (String prefix : prefixes) {
                if (name.startsWith(prefix)) {
                    return EVERYTHING;
                }
            }
        }
        return named;
    }

    public static Projection of(String fields) {
        return parse(TOKEN.matcher(fields));
    }

    private static Projection parse(Matcher tokens) {
        Map<String, Projection> fields = new HashMap<>();
        String last = "";
        while (tokens.find() && !tokens.group().equals(")")) {
            if (tokens.group().equals("(")) {
                fields.merge(last, parse(tokens), Projection::both);
            } else {
                last = tokens.group();
                fields.putIfAbsent(last, EVERYTHING);
            }
        }
        return new Projection(fields);
    }

    /** Reads the value that starts at the parser's current token. */
    public JsonNode read(JsonParser parser) {
        return new Reading(parser).value(this);
    }

    /** What {@link #read} would have kept of a value that is already in memory. */
    public JsonNode apply(JsonNode node) {
        if (fields.isEmpty() || !node.isContainer()) {
            return node;
        }
        if (node.isArray()) {
            ArrayNode kept = Json.array();
            node.forEach(item -> kept.add(apply(item)));
            return kept;
        }
        ObjectNode kept = new Located.Mapping(Field.root(node).line());
        for (Map.Entry<String, JsonNode> member : node.properties()) {
            Projection inner = inside(member.getKey());
            if (inner != null) {
                kept.set(member.getKey(), inner.apply(member.getValue()));
            }
        }
        return kept;
    }

    private static final class Reading {
        private final JsonParser parser;
        private int kept;

        Reading(JsonParser parser) {
            this.parser = parser;
        }

        JsonNode value(Projection wanted) {
            if (++kept > Limits.KEPT_VALUES) {
                throw new InputException(
                        "the object has more than " + Limits.KEPT_VALUES + " values that bear on placement");
            }
            return switch (parser.currentToken()) {
                case START_OBJECT -> object(wanted);
                case START_ARRAY -> array(wanted);
                case VALUE_NULL -> NullNode.getInstance();
                case VALUE_TRUE -> BooleanNode.TRUE;
                case VALUE_FALSE -> BooleanNode.FALSE;
                // Numbers stay text, so that 1e999999999 is never expanded.
                default -> StringNode.valueOf(parser.getString());
            };
        }

        private JsonNode object(Projection wanted) {
            ObjectNode object = Json.object();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                parser.nextToken();
                Projection inner = wanted.inside(name);
                if (inner == null) {
                    parser.skipChildren();
                } else {
                    object.set(name, value(inner));
                }
            }
            return object;
        }

        private JsonNode array(Projection wanted) {
            ArrayNode array = Json.array();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                array.add(value(wanted));
            }
            return array;
        }
    }
}
