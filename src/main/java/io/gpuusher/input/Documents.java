package io.gpuusher.input;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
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

    private Documents() {}

    /** The single document of a settings file, in which a repeated key is a mistake. Absent if the file is empty. */
    public static Field single(String text) {
        List<JsonNode> documents = new ArrayList<>();
        read(text, 0, true, documents::add);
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
        read(text, linesBefore, false, document -> open(document, sink));
    }

    /** Every document in the text, as it is. */
    public static void each(String text, Consumer<Field> sink) {
        read(text, 0, false, document -> {
            if (!document.isNull()) {
                sink.accept(Field.root(document));
            }
        });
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
                // The API's own lists, such as NodeList, state the type once for all items.
                if (item.node() instanceof ObjectNode object && !object.has("kind") && !kind.equals("List")) {
                    object.put("apiVersion", document.path("apiVersion").asString(""))
                            .put("kind", kind.replaceFirst("List$", ""));
                }
                open(item.node(), sink);
            }
        } else if (!document.isNull()) {
            sink.accept(Field.root(document));
        }
    }

    private static void read(String text, int linesBefore, boolean refuseDuplicates, Consumer<JsonNode> sink) {
        char first = (char)
                text.chars().filter(c -> !Character.isWhitespace(c)).findFirst().orElse(' ');
        if (first != '{' && first != '[') {
            YamlReader.read(text, linesBefore, refuseDuplicates, sink);
            return;
        }
        // Checked whole first, since YAML in flow style starts with a brace too.
        try (JsonParser parser = Json.MAPPER.createParser(text)) {
            while (parser.nextToken() != null) {
                parser.skipChildren();
            }
        } catch (JacksonException notJson) {
            try {
                YamlReader.read(text, linesBefore, refuseDuplicates, document -> {});
            } catch (InputException notYaml) {
                throw Json.explain(notJson);
            }
            YamlReader.read(text, linesBefore, refuseDuplicates, sink);
            return;
        }
        try (JsonParser parser = Json.MAPPER.createParser(text)) {
            while (parser.nextToken() != null) {
                sink.accept(json(parser, refuseDuplicates));
            }
        } catch (JacksonException tooLong) {
            throw Json.explain(tooLong);
        }
    }

    private static JsonNode json(JsonParser parser, boolean refuseDuplicates) {
        int line = parser.currentTokenLocation().getLineNr();
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            ObjectNode object = new Located.Mapping(line);
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                parser.nextToken();
                if (object.replace(name, json(parser, refuseDuplicates)) != null && refuseDuplicates) {
                    throw new InputException(
                            "key " + Text.quoted(name) + " appears twice",
                            parser.currentTokenLocation().getLineNr());
                }
            }
            return object;
        }
        if (token == JsonToken.START_ARRAY) {
            ArrayNode array = Json.array();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                array.add(json(parser, refuseDuplicates));
            }
            return array;
        }
        return token == JsonToken.VALUE_NULL
                ? NullNode.getInstance()
                : new Located.Scalar(parser.getString(), token != JsonToken.VALUE_STRING, line);
    }
}
