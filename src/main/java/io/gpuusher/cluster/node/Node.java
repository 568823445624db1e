package io.gpuusher.cluster.node;

import com.google.common.collect.Maps;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Field;
import io.gpuusher.input.Interner;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Capacity;
import io.gpuusher.inventory.candidate.Labels;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Syntax;
import io.gpuusher.model.Taint;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A node, as it would be when empty and healthy.
 *
 * @param listedTaints its pool's own, if its cloud lists them on the node
 * @param created in seconds since the epoch; 0 if unknown
 * @param healthy its pod slots, and how many it can allocate now of each device of which it has more
 * @param idle the devices of which none is allocatable now. The scheduler turns to DRA for those, whatever capacity an old plugin left behind
 */
public record Node(
        String name,
        Map<String, String> labels,
        List<Taint> taints,
        Map<String, Long> amounts,
        Set<String> idle,
        Map<String, Long> healthy,
        Optional<List<Taint>> listedTaints,
        long created) {
    private static final String LISTED_TAINTS = "node.gke.io/last-applied-node-taints";

    public static final WatchedKind<Node> KIND = WatchedKind.of(
            "",
            "Node",
            "nodes",
            "metadata(labels creationTimestamp annotations(" + LISTED_TAINTS + " " + RegisteredCards.ANNOTATIONS
                    + ")) spec(unschedulable taints(key value effect)) status(allocatable capacity conditions(type status))",
            Node::read);

    private static Optional<Node> read(Field node) {
        Map<String, Long> amounts = ApiTypes.amounts(node.get("status", "capacity"));
        Map<String, Long> allocatable = ApiTypes.amounts(node.get("status", "allocatable"));
        // An unhealthy device leaves allocatable but not capacity, and may come back.
        allocatable.forEach((name, amount) ->
                amounts.merge(name, amount, (capacity, free) -> name.contains("/") ? Math.max(capacity, free) : free));
        amounts.keySet().removeIf(name -> !name.contains("/") && !Syntax.isStandardResource(name));
        Map<String, Long> healthy = new HashMap<>(Maps.filterKeys(allocatable, "pods"::equals));
        amounts.forEach((name, amount) -> {
            if (name.contains("/")
                    && node.get("status", "allocatable").isPresent()
                    && allocatable.getOrDefault(name, 0L) < amount) {
                healthy.put(name, allocatable.getOrDefault(name, 0L));
            }
        });
        amounts.putAll(RegisteredCards.amounts(node.get("metadata", "annotations")));
        return Optional.of(new Node(
                WatchedKind.nameOf(node),
                new LabelMap(node.get("metadata", "labels").textMap()),
                Interner.copy(taints(node)),
                amounts.entrySet().stream()
                        .collect(Collectors.toUnmodifiableMap(
                                entry -> entry.getKey().intern(), Map.Entry::getValue)),
                Set.copyOf(amounts.keySet().stream()
                        .filter(name -> name.contains("/") && allocatable.getOrDefault(name, 0L) == 0)
                        .toList()),
                Interner.copy(Map.copyOf(healthy)),
                listedTaints(node.get("metadata", "annotations", LISTED_TAINTS)),
                created(node.get("metadata", "creationTimestamp"))));
    }

    private static Optional<List<Taint>> listedTaints(Field annotation) {
        return annotation.isPresent()
                ? Interner.copy(Optional.of(Stream.of(annotation.text().split(","))
                        .flatMap(taint -> Taint.parse(taint).stream())
                        .toList()))
                : Optional.empty();
    }

    private static long created(Field time) {
        try {
            return time.isPresent() ? Instant.parse(time.text()).getEpochSecond() : 0;
        } catch (DateTimeParseException e) {
            throw time.notAllowed("a time such as 2026-01-31T12:00:00Z");
        }
    }

    public Node withAmounts(Map<String, Long> others) {
        return new Node(name, labels, taints, others, idle, healthy, listedTaints, created);
    }

    /** Without the pool or model that Karpenter made up for it, if it did. */
    Node withoutInventedLabels(Vocabulary vocabulary) {
        if (!labels.containsKey(Vocabulary.NODE_POOL)) {
            return this;
        }
        Map<String, String> real = Maps.filterKeys(labels, key -> !vocabulary.isInvented(key, labels));
        return real.size() == labels.size()
                ? this
                : new Node(name, new LabelMap(real), taints, amounts, idle, healthy, listedTaints, created);
    }

    Candidate candidate(Vocabulary vocabulary) {
        Capacity capacity = Capacity.exactly(amounts);
        Optional<Capacity.Unlisted> awaited = capacity.hasAccelerator(vocabulary)
                ? Optional.empty()
                : AcceleratorHints.suggestedBy(labels, taints, amounts.keySet(), vocabulary);
        if (awaited.isEmpty()) {
            return new Candidate(
                    Source.NODE,
                    name,
                    labels(vocabulary),
                    taints(vocabulary),
                    true,
                    AcceleratorHints.withPartitions(capacity.perhaps(idleCompanions(vocabulary)), labels, vocabulary),
                    "");
        }
        Map<String, Long> certain = new HashMap<>(amounts);
        certain.entrySet()
                .removeIf(entry -> entry.getValue() == 0 && entry.getKey().contains("/"));
        return new Candidate(
                Source.NODE,
                name,
                Labels.of(labels, Labels.Gaps.DAEMONS_LATE),
                taints(vocabulary),
                true,
                new Capacity(Map.copyOf(certain), awaited.get()),
                "node " + name + " seems to have accelerators, but its device plugin advertises none");
    }

    /** A node that NVIDIA's operator has marked but not described is still waiting for its labels. */
    private Labels labels(Vocabulary vocabulary) {
        boolean undescribed = vocabulary.catalog().keys().pendingLabelMarkers().entrySet().stream()
                .anyMatch(
                        marker -> "true".equals(labels.get(marker.getKey())) && !labels.containsKey(marker.getValue()));
        return Labels.of(labels, undescribed ? Labels.Gaps.DAEMONS_LATE : Labels.Gaps.ABSENT);
    }

    /** Another pool may have the same taint for good, so a start-up taint is put in words that always mean "not yet". */
    private List<Taint> taints(Vocabulary vocabulary) {
        return Interner.copy(taints.stream()
                .map(taint -> vocabulary.isStartupTaint(taint, labels)
                        ? new Taint("node.kubernetes.io/not-ready", "", taint.effect())
                        : taint)
                .toList());
    }

    /** A companion device at zero is one whose plugin is down, and may come back with any number. */
    private Map<String, Long> idleCompanions(Vocabulary vocabulary) {
        return amounts.keySet().stream()
                .filter(device -> device.contains("/")
                        && amounts.getOrDefault(device, 0L) == 0
                        && !vocabulary.isAccelerator(device))
                .collect(Collectors.toMap(device -> device, device -> Quantity.AMPLE));
    }

    /** With those that Kubernetes gives a node that is cordoned or not ready, which a file may lack. */
    private static List<Taint> taints(Field node) {
        Set<Taint> taints = new LinkedHashSet<>(ApiTypes.taints(node.get("spec", "taints")));
        if (node.get("spec", "unschedulable").flag()) {
            taints.add(new Taint("node.kubernetes.io/unschedulable", "", Taint.NO_SCHEDULE));
        }
        if (!ApiTypes.condition(node, "Ready").get("status").text("True").equals("True")) {
            taints.add(new Taint("node.kubernetes.io/not-ready", "", Taint.NO_SCHEDULE));
        }
        return List.copyOf(taints);
    }
}
