package io.gpuusher.cluster.node;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.input.Interner;
import io.gpuusher.inventory.candidate.Candidate;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What the live nodes of one pool show between them, with or without accelerators.
 *
 * @param named whether they have a pool label
 * @param platform empty if their labels do not say
 * @param labelKeys those that any of them has
 * @param madeOnDemand whether they show that GKE makes pools for any pod
 * @param placeholders whether any stands for a node of a host cluster
 * @param virtual whether all stand for somewhere else
 */
public record PoolNodeSummary(
        boolean named,
        String platform,
        Set<String> zones,
        Set<String> regions,
        Set<String> labelKeys,
        boolean madeOnDemand,
        boolean placeholders,
        boolean virtual) {
    static PoolNodeSummary of(List<Candidate> nodes, Vocabulary vocabulary) {
        Catalog catalog = vocabulary.catalog();
        Map<String, String> sample = nodes.get(0).labels().fixed();
        // Like nodes share their set of keys.
        Set<Set<String>> keySets = Collections.newSetFromMap(new IdentityHashMap<>());
        nodes.forEach(node -> keySets.add(node.labels().fixed().keySet()));
        return new PoolNodeSummary(
                !vocabulary.pool(sample).isEmpty(),
                catalog.platformOf(sample),
                values(nodes, vocabulary::zone),
                values(
                        nodes,
                        labels -> labels.getOrDefault(catalog.keys().regions().get(0), "")),
                Interner.copy(keySets.stream().flatMap(Set::stream).collect(Collectors.toUnmodifiableSet())),
                nodes.stream().anyMatch(node -> isMadeOnDemand(node, vocabulary)),
                nodes.stream()
                        .anyMatch(node -> Catalog.shows(
                                catalog.placers().placeholderNodes(),
                                node.labels().fixed())),
                nodes.stream()
                        .allMatch(node -> Catalog.shows(
                                catalog.placers().virtualNodes(), node.labels().fixed())));
    }

    private static Set<String> values(List<Candidate> nodes, Function<Map<String, String>, String> label) {
        return nodes.stream()
                .map(node -> label.apply(node.labels().fixed()))
                .filter(value -> !value.isEmpty())
                .collect(Collectors.toUnmodifiableSet());
    }

    /** A ComputeClass's pools look the same, but are made for that class's pods alone. */
    private static boolean isMadeOnDemand(Candidate node, Vocabulary vocabulary) {
        Catalog catalog = vocabulary.catalog();
        Map<String, String> labels = node.labels().fixed();
        return catalog.isMadeOnDemand(node.name())
                || (!labels.containsKey(Vocabulary.COMPUTE_CLASS)
                        && (catalog.keys().autoProvisionedLabels().stream().anyMatch(labels::containsKey)
                                || catalog.isMadeOnDemand(node.pool(vocabulary))));
    }
}
