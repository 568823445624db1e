package io.gpuusher.cluster.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.TaintHistory;
import io.gpuusher.input.Json;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes pool memory fit in a ConfigMap, by shedding what matters least. */
final class MemoryTrimmer {
    /** Under the 1 MiB that an object may have. */
    static final int MAX_BYTES = 1_045_000;

    /** The part that the latest templates may take. */
    static final int TEMPLATE_BYTES = 900_000;

    private MemoryTrimmer() {}

    /**
     * Of the templates it sheds ordinary labels, then places that have nodes and so need no memory yet, and last the oldest of the others, which is a loss.
     * The rest shares what is left, and whatever is shed of that only becomes unknown again.
     */
    static RememberedPools fitted(
            RememberedPools memory, Predicate<RememberedTemplate> occupied, Vocabulary vocabulary) {
        if (bytes(memory) <= TEMPLATE_BYTES) {
            return memory;
        }
        List<RememberedTemplate> kept = memory.rememberedTemplates();
        Instant forgottenAt = memory.forgottenAt();
        if (templateBytes(memory) > TEMPLATE_BYTES) {
            ByteAllowance room = new ByteAllowance(TEMPLATE_BYTES);
            // The occupied keep their order, so that each write keeps the same ones.
            List<RememberedTemplate> ranked = Stream.concat(
                            newestFirst(kept.stream().filter(occupied.negate())),
                            kept.stream().filter(occupied))
                    .map(each -> each.lean(vocabulary))
                    .toList();
            kept = ranked.stream().takeWhile(each -> room.takes(each.stored())).toList();
            Instant dropped = ranked.stream()
                    .skip(kept.size())
                    .findFirst()
                    .filter(occupied.negate())
                    .map(RememberedTemplate::lastSeen)
                    .orElse(forgottenAt);
            forgottenAt = Collections.max(List.of(forgottenAt, dropped));
        }
        RememberedPools trimmed = new RememberedPools(
                kept, memory.earlier(), memory.pools(), memory.taintHistories(), memory.lastGroups(), forgottenAt);
        return bytes(trimmed) <= MAX_BYTES ? trimmed : withFewerDetails(trimmed, vocabulary);
    }

    private static RememberedPools withFewerDetails(RememberedPools memory, Vocabulary vocabulary) {
        // With some bytes to spare for the mark that there were groups.
        ByteAllowance room = new ByteAllowance(MAX_BYTES - templateBytes(memory) - 500);
        List<RememberedTemplate> earlier = newestFirst(memory.earlier().stream())
                .map(each -> each.lean(vocabulary))
                .takeWhile(each -> room.takes(each.stored()))
                .toList();
        List<PoolRecord> pools = memory.pools().stream()
                .sorted(Comparator.comparing(PoolRecord::lastSeen).reversed())
                .takeWhile(room::takes)
                .toList();
        Map<String, TaintHistory> histories = new TreeMap<>(memory.taintHistories());
        histories
                .entrySet()
                .removeIf(history ->
                        !room.takes(Map.of(history.getKey(), MemoryFormat.StoredHistory.of(history.getValue()))));
        return new RememberedPools(
                memory.rememberedTemplates(),
                earlier,
                pools,
                histories,
                room.takes(memory.lastGroups())
                        ? memory.lastGroups()
                        : memory.lastGroups().unnamed(),
                memory.forgottenAt());
    }

    private static Stream<RememberedTemplate> newestFirst(Stream<RememberedTemplate> rememberedTemplates) {
        return rememberedTemplates.sorted(
                Comparator.comparing(RememberedTemplate::lastSeen).reversed());
    }

    /** Whether more may not fit, so that there may always be something unsaved. */
    static boolean isCrowded(RememberedPools memory) {
        return templateBytes(memory) > TEMPLATE_BYTES * 0.99 || bytes(memory) > MAX_BYTES * 0.99;
    }

    private static int templateBytes(RememberedPools memory) {
        return Json.MAPPER.writeValueAsBytes(memory.rememberedTemplates().stream()
                        .map(RememberedTemplate::stored)
                        .toList())
                .length;
    }

    private static int bytes(RememberedPools memory) {
        return MemoryFormat.write(memory).getBytes(UTF_8).length;
    }
}
