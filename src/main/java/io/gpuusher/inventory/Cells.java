package io.gpuusher.inventory;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;

/** One aspect of each candidate, by position. A column that is built from these alone cannot depend on anything else. */
final class Cells<C> {
    private static final int VISITS_BETWEEN_YIELDS = 1024;

    private final List<Candidate> candidates;
    private final Function<Candidate, C> aspect;

    Cells(List<Candidate> candidates, Function<Candidate, C> aspect) {
        this.candidates = candidates;
        this.aspect = aspect;
    }

    @SuppressWarnings("ThreadPriorityCheck") // Only latency depends on it.
    void forEach(ObjIntConsumer<C> visitor) {
        for (int position = 0; position < candidates.size(); position++) {
            visitor.accept(aspect.apply(candidates.get(position)), position);
            // On a single core, a request would otherwise wait out this thread's whole time slice.
            if ((position + 1) % VISITS_BETWEEN_YIELDS == 0) {
                Thread.yield();
            }
        }
    }

    Match where(Predicate<C> test) {
        BitSet bits = new BitSet();
        forEach((cell, position) -> bits.set(position, test.test(cell)));
        return Match.surely(bits);
    }

    <K> SortedMap<K, Match> grouped(Function<C, List<K>> keys) {
        Map<K, BitSet> holders = new HashMap<>();
        forEach((cell, position) -> {
            for (K key : keys.apply(cell)) {
                holders.computeIfAbsent(key, unused -> new BitSet()).set(position);
            }
        });
        SortedMap<K, Match> groups = new TreeMap<>();
        holders.forEach((key, bits) -> groups.put(key, Match.surely(bits)));
        return groups;
    }
}
