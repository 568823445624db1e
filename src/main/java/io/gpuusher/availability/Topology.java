package io.gpuusher.availability;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.usage.LivePod;
import io.gpuusher.usage.NodeUsage;
import io.gpuusher.usage.PodRelations;
import io.gpuusher.usage.PodTerm;
import io.gpuusher.usage.Usage;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Where the pods are that affinity terms and spread constraints are about. Each question is worked out once. */
final class Topology {
    private final Usage usage;
    private final Inventory inventory;
    private final Map<List<PodTerm>, List<LivePod>> matching = new HashMap<>();

    /** The domains that each anti-affinity term of a placed pod keeps other pods out of. */
    private final Supplier<Map<PodTerm, Set<String>>> claimed = Suppliers.memoize(this::claimedDomains);

    Topology(Usage usage, Inventory inventory) {
        this.usage = usage;
        this.inventory = inventory;
    }

    Collection<NodeUsage> nodes() {
        return usage.nodes().values();
    }

    /** The placed pods that all these terms select. */
    List<LivePod> pods(List<PodTerm> terms) {
        return matching.computeIfAbsent(
                terms,
                unused -> usage.pods().entrySet().stream()
                        .filter(namespace ->
                                terms.stream().allMatch(term -> term.covers(namespace.getKey(), inventory)))
                        .flatMap(namespace -> namespace.getValue().stream())
                        .filter(pod -> usage.nodes().containsKey(pod.node())
                                && terms.stream().allMatch(term -> term.selects(pod.labels())))
                        .toList());
    }

    /** The values that the nodes of these pods have for a label. */
    Set<String> domains(List<LivePod> pods, String key) {
        return pods.stream()
                .flatMap(pod -> Stream.ofNullable(usage.nodes().get(pod.node())))
                .flatMap(node -> domain(node, key).stream())
                .collect(toSet());
    }

    static Optional<String> domain(NodeUsage node, String key) {
        return Optional.ofNullable(node.node().labels().fixed().get(key));
    }

    boolean selects(PodTerm term, Waiter waiter) {
        return term.covers(waiter.pod().namespace(), inventory) && term.selects(waiter.labels());
    }

    /** The anti-affinity terms of placed pods that select this one, each with its domains. */
    Map<PodTerm, Set<String>> claimedAgainst(Waiter waiter) {
        return Map.copyOf(Maps.filterKeys(claimed.get(), term -> selects(term, waiter)));
    }

    /** All that a pod's own labels decide: which terms select it. */
    List<Object> partOf(Waiter waiter) {
        Stream<PodTerm> own = Stream.of(
                        waiter.relations().affinity(),
                        waiter.relations().antiAffinity(),
                        Lists.transform(waiter.relations().spread(), PodRelations.SpreadRule::pods))
                .flatMap(List::stream);
        return List.of(
                claimedAgainst(waiter).keySet(),
                own.map(term -> selects(term, waiter)).toList());
    }

    private Map<PodTerm, Set<String>> claimedDomains() {
        Map<PodTerm, Set<String>> domains = new HashMap<>();
        for (NodeUsage node : nodes()) {
            node.pods()
                    .forEach(pod -> pod.relations()
                            .antiAffinity()
                            .forEach(term -> domain(node, term.topologyKey())
                                    .ifPresent(value -> domains.computeIfAbsent(term, unused -> new HashSet<>())
                                            .add(value))));
        }
        return domains;
    }
}
