package io.gpuusher.cluster.memory;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.gpuusher.cluster.node.NodeGroup;
import io.gpuusher.cluster.node.TaintHistory;
import io.gpuusher.input.Documents;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import io.gpuusher.model.Taint;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Pool memory as a ConfigMap holds it. docs/inventory.md describes the format. */
final class MemoryFormat {
    static final String KEY = "pools.json";
    static final int VERSION = 2;

    /** Version 1 had a second key, which the first write removes. */
    static final String V1_DETAILS_KEY = "pool-details.json";

    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    private record Stored(
            int version,
            String forgottenAt,
            @JsonInclude List<RememberedTemplate.StoredTemplate> templates,
            List<RememberedTemplate.StoredTemplate> earlier,
            List<PoolRecord> pools,
            SortedMap<String, StoredHistory> taints,
            @Nullable LastGroups autoscaler) {}

    record StoredHistory(long newestNode, List<String> joinedWith) {
        static StoredHistory of(TaintHistory history) {
            return new StoredHistory(
                    history.newestNode(),
                    history.joinedWith().stream().sorted().map(Taint::toString).toList());
        }
    }

    private record V1(int version, String forgottenAt, List<RememberedTemplate.StoredTemplate> pools) {}

    private record V1Details(int version, List<PoolRecord> pools, List<RememberedTemplate.StoredTemplate> earlier) {}

    private MemoryFormat() {}

    /** Empty if the ConfigMap holds no pool memory. Throws an {@link InputException} if it is corrupt or from a later version. */
    static Optional<StoredPools> read(Field map) {
        Field text = map.get("data", KEY);
        if (!text.isPresent()) {
            return Optional.empty();
        }
        Field root = parse(text, document -> versioned(document, VERSION));
        if (root.get("version").number(0) == VERSION) {
            return Optional.of(new StoredPools(
                    parse(text, unused -> pools(required(root, "templates").as(Stored.class))), false));
        }
        Field details = map.get("data", V1_DETAILS_KEY);
        V1Details second = !details.isPresent()
                ? new V1Details(1, List.of(), List.of())
                : parse(
                        details,
                        document -> required(versioned(document, 1), "pools").as(V1Details.class));
        return Optional.of(new StoredPools(
                parse(text, unused -> migrated(required(root, "pools").as(V1.class), second)), true));
    }

    /** Version 1 kept only the groups that were joined to a pool, so there may have been any others. */
    private static RememberedPools migrated(V1 first, V1Details second) {
        boolean autoscaled =
                second.pools.stream().anyMatch(pool -> !pool.groups().isEmpty());
        return pools(new Stored(
                VERSION,
                first.forgottenAt,
                first.pools,
                second.earlier,
                second.pools,
                new TreeMap<>(),
                autoscaled ? new LastGroups(List.of(NodeGroup.unknown("")), false, Instant.EPOCH) : null));
    }

    private static RememberedPools pools(Stored stored) {
        if (stored.pools.stream().anyMatch(pool -> pool.pool().isEmpty() || Objects.isNull(pool.lastSeen()))) {
            throw new InputException("a pool has no name or no time");
        }
        LastGroups groups = Objects.requireNonNullElse(stored.autoscaler, LastGroups.NONE);
        if (Objects.isNull(groups.since())) {
            throw new InputException("the autoscaler's groups have no time");
        }
        Map<String, TaintHistory> histories = new TreeMap<>();
        stored.taints.forEach((pool, history) -> histories.put(
                pool,
                new TaintHistory(history.newestNode, Set.copyOf(RememberedTemplate.readTaints(history.joinedWith)))));
        return new RememberedPools(
                stored.templates.stream()
                        .map(RememberedTemplate.StoredTemplate::read)
                        .toList(),
                stored.earlier.stream()
                        .map(RememberedTemplate.StoredTemplate::read)
                        .toList(),
                stored.pools,
                histories,
                groups,
                stored.forgottenAt.isEmpty() ? Instant.EPOCH : RememberedTemplate.time(stored.forgottenAt));
    }

    private static <T> T parse(Field text, Function<String, T> reader) {
        try {
            return reader.apply(text.text());
        } catch (InputException e) {
            throw text.fault(e.reason());
        }
    }

    private static Field versioned(String text, int latest) {
        Field root = Documents.single(text);
        long version = root.get("version").number(0);
        if (version > latest) {
            throw new InputException("it has format version " + version + ", and this gpu-usher reads up to " + latest);
        }
        if (version < 1) {
            throw new InputException("it has no format version");
        }
        return root;
    }

    private static Field required(Field root, String list) {
        if (!root.get(list).isPresent()) {
            throw new InputException("it has no " + list);
        }
        return root;
    }

    static String write(RememberedPools memory) {
        SortedMap<String, StoredHistory> histories = new TreeMap<>();
        memory.taintHistories().forEach((pool, history) -> histories.put(pool, StoredHistory.of(history)));
        return Json.MAPPER.writeValueAsString(new Stored(
                VERSION,
                memory.isFull() ? memory.forgottenAt().toString() : "",
                memory.rememberedTemplates().stream()
                        .map(RememberedTemplate::stored)
                        .toList(),
                memory.earlier().stream().map(RememberedTemplate::stored).toList(),
                memory.pools(),
                histories,
                memory.lastGroups().equals(LastGroups.NONE) ? null : memory.lastGroups()));
    }
}
