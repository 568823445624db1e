package io.gpuusher.cluster;

import io.gpuusher.inventory.Candidate;
import io.gpuusher.inventory.Vocabulary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The live nodes by pool, and what other sources need to know of them.
 *
 * @param madeOnDemand the pools that show signs of auto-provisioning
 */
record Fleet(Map<String, List<Candidate>> pools, List<Shape> shapes, SortedSet<String> madeOnDemand) {
    static final Fleet EMPTY = new Fleet(Map.of(), List.of(), Collections.emptySortedSet());

    /** The fleet of these nodes. Only the pools that differ from this fleet's are looked into. */
    Fleet changedTo(List<Candidate> nodes, Vocabulary vocabulary) {
        Map<String, List<Candidate>> now = nodes.stream().collect(Collectors.groupingBy(node -> node.pool(vocabulary)));
        Set<String> unchanged = new HashSet<>();
        List<Candidate> others = new ArrayList<>();
        now.forEach((pool, members) -> {
            if (members.equals(pools.get(pool))) {
                unchanged.add(pool);
            } else {
                others.addAll(members);
            }
        });
        return new Fleet(
                now,
                Stream.concat(
                                shapes.stream().filter(shape -> unchanged.contains(shape.pool())),
                                Shape.of(others, vocabulary).stream())
                        .sorted(Comparator.comparing(Shape::pool))
                        .toList(),
                Stream.concat(
                                madeOnDemand.stream().filter(unchanged::contains),
                                others.stream()
                                        .filter(node -> AutoProvisioning.made(node, vocabulary))
                                        .map(node -> node.pool(vocabulary)))
                        .collect(Collectors.toCollection(TreeSet::new)));
    }

    List<Candidate> nodes() {
        return pools.values().stream().flatMap(List::stream).toList();
    }
}
