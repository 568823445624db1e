package io.gpuusher.inventory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;

/** The candidates in the order of their positions. A pool's are neighbours, so that listing pools can skip from one to the next. */
final class Roster {
    private static final int VISITS_BETWEEN_YIELDS = 1024;

    private final List<Candidate> candidates;
    private final String[] pools;
    private final int[] poolEnds;

    /** @param last one more, which comes after all the pools */
    Roster(List<Candidate> unsorted, Candidate last, Vocabulary vocabulary) {
        candidates = new ArrayList<>(unsorted.size() + 1);
        pools = new String[unsorted.size() + 1];
        poolEnds = new int[pools.length];
        Map<String, List<Candidate>> byPool = new HashMap<>();
        visit(
                unsorted,
                (candidate, unused) -> byPool.computeIfAbsent(candidate.pool(vocabulary), pool -> new ArrayList<>())
                        .add(candidate));
        new TreeMap<>(byPool).forEach(this::addPool);
        addPool("(unknown)", new ArrayList<>(List.of(last)));
    }

    private void addPool(String name, List<Candidate> members) {
        int start = candidates.size();
        members.sort(Comparator.comparing(Candidate::source).thenComparing(Candidate::name));
        candidates.addAll(members);
        Arrays.fill(pools, start, candidates.size(), name);
        Arrays.fill(poolEnds, start, candidates.size(), candidates.size());
    }

    /** Shows each candidate with its position. */
    void forEach(ObjIntConsumer<Candidate> visitor) {
        visit(candidates, visitor);
    }

    @SuppressWarnings("ThreadPriorityCheck") // Only latency depends on it.
    private static void visit(List<Candidate> candidates, ObjIntConsumer<Candidate> visitor) {
        for (int position = 0; position < candidates.size(); position++) {
            visitor.accept(candidates.get(position), position);
            // On a single core, a request would otherwise wait out this thread's whole time slice.
            if ((position + 1) % VISITS_BETWEEN_YIELDS == 0) {
                Thread.yield();
            }
        }
    }

    Match where(Predicate<Candidate> test) {
        BitSet bits = new BitSet();
        forEach((candidate, position) -> bits.set(position, test.test(candidate)));
        return Match.surely(bits);
    }

    <K> SortedMap<K, Match> grouped(Function<Candidate, List<K>> keys) {
        Map<K, BitSet> holders = new HashMap<>();
        forEach((candidate, position) -> {
            for (K key : keys.apply(candidate)) {
                holders.computeIfAbsent(key, unused -> new BitSet()).set(position);
            }
        });
        SortedMap<K, Match> groups = new TreeMap<>();
        holders.forEach((key, bits) -> groups.put(key, Match.surely(bits)));
        return groups;
    }

    List<Candidate> candidates() {
        return Collections.unmodifiableList(candidates);
    }

    String pool(int position) {
        return pools[position];
    }

    List<String> pools(Match among) {
        List<String> names = new ArrayList<>();
        for (int position = among.next(0); position >= 0; position = among.next(poolEnds[position])) {
            names.add(pools[position]);
        }
        return names;
    }
}
