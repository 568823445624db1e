package io.gpuusher.history;

import static java.util.Comparator.comparing;

import io.gpuusher.input.Json;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Fits a shard into its ConfigMap. A namespace that needs room gives up its own oldest records. */
final class Rationing {
    private static final int NAMESPACE_BYTES = 300 << 10;
    private static final int SHARD_BYTES = 800 << 10;

    /** What a namespace may have even in a full shard, at the cost of the one that has most. */
    private static final int GUARANTEED_BYTES = 8 << 10;

    /** One namespace's records, newest first, each with the bytes that it adds. */
    private static final class Holding {
        private final Deque<Map.Entry<Ledger.Subject, Integer>> records = new ArrayDeque<>();
        private final Set<String> messages = new HashSet<>();
        private long bytes;

        void add(Ledger.Subject subject, Ledger.Occurrences seen) {
            int size = size(Shard.json(subject, seen).put("message", NAMESPACE_BYTES))
                    + (messages.add(seen.message()) ? size(seen.message()) : 0);
            records.add(Map.entry(subject, size));
            bytes += size;
        }

        Ledger.Subject dropOldest() {
            Map.Entry<Ledger.Subject, Integer> oldest = records.removeLast();
            bytes -= oldest.getValue();
            return oldest.getKey();
        }

        private static int size(Object value) {
            return Json.MAPPER.writeValueAsBytes(value).length + 1;
        }
    }

    private Rationing() {}

    /** @param growing the namespaces that have just had records added */
    static Ledger fit(Ledger ledger, Set<String> growing) {
        Map<String, Holding> holdings = new TreeMap<>();
        ledger.records().entrySet().stream()
                .sorted(comparing(each -> each.getValue().lastSeen(), Comparator.reverseOrder()))
                .forEach(each -> holdings.computeIfAbsent(each.getKey().namespace(), unused -> new Holding())
                        .add(each.getKey(), each.getValue()));
        List<Ledger.Subject> dropped = new ArrayList<>();
        for (Holding holding : holdings.values()) {
            while (holding.bytes > NAMESPACE_BYTES) {
                dropped.add(holding.dropOldest());
            }
        }
        Comparator<Map.Entry<String, Holding>> firstToGiveWay =
                Comparator.<Map.Entry<String, Holding>, Boolean>comparing(
                                each -> growing.contains(each.getKey()) && each.getValue().bytes > GUARANTEED_BYTES)
                        .thenComparingLong(each -> each.getValue().bytes);
        while (holdings.values().stream().mapToLong(holding -> holding.bytes).sum() > SHARD_BYTES) {
            dropped.add(Collections.max(holdings.entrySet(), firstToGiveWay)
                    .getValue()
                    .dropOldest());
        }
        return ledger.dropping(dropped);
    }
}
