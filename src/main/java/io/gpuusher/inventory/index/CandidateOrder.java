package io.gpuusher.inventory.index;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.candidate.Candidate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The candidates in the order of their positions. A pool's are neighbours, so that listing pools can skip from one to the next. */
final class CandidateOrder {
    private static final Comparator<Candidate> ORDER =
            Comparator.comparing(Candidate::source).thenComparing(Candidate::name);

    private final List<Candidate> candidates;
    private final String[] pools;
    private final int[] poolEnds;

    /** @param last one more, which comes after all the pools */
    CandidateOrder(
            SortedMap<String, List<Candidate>> nodes, List<Candidate> others, Candidate last, Vocabulary vocabulary) {
        int size = nodes.values().stream().mapToInt(List::size).sum() + others.size() + 1;
        candidates = new ArrayList<>(size);
        pools = new String[size];
        poolEnds = new int[size];
        Map<String, List<Candidate>> byPool = new TreeMap<>(nodes);
        others.stream()
                .sorted(ORDER)
                .collect(Collectors.groupingBy(other -> other.pool(vocabulary)))
                .forEach((pool, more) -> byPool.merge(
                        pool,
                        more,
                        (live, planned) ->
                                Stream.concat(live.stream(), planned.stream()).toList()));
        byPool.forEach(this::addPool);
        addPool("(unknown)", List.of(last));
    }

    private void addPool(String name, List<Candidate> members) {
        int start = candidates.size();
        candidates.addAll(members);
        Arrays.fill(pools, start, candidates.size(), name);
        Arrays.fill(poolEnds, start, candidates.size(), candidates.size());
    }

    <C> Cells<C> cells(Function<Candidate, C> aspect) {
        return new Cells<>(candidates.size(), position -> aspect.apply(candidates.get(position)));
    }

    List<Candidate> candidates() {
        return Collections.unmodifiableList(candidates);
    }

    String pool(int position) {
        return pools[position];
    }

    List<String> pools(CandidateSet among) {
        List<String> names = new ArrayList<>();
        for (int position = among.next(0); position >= 0; position = among.next(poolEnds[position])) {
            names.add(pools[position]);
        }
        return names;
    }

    CandidateSet members(String pool) {
        BitSet members = new BitSet();
        for (int start = 0; start < pools.length - 1; start = poolEnds[start]) {
            members.set(start, poolEnds[start], pools[start].equals(pool));
        }
        return CandidateSet.surely(members);
    }
}
