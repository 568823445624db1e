package io.gpuusher.history;

import static java.util.Comparator.comparing;

import com.google.common.primitives.Longs;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import io.gpuusher.input.Text;
import io.gpuusher.input.Times;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What one ConfigMap holds: the namespaces whose names hash to it. This is format version 1, which docs/history.md gives.
 *
 * @param writers each replica's last batch, so that one whose answer was lost is not counted twice
 */
record Shard(Ledger ledger, Map<String, Shard.Written> writers) {
    static final Shard EMPTY = new Shard(Ledger.EMPTY, Map.of());
    static final int COUNT = 16;
    private static final int VERSION = 1;

    record Written(long batch, Instant time) {}

    /** Part of the format, so it may never change. */
    static int of(String namespace) {
        return Math.floorMod(namespace.hashCode(), COUNT);
    }

    static Shard read(String text) {
        Field root = Field.root(parse(text));
        if (root.get("version").number(0) != VERSION) {
            throw new InputException("has format version "
                    + Text.quoted(root.get("version").text()) + ", and this gpu-usher reads " + VERSION);
        }
        Shard shard = new Shard(new Ledger(new HashMap<>(), new HashMap<>()), new HashMap<>());
        root.get("writers")
                .members()
                .forEach(writer -> shard.writers.put(
                        writer.key(), new Written(writer.get("batch").number(0), time(writer.get("time")))));
        for (Field namespace : root.get("namespaces").members()) {
            shard.ledger.dropped().put(namespace.key(), counts(namespace.get("dropped")));
            List<String> messages = namespace.get("messages").texts();
            for (Field each : namespace.get("records").items()) {
                long message = each.get("message").number(-1);
                if (message < 0 || message >= messages.size()) {
                    throw each.get("message").fault("is not a position in messages");
                }
                shard.ledger
                        .records()
                        .merge(
                                new Ledger.Subject(
                                        namespace.key(),
                                        each.get("kind").text(),
                                        each.get("name").text(),
                                        each.get("user").text(),
                                        each.get("code").text(),
                                        each.get("verdict").text(),
                                        each.get("refusable").flag()),
                                new Ledger.Occurrences(
                                        time(each.get("firstSeen")),
                                        time(each.get("lastSeen")),
                                        messages.get((int) message),
                                        counts(each.get("counts"))),
                                Ledger.Occurrences::plus);
            }
        }
        return shard;
    }

    private static JsonNode parse(String text) {
        try {
            return Json.MAPPER.readTree(text);
        } catch (JacksonException e) {
            throw Json.explain(e);
        }
    }

    private static Instant time(Field field) {
        return Times.parse(field.text()).orElseThrow(() -> field.notAllowed("a time such as 2026-01-31T09:00:00Z"));
    }

    private static HourlyCounts counts(Field byHour) {
        SortedMap<Long, Long> counts = new TreeMap<>();
        byHour.members()
                .forEach(hour -> counts.put(
                        Optional.ofNullable(Longs.tryParse(hour.key())).orElseThrow(() -> hour.fault("is not an hour")),
                        hour.number(0)));
        return new HourlyCounts(counts);
    }

    String write() {
        ObjectNode root = Json.object().put("version", VERSION);
        new TreeMap<>(writers)
                .forEach((name, last) -> root.withObjectProperty("writers")
                        .putObject(name)
                        .put("batch", last.batch)
                        .put("time", Times.format(last.time)));
        ObjectNode namespaces = root.putObject("namespaces");
        ledger.namespaces()
                .forEach(name -> namespaces
                        .putObject(name)
                        .putPOJO(
                                "dropped",
                                ledger.dropped()
                                        .getOrDefault(name, HourlyCounts.NONE)
                                        .byHour()));
        Map<List<String>, Integer> positions = new HashMap<>();
        ledger.records().entrySet().stream()
                .sorted(comparing(each -> each.getKey().toString()))
                .forEach(each -> {
                    ObjectNode namespace =
                            namespaces.withObjectProperty(each.getKey().namespace());
                    ArrayNode messages = namespace.withArrayProperty("messages");
                    int message = positions.computeIfAbsent(
                            List.of(each.getKey().namespace(), each.getValue().message()),
                            unused -> messages.add(each.getValue().message()).size() - 1);
                    namespace
                            .withArrayProperty("records")
                            .add(json(each.getKey(), each.getValue()).put("message", message));
                });
        return Json.MAPPER.writeValueAsString(root);
    }

    /** One record, without its message. */
    static ObjectNode json(Ledger.Subject subject, Ledger.Occurrences seen) {
        return Json.MAPPER
                .<ObjectNode>valueToTree(subject)
                .without("namespace")
                .put("firstSeen", Times.format(seen.firstSeen()))
                .put("lastSeen", Times.format(seen.lastSeen()))
                .putPOJO("counts", seen.counts().byHour());
    }
}
