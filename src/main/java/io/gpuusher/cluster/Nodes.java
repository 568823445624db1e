package io.gpuusher.cluster;

import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Field;
import io.gpuusher.inventory.Candidate;
import io.gpuusher.inventory.Capacity;
import io.gpuusher.inventory.Labels;
import io.gpuusher.inventory.Source;
import io.gpuusher.inventory.Syntax;
import io.gpuusher.inventory.Taint;
import io.gpuusher.inventory.Vocabulary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Nodes, as they would be when empty and healthy. */
final class Nodes {
    record Node(String name, Map<String, String> labels, List<Taint> taints, Map<String, Long> amounts) {}

    static final Kind<Node> KIND = Kind.of(
            "",
            "Node",
            "nodes",
            "metadata(labels) spec(taints(key value effect)) status(allocatable capacity)",
            Nodes::read);

    private final Vocabulary vocabulary;
    private final Devices devices;
    private List<Node> known = List.of();
    private Fleet fleet = Fleet.EMPTY;

    Nodes(Vocabulary vocabulary, Devices devices) {
        this.vocabulary = vocabulary;
        this.devices = devices;
    }

    private static Optional<Node> read(Field node) {
        Map<String, Long> amounts = ApiTypes.amounts(node.get("status", "capacity"));
        // An unhealthy device leaves allocatable but not capacity, and may come back.
        ApiTypes.amounts(node.get("status", "allocatable"))
                .forEach((name, amount) -> amounts.merge(
                        name, amount, (capacity, free) -> name.contains("/") ? Math.max(capacity, free) : free));
        amounts.keySet().removeIf(name -> !name.contains("/") && !Syntax.isStandardResource(name));
        return Optional.of(new Node(
                Kind.nameOf(node),
                new LabelMap(node.get("metadata", "labels").textMap()),
                Shared.copy(ApiTypes.taints(node.get("spec", "taints"))),
                amounts.entrySet().stream()
                        .collect(Collectors.toUnmodifiableMap(
                                entry -> Shared.text(entry.getKey()), Map.Entry::getValue))));
    }

    /**
     * Only the nodes that changed since the last call are looked at again.
     *
     * @param nodes in the order of their names
     */
    @SuppressWarnings("ReferenceEquality") // The store keeps the instance of a node that has not changed.
    Fleet fleet(List<Node> nodes) {
        List<Candidate> gone = new ArrayList<>();
        List<Candidate> come = new ArrayList<>();
        int next = 0;
        for (Node old : known) {
            while (next < nodes.size()
                    && nodes.get(next) != old
                    && nodes.get(next).name().compareTo(old.name()) <= 0) {
                come.add(candidate(nodes.get(next++)));
            }
            if (next < nodes.size() && nodes.get(next) == old) {
                next++;
            } else {
                gone.add(candidate(old));
            }
        }
        nodes.subList(next, nodes.size()).forEach(node -> come.add(candidate(node)));
        fleet = fleet.changed(gone, come, vocabulary);
        known = nodes;
        return fleet;
    }

    private Candidate candidate(Node node) {
        Capacity capacity = Capacity.exactly(devices.addTo(node));
        Optional<Capacity.Unlisted> awaited =
                capacity.hasAccelerator(vocabulary) ? Optional.empty() : Hardware.suggestedBy(node, vocabulary);
        if (awaited.isEmpty()) {
            return new Candidate(
                    Source.NODE,
                    node.name(),
                    Labels.ofNode(node.labels(), Labels.Gaps.ABSENT),
                    node.taints(),
                    true,
                    capacity,
                    "");
        }
        Map<String, Long> certain = new HashMap<>(capacity.amounts());
        certain.entrySet()
                .removeIf(entry -> entry.getValue() == 0 && entry.getKey().contains("/"));
        return new Candidate(
                Source.NODE,
                node.name(),
                Labels.ofNode(node.labels(), Labels.Gaps.DAEMONS_LATE),
                node.taints(),
                true,
                new Capacity(Map.copyOf(certain), awaited.get()),
                "node " + node.name() + " seems to have accelerators, but its device plugin advertises none");
    }
}
