package io.gpuusher.cluster.node;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.candidate.Candidate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The live nodes by pool and name, and what other sources need to know of them.
 *
 * @param templates of the nodes that have accelerators, or seem to
 */
public record LiveNodes(
        SortedMap<String, List<Candidate>> pools, List<NodeTemplate> templates, SortedMap<String, Census> census) {
    static final LiveNodes EMPTY = new LiveNodes(Collections.emptySortedMap(), List.of(), Collections.emptySortedMap());

    /** Only the pools that lose or gain a node are looked into. A node that has changed does both. */
    LiveNodes changed(List<Candidate> gone, List<Candidate> come, Vocabulary vocabulary) {
        Map<String, List<Candidate>> touched = new HashMap<>();
        Function<Candidate, List<Candidate>> poolOf = node -> touched.computeIfAbsent(
                node.pool(vocabulary), pool -> new ArrayList<>(pools.getOrDefault(pool, List.of())));
        gone.forEach(node -> poolOf.apply(node).remove(node));
        come.forEach(node -> poolOf.apply(node).add(node));

        SortedMap<String, List<Candidate>> now = new TreeMap<>(pools);
        SortedMap<String, Census> counted = new TreeMap<>(census);
        counted.keySet().removeAll(touched.keySet());
        touched.forEach((pool, members) -> {
            members.sort(Comparator.comparing(Candidate::name));
            now.put(pool, List.copyOf(members));
            if (!members.isEmpty()) {
                counted.put(pool, Census.of(members, vocabulary));
            }
        });
        now.values().removeIf(List::isEmpty);
        return new LiveNodes(
                now,
                Stream.concat(
                                templates.stream().filter(template -> !touched.containsKey(template.pool())),
                                NodeTemplate.of(
                                        touched.values().stream()
                                                .flatMap(List::stream)
                                                .toList(),
                                        vocabulary)
                                        .stream())
                        .sorted(Comparator.comparing(NodeTemplate::pool))
                        .toList(),
                counted);
    }

    /** What one fact is across the whole cluster, sorted. */
    public List<String> all(Function<Census, Set<String>> fact) {
        return census.values().stream()
                .flatMap(each -> fact.apply(each).stream())
                .distinct()
                .sorted()
                .toList();
    }
}
