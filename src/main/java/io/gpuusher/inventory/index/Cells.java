package io.gpuusher.inventory.index;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** One aspect of each candidate, by position. A column that is built from these alone cannot depend on anything else. */
final class Cells<C> {

    private final int size;
    private final IntFunction<C> at;

    Cells(int size, IntFunction<C> at) {
        this.size = size;
        this.at = at;
    }

    /** Each cell worked out once, for a column that takes several passes. */
    Cells<C> held() {
        return new Cells<>(size, IntStream.range(0, size).mapToObj(at).toList()::get);
    }

    void forEach(ObjIntConsumer<C> visitor) {
        for (int position = 0; position < size; position++) {
            visitor.accept(at.apply(position), position);
        }
    }

    CandidateSet where(Predicate<C> test) {
        BitSet bits = new BitSet();
        forEach((cell, position) -> bits.set(position, test.test(cell)));
        return CandidateSet.surely(bits);
    }

    <K> SortedMap<K, CandidateSet> grouped(Function<C, List<K>> keys) {
        Map<K, BitSet> holders = new HashMap<>();
        forEach((cell, position) -> {
            for (K key : keys.apply(cell)) {
                holders.computeIfAbsent(key, unused -> new BitSet()).set(position);
            }
        });
        SortedMap<K, CandidateSet> groups = new TreeMap<>();
        holders.forEach((key, bits) -> groups.put(key, CandidateSet.surely(bits)));
        return groups;
    }
}
