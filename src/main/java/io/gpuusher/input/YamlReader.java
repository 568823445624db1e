package io.gpuusher.input;

import com.google.common.io.CharSource;
import java.io.IOException;
import java.io.Reader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns the YAML parser's events into trees that know their lines, resolving aliases and merge keys within limits. */
final class YamlReader {
    private record Anchored(JsonNode node, long size, int height) {}

    private final Iterator<Event> events;
    private final Documents.ParseRules reading;
    private final Map<String, Anchored> anchors = new HashMap<>();

    private long values;
    private long aliased;
    private int deepest;

    private YamlReader(Reader text, Documents.ParseRules reading) {
        // The scanner copies its window at every refill, so a small buffer makes long scalars quadratic.
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(Integer.MAX_VALUE)
                .setBufferSize(64 << 10)
                .build();
        this.events = new Parse(settings).parseReader(text).iterator();
        this.reading = reading;
    }

    static void read(CharSource text, Documents.ParseRules reading, Consumer<JsonNode> sink) throws IOException {
        int linesBefore = reading.linesBefore();
        try (Reader reader = text.openStream()) {
            new YamlReader(reader, reading).documents(sink);
        } catch (MarkedYamlEngineException e) {
            throw new InputException(
                    "not valid YAML: " + Text.line(String.valueOf(e.getProblem()), 200),
                    e.getProblemMark()
                            .map(mark -> linesBefore + mark.getLine() + 1)
                            .orElse(0));
        } catch (ReaderException e) {
            try (Reader again = text.openBufferedStream()) {
                int line = 1;
                for (int next = again.read();
                        next >= 0 && next != Character.toChars(e.getCodePoint())[0];
                        next = again.read()) {
                    line += next == '\n' ? 1 : 0;
                }
                throw new InputException(
                        "not valid YAML: character U+%04X is not allowed".formatted(e.getCodePoint()),
                        linesBefore + line);
            }
        } catch (YamlEngineException e) {
            throw new InputException("not valid YAML: " + Text.line(String.valueOf(e.getMessage()), 200));
        }
    }

    private void documents(Consumer<JsonNode> sink) {
        while (events.hasNext()) {
            if (events.next().getEventId() == Event.ID.DocumentStart) {
                anchors.clear();
                aliased = 0;
                sink.accept(value(events.next(), 1));
            }
        }
    }

    private JsonNode value(Event event, int depth) {
        if (event instanceof AliasEvent alias) {
            return resolve(alias, depth);
        }
        long valuesBefore = values++;
        int deepestOutside = deepest;
        deepest = checked(depth, event);
        JsonNode node = switch (event.getEventId()) {
            case MappingStart -> mapping(event, depth);
            case SequenceStart -> sequence(depth, item -> false);
            default -> scalar((ScalarEvent) event);
        };
        ((NodeEvent) event)
                .getAnchor()
                .ifPresent(anchor ->
                        anchors.put(anchor.getValue(), new Anchored(node, values - valuesBefore, deepest - depth)));
        deepest = Math.max(deepest, deepestOutside);
        return node;
    }

    private JsonNode resolve(AliasEvent alias, int depth) {
        Anchored target = anchors.get(alias.getAlias().getValue());
        if (target == null) {
            throw new InputException(
                    "alias *" + Text.name(alias.getAlias().getValue()) + " has no anchor before it", line(alias));
        }
        values += target.size;
        aliased += target.size;
        if (aliased > Limits.ALIASED_VALUES) {
            throw new InputException("aliases expand to more than " + Limits.ALIASED_VALUES + " values", line(alias));
        }
        deepest = Math.max(deepest, checked(depth + target.height, alias));
        return target.node;
    }

    private JsonNode mapping(Event start, int depth) {
        ObjectNode mapping = new Located.Mapping(line(start));
        Set<String> ownKeys = new HashSet<>();
        for (Event event = events.next(); event.getEventId() != Event.ID.MappingEnd; event = events.next()) {
            JsonNode key = value(event, depth + 1);
            if (key.isContainer()) {
                throw new InputException("a key is not a single value", line(event));
            }
            Event next = events.next();
            boolean ownItems = depth == 1
                    && key.asString().equals("items")
                    && next instanceof SequenceStartEvent list
                    && list.getAnchor().isEmpty();
            JsonNode value = ownItems
                    ? sequence(depth + 1, item -> reading.takesItem().test(mapping, item))
                    : value(next, depth + 1);
            if (key instanceof Located.Scalar scalar
                    && scalar.unquoted()
                    && key.asString().equals("<<")) {
                merge(mapping, value, line(event));
            } else if (!ownKeys.add(key.asString()) && reading.refuseDuplicates()) {
                throw new InputException("key " + Text.quoted(key.asString()) + " appears twice", line(event));
            } else {
                mapping.set(key.asString(), value);
            }
        }
        return mapping;
    }

    private static void merge(ObjectNode into, JsonNode sources, int line) {
        for (JsonNode source : sources.isArray() ? sources : List.of(sources)) {
            if (!source.isObject()) {
                throw new InputException("<< takes a mapping or a list of mappings", line);
            }
            source.properties().forEach(member -> into.putIfAbsent(member.getKey(), member.getValue()));
        }
    }

    private JsonNode sequence(int depth, Predicate<JsonNode> taken) {
        ArrayNode sequence = Json.array();
        for (Event event = events.next(); event.getEventId() != Event.ID.SequenceEnd; event = events.next()) {
            JsonNode item = value(event, depth + 1);
            if (!taken.test(item)) {
                sequence.add(item);
            }
        }
        return sequence;
    }

    private JsonNode scalar(ScalarEvent event) {
        boolean unquoted = event.isPlain()
                && event.getTag().filter(tag -> tag.endsWith(":str")).isEmpty();
        return switch (unquoted ? event.getValue() : "quoted") {
            case "", "~", "null", "Null", "NULL" -> NullNode.getInstance();
            default -> new Located.Scalar(event.getValue(), unquoted, line(event));
        };
    }

    private int checked(int depth, Event event) {
        if (depth > Limits.DEPTH) {
            throw new InputException("nested more than " + Limits.DEPTH + " levels deep", line(event));
        }
        return depth;
    }

    private int line(Event event) {
        return event.getStartMark()
                .map(mark -> reading.linesBefore() + mark.getLine() + 1)
                .orElse(0);
    }
}
