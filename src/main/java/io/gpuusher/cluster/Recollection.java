package io.gpuusher.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Documents;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import io.gpuusher.inventory.Dimension;
import io.gpuusher.inventory.Quantity;
import io.gpuusher.inventory.Taint;
import io.gpuusher.inventory.Vocabulary;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The stored form of pool memory.
 *
 * @param forgottenAt the latest sighting that had to be dropped for want of room; the epoch if none was
 */
record Recollection(List<Sighting> sightings, Instant forgottenAt) {
    static final Recollection EMPTY = new Recollection(List.of(), Instant.EPOCH);
    private static final int VERSION = 1;
    /** Leaves room under the 1 MiB object limit for the ConfigMap's other fields. */
    static final int MAX_BYTES = 900_000;

    record Sighting(Shape shape, Instant lastSeen) {}

    /** @throws InputException if the text is corrupt or from a later version */
    static Recollection parse(String text) {
        Field root = Documents.single(text);
        long version = root.get("version").number(0);
        if (version > VERSION) {
            throw new InputException(
                    "it has format version " + version + ", and this gpu-usher reads up to " + VERSION);
        }
        if (version < 1 || !root.get("pools").isPresent()) {
            throw new InputException("it has no format version or no pools");
        }
        return new Recollection(
                root.get("pools").map(Recollection::sighting),
                root.get("forgottenAt").isPresent() ? time(root.get("forgottenAt")) : Instant.EPOCH);
    }

    private static Sighting sighting(Field pool) {
        List<Taint> taints = pool.get("taints")
                .map(taint -> Taint.parse(taint.text()).orElseThrow(() -> taint.notAllowed("key=value:Effect")));
        return new Sighting(
                new Shape(
                        pool.get("pool").text(),
                        pool.get("zone").text(),
                        new LabelMap(pool.get("labels").textMap()),
                        taints,
                        Map.copyOf(ApiTypes.amounts(pool.get("allocatable")))),
                time(pool.get("lastSeen")));
    }

    private static Instant time(Field field) {
        try {
            return Instant.parse(field.text());
        } catch (DateTimeParseException e) {
            throw field.notAllowed("a time such as 2026-01-31T12:00:00Z");
        }
    }

    String toJson() {
        ObjectNode root = Json.object().put("version", VERSION);
        if (forgottenAt.isAfter(Instant.EPOCH)) {
            root.put("forgottenAt", forgottenAt.toString());
        }
        root.putArray("pools").addAll(sightings.stream().map(Recollection::json).toList());
        return root.toString();
    }

    private static JsonNode json(Sighting sighting) {
        Shape shape = sighting.shape();
        ObjectNode pool = Json.object()
                .put("pool", shape.pool())
                .put("zone", shape.zone())
                .put("lastSeen", sighting.lastSeen().toString());
        new TreeMap<>(shape.labels()).forEach(pool.putObject("labels")::put);
        pool.set(
                "taints",
                Json.array(shape.taints().stream().map(Taint::toString).toList()));
        ObjectNode amounts = pool.putObject("allocatable");
        new TreeMap<>(shape.amounts())
                .forEach((name, amount) ->
                        amounts.put(name, amount == Quantity.AMPLE ? amount + "m" : Quantity.format(name, amount)));
        return pool;
    }

    /** Sheds ordinary labels first, which only turns some no into maybe, and then the oldest sightings. */
    Recollection fitted(Vocabulary vocabulary) {
        if (toJson().getBytes(UTF_8).length <= MAX_BYTES) {
            return this;
        }
        List<Sighting> kept = new ArrayList<>();
        long room = MAX_BYTES - 100;
        for (Sighting sighting : sightings.stream()
                .sorted(Comparator.comparing(Sighting::lastSeen).reversed())
                .toList()) {
            Sighting lean = new Sighting(
                    sighting.shape().keeping(key -> vocabulary.dimension(key) != Dimension.OTHER), sighting.lastSeen());
            room -= json(lean).toString().getBytes(UTF_8).length + 1;
            if (room < 0) {
                return new Recollection(kept, Collections.max(List.of(forgottenAt, sighting.lastSeen())));
            }
            kept.add(lean);
        }
        return new Recollection(kept, forgottenAt);
    }
}
