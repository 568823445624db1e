package io.gpuusher.availability;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.gpuusher.input.Text;
import io.gpuusher.usage.LivePod;
import io.gpuusher.usage.NodeUsage;
import io.gpuusher.usage.PodRelations;
import io.gpuusher.usage.PodTerm;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code spread}: a node has room, but its domain would get too far ahead of the emptiest. */
final class Spread {
    /** @param own 1 if the pod counts among those that the rule spreads */
    private record Counts(PodRelations.SpreadRule rule, Map<String, Long> byDomain, long fewest, long own) {}

    private final List<Counts> counts;

    Spread(Waiter waiter, Topology topology) {
        counts = waiter.relations().spread().stream()
                .map(rule -> count(rule, waiter, topology))
                .toList();
    }

    static Optional<Reason> in(Survey survey) {
        return survey.reason(Cause.SPREAD, node -> node.takesPods() && node.hasRoom(), "room");
    }

    /** Only nodes that have every rule's label make domains. Pods that are being deleted do not count, and an empty selector counts none. */
    private static Counts count(PodRelations.SpreadRule rule, Waiter waiter, Topology topology) {
        PodTerm term = rule.pods();
        Map<String, Long> byNode = term.selector().orElse(List.of()).isEmpty()
                ? Map.of()
                : topology.pods(List.of(term)).stream()
                        .filter(pod -> !pod.deleting())
                        .collect(groupingBy(LivePod::node, counting()));
        Map<String, Long> byDomain = new HashMap<>();
        for (NodeUsage node : topology.nodes()) {
            if (waiter.relations().spread().stream()
                            .allMatch(each -> Topology.domain(node, each.pods().topologyKey())
                                    .isPresent())
                    && (!rule.byAffinity() || waiter.selects(node.node()))
                    && (!rule.byTaints() || waiter.untolerated(node.node()).isEmpty())) {
                byDomain.merge(
                        Topology.domain(node, term.topologyKey()).orElseThrow(),
                        byNode.getOrDefault(node.node().name(), 0L),
                        Long::sum);
            }
        }
        return new Counts(
                rule,
                byDomain,
                byDomain.size() < Math.max(1, rule.minDomains()) ? 0 : Collections.min(byDomain.values()),
                term.selects(waiter.labels()) ? 1 : 0);
    }

    Optional<String> obstacle(NodeUsage node) {
        for (Counts each : counts) {
            String key = Text.name(each.rule.pods().topologyKey());
            Optional<String> domain = Topology.domain(node, each.rule.pods().topologyKey());
            if (domain.isEmpty()) {
                return Optional.of("lacks the label " + key + ", by which the pod spreads");
            }
            long there = each.byDomain.getOrDefault(domain.get(), 0L) + each.own;
            if (there - each.fewest > each.rule.maxSkew()) {
                return Optional.of(
                        "would make " + Text.count(there, "pod") + " in " + key + "=" + Text.name(domain.get())
                                + " where the emptiest has " + each.fewest + ", and maxSkew is " + each.rule.maxSkew());
            }
        }
        return Optional.empty();
    }
}
