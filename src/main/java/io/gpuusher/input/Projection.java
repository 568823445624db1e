package io.gpuusher.input;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.collect.PeekingIterator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    /** These fields and those. */
    public Projection plus(Projection other) {
        return both(this, other);
    }

    private static Projection both(Projection first, Projection second) {
        if (first.fields.isEmpty() || second.fields.isEmpty()) {
            return EVERYTHING;
        }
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
        return parse(TOKEN.matcher(fields).results().map(token -> token.group()).iterator());
    }

    private static Projection parse(Iterator<String> tokens) {
        PeekingIterator<String> rest = Iterators.peekingIterator(tokens);
        Map<String, Projection> fields = new HashMap<>();
        while (rest.hasNext()) {
            String name = rest.next();
            if (name.equals(")")) {
                break;
            }
            Projection inner = EVERYTHING;
            if (rest.hasNext() && rest.peek().equals("(")) {
                rest.next();
                inner = parse(rest);
            }
            fields.merge(name, inner, Projection::both);
        }
        return new Projection(fields);
    }

    /** These fields, and everything beneath one more path. */
    public Projection plus(List<String> path) {
        Projection added = EVERYTHING;
        for (String step : Lists.reverse(path)) {
            added = new Projection(Map.of(step, added));
        }
        return both(this, added);
    }

    /** What was kept of a value. With a fault, that is little more than what names it. */
    public record Kept(JsonNode node, Optional<InputException> fault) {}

    /** Reads the value that starts at the parser's current token. Throws an {@link InputException} if it is past the limits. */
    public JsonNode read(JsonParser parser) {
        Kept kept = readWithinLimits(parser);
        if (kept.fault.isPresent()) {
            throw kept.fault.get();
        }
        return kept.node;
    }

    /** The same for one value among many: it is read to its end whatever its size, so that the next can be read too. */
    public Kept readWithinLimits(JsonParser parser) {
        Pass reading = new Pass(parser);
        JsonNode node = reading.value(this, 1);
        return new Kept(node, Optional.ofNullable(reading.fault));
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

    private static final class Pass {
        private static final Projection IDENTITY =
                of("apiVersion kind metadata(name generateName namespace resourceVersion)");

        private final JsonParser parser;
        private int kept;
        private @Nullable InputException fault;

        Pass(JsonParser parser) {
            this.parser = parser;
        }

        JsonNode value(Projection wanted, int depth) {
            if (fault == null && (++kept > Limits.KEPT_VALUES || depth > Limits.DEPTH)) {
                fault = new InputException(
                        depth > Limits.DEPTH
                                ? "nested more than " + Limits.DEPTH + " levels deep"
                                : "the object has more than " + Limits.KEPT_VALUES + " values that bear on placement");
            }
            return switch (parser.currentToken()) {
                case START_OBJECT -> object(wanted, depth);
                case START_ARRAY -> array(wanted, depth);
                case VALUE_NULL -> NullNode.getInstance();
                case VALUE_TRUE -> BooleanNode.TRUE;
                case VALUE_FALSE -> BooleanNode.FALSE;
                // Numbers stay text, so that 1e999999999 is never expanded.
                default -> StringNode.valueOf(parser.getString());
            };
        }

        private JsonNode object(Projection wanted, int depth) {
            ObjectNode object = Json.object();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                parser.nextToken();
                Projection inner = wanted.inside(name);
                if (inner == null || (fault != null && !namesTheObject(name, depth))) {
                    parser.skipChildren();
                } else {
                    object.set(name, value(inner, depth + 1));
                }
            }
            return object;
        }

        private static boolean namesTheObject(String field, int depth) {
            return depth == 1
                    ? IDENTITY.fields.containsKey(field)
                    : depth == 2
                            && requireNonNull(IDENTITY.inside("metadata"))
                                    .fields
                                    .containsKey(field);
        }

        private JsonNode array(Projection wanted, int depth) {
            ArrayNode array = Json.array();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                if (fault == null) {
                    array.add(value(wanted, depth + 1));
                } else {
                    parser.skipChildren();
                }
            }
            return array;
        }
    }
}
