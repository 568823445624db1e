package io.gpuusher.cluster.node;

import io.gpuusher.catalog.TaintClass;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Capacity;
import io.gpuusher.inventory.candidate.Labels;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.inventory.candidate.TaintStanding;
import io.gpuusher.model.Taint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What like nodes of one pool and zone have in common, and the most that any of them holds: a model for the next such node. It has only what lasts: no fence and no state.
 *
 * @param standings of those of its taints that are listed or assumed
 */
public record NodeTemplate(
        String pool,
        String zone,
        Map<String, String> labels,
        List<Taint> taints,
        Map<Taint, TaintStanding> standings,
        Map<String, Long> amounts) {
    /** The shapes of the nodes that have accelerators, or seem to. */
    public static List<NodeTemplate> of(List<Candidate> nodes, Vocabulary vocabulary) {
        Map<String, List<NodeTemplate>> groups = new TreeMap<>();
        for (Candidate node : nodes) {
            if (node.capacity().mayHaveAccelerator(vocabulary)) {
                NodeTemplate own = ofNode(node, vocabulary);
                groups.computeIfAbsent(own.key(vocabulary), unused -> new ArrayList<>())
                        .add(own);
            }
        }
        // The groups share most of their keys and taints, and telling what one means takes several patterns.
        Map<String, Boolean> perNode = new HashMap<>();
        Map<Map.Entry<String, String>, Boolean> states = new HashMap<>();
        Map<Taint, TaintClass> classes = new HashMap<>();
        return groups.values().stream()
                .map(group -> common(
                        group,
                        label -> (perNode.computeIfAbsent(
                                                label.getKey(),
                                                vocabulary.catalog().keys().perNode()::contains)
                                        && !vocabulary.isBootLabel(label.getKey()))
                                || states.computeIfAbsent(
                                        Map.entry(label.getKey(), label.getValue()),
                                        same -> vocabulary.isState(same.getKey(), same.getValue())),
                        taint -> classes.computeIfAbsent(taint, vocabulary::classify) == TaintClass.LIFECYCLE))
                .toList();
    }

    private static NodeTemplate ofNode(Candidate node, Vocabulary vocabulary) {
        return new NodeTemplate(
                node.pool(vocabulary),
                vocabulary.zone(node.labels().fixed()),
                node.labels().fixed(),
                node.taints(),
                node.standings(),
                node.capacity().amounts());
    }

    private static NodeTemplate common(
            List<NodeTemplate> nodes, Predicate<Map.Entry<String, String>> isLeftOut, Predicate<Taint> isLifecycle) {
        NodeTemplate first = nodes.get(0);
        Map<String, String> labels = new HashMap<>(first.labels);
        labels.entrySet().removeIf(isLeftOut);
        Set<Taint> taints = new TreeSet<>(first.taints);
        taints.removeIf(isLifecycle);
        Map<String, Long> amounts = new HashMap<>();
        for (NodeTemplate node : nodes) {
            labels.entrySet().removeIf(label -> !label.getValue().equals(node.labels.get(label.getKey())));
            taints.removeIf(taint -> !node.taints.contains(taint)
                    || node.standings.getOrDefault(taint, TaintStanding.OWN).isFence());
            node.amounts.forEach((name, amount) -> amounts.merge(name, amount, Math::max));
        }
        Map<Taint, TaintStanding> standings = new HashMap<>(first.standings);
        standings.keySet().retainAll(taints);
        return new NodeTemplate(
                first.pool,
                first.zone,
                new LabelMap(labels),
                List.copyOf(taints),
                Map.copyOf(standings),
                Map.copyOf(amounts));
    }

    /** Shapes with the same key describe the same kind of node. */
    public String key(Vocabulary vocabulary) {
        StringJoiner key = new StringJoiner(" ").add(place());
        Stream.concat(vocabulary.poolLabels().stream(), vocabulary.modelLabels().stream())
                .filter(labels::containsKey)
                .forEach(label -> key.add(label + "=" + labels.get(label)));
        amounts.entrySet().stream()
                .filter(amount -> amount.getValue() > 0 && vocabulary.isAccelerator(amount.getKey()))
                .map(Map.Entry::getKey)
                .sorted()
                .forEach(key::add);
        return key.toString();
    }

    /** False if no device plugin had advertised an accelerator on these nodes. */
    public boolean works(Vocabulary vocabulary) {
        return Capacity.exactly(amounts).hasAccelerator(vocabulary);
    }

    public String place() {
        return pool + " " + zone;
    }

    public NodeTemplate keeping(Predicate<String> label) {
        return new NodeTemplate(
                pool,
                zone,
                labels.entrySet().stream()
                        .filter(entry -> label.test(entry.getKey()))
                        .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue)),
                taints,
                standings,
                amounts);
    }

    public Map<String, Long> accelerators(Vocabulary vocabulary) {
        return Capacity.exactly(amounts).accelerators(vocabulary);
    }

    /** Whether this held materially more of something, or had a label that a daemon may not have given the other yet. */
    public boolean exceeds(NodeTemplate other, Vocabulary vocabulary) {
        // Like nodes differ by a little memory.
        return amounts.entrySet().stream()
                        .anyMatch(own -> own.getValue() - (own.getKey().contains("/") ? 0 : own.getValue() / 50)
                                > other.amounts.getOrDefault(own.getKey(), 0L))
                || labels.keySet().stream()
                        .anyMatch(key -> !other.labels.containsKey(key) && vocabulary.isDaemonLabel(key));
    }

    /** The next node of this kind. */
    public Candidate candidate(Source source, Labels.Gaps gaps, String doubt, Vocabulary vocabulary) {
        Capacity.Unlisted unlisted = works(vocabulary)
                ? Capacity.Unlisted.ABSENT
                : AcceleratorHints.suggestedBy(labels, taints, amounts.keySet(), vocabulary)
                        .orElse(Capacity.UNKNOWN.unlisted());
        return new Candidate(
                        source,
                        pool,
                        Labels.planned(labels, gaps, vocabulary),
                        taints,
                        true,
                        AcceleratorHints.withPartitions(new Capacity(amounts, unlisted), labels, vocabulary),
                        doubt)
                .withStandings(standings);
    }
}
