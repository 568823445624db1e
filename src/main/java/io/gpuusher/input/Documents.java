package io.gpuusher.input;

import com.google.common.io.CharSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** The documents in a text: YAML with any number of them, or JSON values one after another. */
public final class Documents {
    private static final Set<String> BUILT_IN = Set.of("v1", "apps/v1", "batch/v1");
    private static final Pattern KIND = Pattern.compile("[A-Z][a-z][A-Za-z]*");

    /** @param takesItem is offered each of a document's own {@code items}, and one that it takes is not kept */
    record ParseRules(int linesBefore, boolean refuseDuplicates, BiPredicate<JsonNode, JsonNode> takesItem) {}

    private Documents() {}

    /** The single document of a settings file, in which a repeated key is a mistake. Absent if the file is empty. */
    public static Field single(String text) {
        List<JsonNode> documents = new ArrayList<>();
        read(CharSource.wrap(text), new ParseRules(0, true, (list, item) -> false), documents::add);
        documents.removeIf(JsonNode::isNull);
        if (documents.size() > 1) {
            throw Field.root(documents.get(1)).fault("expected one document, found " + documents.size());
        }
        return Field.root(documents.isEmpty() ? MissingNode.getInstance() : documents.get(0));
    }

    /** Every Kubernetes object in the text, with lists opened and empty documents passed over. */
    public static void objects(String text, Consumer<Field> sink) {
        objects(text, 0, sink);
    }

    /** The same for a later piece of a YAML file. */
    public static void objects(String text, int linesBefore, Consumer<Field> sink) {
        objects(CharSource.wrap(text), linesBefore, sink);
    }

    /** Every document in the text, as it is. */
    public static void each(String text, Consumer<Field> sink) {
        read(CharSource.wrap(text), new ParseRules(0, false, (list, item) -> false), document -> {
            if (!document.isNull()) {
                sink.accept(Field.root(document));
            }
        });
    }

    /** The same for a text of any size: a list's objects are in memory one at a time. */
    public static void objects(CharSource text, int linesBefore, Consumer<Field> sink) {
        read(
                text,
                new ParseRules(linesBefore, false, (list, item) -> {
                    // kubectl writes a list's kind after its items, and each of those has its own.
                    boolean inList = list.has("kind")
                            ? list.path("kind").asString("").endsWith("List")
                            : item.has("kind") && item.has("apiVersion");
                    if (inList) {
                        open(typed(item, list), sink);
                    }
                    return inList;
                }),
                document -> open(document, sink));
    }

    private static void open(JsonNode document, Consumer<Field> sink) {
        String kind = document.path("kind").asString("");
        // Passed over as some other kind, "kind: pod" would go unchecked.
        if (!kind.isEmpty()
                && BUILT_IN.contains(document.path("apiVersion").asString(""))
                && !KIND.matcher(kind).matches()) {
            throw Field.root(document).get("kind").notAllowed("a kind as Kubernetes spells it, such as Pod or CronJob");
        }
        if (document.isArray()) {
            document.forEach(item -> open(item, sink));
        } else if (kind.equals("List")
                || (kind.endsWith("List") && document.path("items").isArray())) {
            for (Field item : Field.root(document).get("items").items()) {
                open(typed(item.node(), document), sink);
            }
        } else if (!document.isNull()) {
            sink.accept(Field.root(document));
        }
    }

    /** The API's own lists, such as NodeList, state the type once for all items. */
    private static JsonNode typed(JsonNode item, JsonNode list) {
        String kind = list.path("kind").asString("List");
        return item instanceof ObjectNode object && !object.has("kind") && !kind.equals("List")
                ? object.put("apiVersion", list.path("apiVersion").asString(""))
                        .put("kind", kind.replaceFirst("List$", ""))
                : item;
    }

    private static void read(CharSource text, ParseRules reading, Consumer<JsonNode> sink) {
        try {
            if (!isJson(text, reading)) {
                YamlReader.read(text, reading, sink);
                return;
            }
            try (JsonParser parser = Json.MAPPER.createParser(text.openStream())) {
                while (parser.nextToken() != null) {
                    sink.accept(json(parser, reading));
                }
            }
        } catch (JacksonException tooLong) {
            throw Json.explain(tooLong);
        } catch (IOException e) {
            throw TextFile.unreadable(e);
        }
    }

    /** The whole text is checked, since YAML in flow style starts with a brace too. */
    private static boolean isJson(CharSource text, ParseRules reading) throws IOException {
        int first = TextFile.firstMark(text);
        if (first != '{' && first != '[') {
            return false;
        }
        try (JsonParser parser = Json.MAPPER.createParser(text.openStream())) {
            while (parser.nextToken() != null) {
                parser.skipChildren();
            }
            return true;
        } catch (JacksonException notJson) {
            try {
                YamlReader.read(
                        text,
                        new ParseRules(reading.linesBefore, reading.refuseDuplicates, (list, item) -> true),
                        document -> {});
            } catch (InputException notYaml) {
                throw Json.explain(notJson);
            }
            return false;
        }
    }

    private static JsonNode json(JsonParser parser, ParseRules reading) {
        int line = parser.currentTokenLocation().getLineNr();
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            boolean isDocument = parser.streamReadContext().getNestingDepth() == 1;
            ObjectNode object = new Located.Mapping(line);
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                JsonNode value = parser.nextToken() == JsonToken.START_ARRAY && isDocument && name.equals("items")
                        ? array(parser, reading, item -> reading.takesItem.test(object, item))
                        : json(parser, reading);
                if (object.replace(name, value) != null && reading.refuseDuplicates) {
                    throw new InputException(
                            "key " + Text.quoted(name) + " appears twice",
                            parser.currentTokenLocation().getLineNr());
                }
            }
            return object;
        }
        if (token == JsonToken.START_ARRAY) {
            return array(parser, reading, item -> false);
        }
        return token == JsonToken.VALUE_NULL
                ? NullNode.getInstance()
                : new Located.Scalar(parser.getString(), token != JsonToken.VALUE_STRING, line);
    }

    private static JsonNode array(JsonParser parser, ParseRules reading, Predicate<JsonNode> taken) {
        ArrayNode array = Json.array();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            JsonNode item = json(parser, reading);
            if (!taken.test(item)) {
                array.add(item);
            }
        }
        return array;
    }
}
