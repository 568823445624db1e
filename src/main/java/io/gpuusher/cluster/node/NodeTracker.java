package io.gpuusher.cluster.node;

import com.google.common.collect.Iterables;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.candidate.Candidate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Keeps the live nodes up to date as the cache changes. Only the pools that have changed since the last call are looked into. */
public final class NodeTracker {
    /** A node, and the candidate that it is. */
    private record TrackedNode(Node node, Candidate candidate) {}

    /** @param known the history that it was worked out from */
    private record LivePool(
            List<Node> nodes,
            List<Candidate> candidates,
            List<NodeTemplate> templates,
            PoolNodeSummary nodeSummary,
            Optional<TaintHistory> known,
            TaintHistory history) {
        List<TrackedNode> members() {
            return IntStream.range(0, nodes.size())
                    .mapToObj(at -> new TrackedNode(nodes.get(at), candidates.get(at)))
                    .collect(Collectors.toCollection(ArrayList::new));
        }

        boolean agreesWith(Optional<TaintHistory> now) {
            return now.equals(known) || now.equals(Optional.of(history));
        }
    }

    private final PoolTaints taints;
    private final Vocabulary vocabulary;
    private final SortedMap<String, LivePool> pools = new TreeMap<>();
    private List<Node> known = List.of();
    private LiveNodes live;

    public NodeTracker(PoolTaints taints) {
        this.taints = taints;
        vocabulary = taints.vocabulary();
        live = summary();
    }

    /**
     * Regroups the pools whose nodes or taint history changed.
     *
     * @param nodes in the order of their names
     */
    public LiveNodes update(List<Node> nodes, Map<String, TaintHistory> histories) {
        Map<String, List<TrackedNode>> touched = changes(nodes);
        known = nodes;
        Function<String, Optional<TaintHistory>> history = pool -> Optional.ofNullable(histories.get(pool));
        pools.forEach((name, pool) -> {
            if (!pool.agreesWith(history.apply(name))) {
                touched.computeIfAbsent(name, unused -> pool.members());
            }
        });
        touched.forEach((name, members) -> pools.compute(
                name, (unused, old) -> members.isEmpty() ? null : pool(name, members, history.apply(name))));
        live = touched.isEmpty() ? live : summary();
        return live;
    }

    /** The members of each pool that loses or gains a node. A node that has changed does both. */
    @SuppressWarnings("ReferenceEquality") // The store keeps the instance of a node that has not changed.
    private Map<String, List<TrackedNode>> changes(List<Node> nodes) {
        List<TrackedNode> gone = new ArrayList<>();
        List<TrackedNode> come = new ArrayList<>();
        int next = 0;
        for (Node old : known) {
            while (next < nodes.size()
                    && nodes.get(next) != old
                    && nodes.get(next).name().compareTo(old.name()) <= 0) {
                come.add(member(nodes.get(next++)));
            }
            if (next < nodes.size() && nodes.get(next) == old) {
                next++;
            } else {
                gone.add(member(old));
            }
        }
        nodes.subList(next, nodes.size()).forEach(node -> come.add(member(node)));

        Map<String, List<TrackedNode>> touched = new HashMap<>();
        Set<String> names = gone.stream().map(member -> member.node.name()).collect(Collectors.toSet());
        for (TrackedNode member : Iterables.concat(gone, come)) {
            touched.computeIfAbsent(
                    member.candidate.pool(vocabulary),
                    name -> Optional.ofNullable(pools.get(name))
                            .map(LivePool::members)
                            .orElseGet(ArrayList::new));
        }
        touched.values().forEach(members -> members.removeIf(member -> names.contains(member.node.name())));
        come.forEach(member -> Objects.requireNonNull(touched.get(member.candidate.pool(vocabulary)))
                .add(member));
        return touched;
    }

    private TrackedNode member(Node node) {
        return new TrackedNode(node, node.withoutInventedLabels(vocabulary).candidate(vocabulary));
    }

    private LivePool pool(String name, List<TrackedNode> members, Optional<TaintHistory> history) {
        members.sort(Comparator.comparing(member -> member.node.name()));
        List<Node> nodes = members.stream().map(TrackedNode::node).toList();
        // Nodes with neither a pool label nor a model are no pool, but those of them that have accelerators are as good
        // as one.
        List<Node> accelerated = !name.equals(Candidate.NO_POOL)
                ? nodes
                : members.stream()
                        .filter(member -> member.candidate.capacity().mayHaveAccelerator(vocabulary))
                        .map(TrackedNode::node)
                        .toList();
        PoolTaints.OfPool own = taints.of(name, accelerated.isEmpty() ? nodes : accelerated, history);
        List<Candidate> candidates = members.stream()
                .map(member -> member.candidate.withStandings(own.standings(member.node, member.candidate.taints())))
                .toList();
        return new LivePool(
                nodes,
                candidates,
                NodeTemplate.of(candidates, vocabulary),
                PoolNodeSummary.of(candidates, vocabulary),
                history,
                own.history());
    }

    private LiveNodes summary() {
        return new LiveNodes(
                byPool(LivePool::candidates),
                pools.values().stream().flatMap(pool -> pool.templates.stream()).toList(),
                byPool(LivePool::nodeSummary),
                byPool(LivePool::history));
    }

    private <T> SortedMap<String, T> byPool(Function<LivePool, T> part) {
        SortedMap<String, T> parts = new TreeMap<>();
        pools.forEach((name, pool) -> parts.put(name, part.apply(pool)));
        return parts;
    }
}
