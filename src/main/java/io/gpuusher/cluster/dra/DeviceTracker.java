package io.gpuusher.cluster.dra;

import io.gpuusher.cluster.node.Node;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.usage.PublishedDevice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Joins slices to nodes as the cache changes. A slice that changes touches only the nodes that can use it. */
public final class DeviceTracker {
    private record Joined(Node plain, NodeDevices devices, Node equipped) {}

    private final DeviceClasses classes;
    private final Map<String, Joined> byNode = new HashMap<>();
    private List<DeviceClasses.DeviceClass> unpublished = List.of();

    public DeviceTracker(DeviceClasses classes) {
        this.classes = classes;
    }

    /** The nodes, with what their slices add. One that is as it was keeps its instance. */
    public List<Node> update(List<Node> nodes, List<Slice> slices) {
        if (classes.accelerators().isEmpty()) {
            return nodes;
        }
        unpublished = classes.accelerators().stream()
                .filter(each ->
                        slices.stream().noneMatch(slice -> !slice.devices().isEmpty() && each.mayBeOf(slice.driver())))
                .toList();
        Map<String, List<Slice>> tied = slices.stream().collect(Collectors.groupingBy(Slice::node));
        List<Slice> shared = tied.getOrDefault("", List.of());
        Map<String, Joined> before = new HashMap<>(byNode);
        byNode.clear();
        List<Node> equipped = new ArrayList<>(nodes.size());
        for (Node node : nodes) {
            List<Slice> own = new ArrayList<>(tied.getOrDefault(node.name(), List.of()));
            shared.stream().filter(slice -> slice.reaches(node)).forEach(own::add);
            if (own.isEmpty()) {
                equipped.add(node);
            } else {
                Joined joined = join(node, own, before.get(node.name()));
                byNode.put(node.name(), joined);
                equipped.add(joined.equipped);
            }
        }
        return equipped;
    }

    private Joined join(Node node, List<Slice> slices, @Nullable Joined before) {
        boolean sameDevices = before != null && before.devices.slices().equals(slices);
        if (before != null && sameDevices && before.plain.equals(node)) {
            return before;
        }
        NodeDevices devices =
                before != null && sameDevices ? before.devices : new NodeDevices(List.copyOf(slices), classes);
        Node equipped = devices.addTo(node, classes);
        return new Joined(
                node, devices, before != null && before.equipped.equals(equipped) ? before.equipped : equipped);
    }

    /** The accelerator classes whose driver has published nothing. */
    public List<DeviceClasses.DeviceClass> unpublished() {
        return unpublished;
    }

    /** The devices of each candidate, where they are known: a node's own, and for the next node of a pool, those of its live nodes of that type. */
    Function<Candidate, Optional<NodeDevices>> among(CandidateIndex index) {
        Function<Candidate, Optional<NodeDevices>> own = node -> Optional.ofNullable(byNode.get(node.name()))
                .map(Joined::devices)
                .filter(devices -> !devices.description().isEmpty());
        Function<Candidate, String> type = candidate ->
                index.vocabulary().catalog().machineType(candidate.labels().fixed());
        Map<List<String>, Optional<NodeDevices>> next = new HashMap<>();
        return candidate -> candidate.isNode()
                ? own.apply(candidate)
                : !candidate.doubt().isEmpty()
                        ? Optional.empty()
                        : next.computeIfAbsent(
                                List.of(candidate.pool(index.vocabulary()), type.apply(candidate)), kind -> {
                                    List<NodeDevices> seen = index.members(kind.get(0))
                                            .and(index.nodes())
                                            .positions()
                                            .mapToObj(index::candidate)
                                            .filter(node -> type.apply(node).equals(kind.get(1)))
                                            .flatMap(node -> own.apply(node).stream())
                                            .toList();
                                    return seen.stream()
                                            .findFirst()
                                            .filter(first -> seen.stream()
                                                    .allMatch(other ->
                                                            other.description().equals(first.description())));
                                });
    }

    public List<PublishedDevice> devicesOf(String node) {
        return Optional.ofNullable(byNode.get(node))
                .map(joined -> joined.devices.listed(classes))
                .orElse(List.of());
    }
}
