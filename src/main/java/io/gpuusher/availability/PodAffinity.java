package io.gpuusher.availability;

import io.gpuusher.input.Text;
import io.gpuusher.usage.NodeUsage;
import io.gpuusher.usage.PodTerm;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** {@code pod-affinity}: a node has room, but the pod must be beside others or apart from them, or they from it. */
final class PodAffinity {
    private final Map<PodTerm, Set<String>> required = new LinkedHashMap<>();
    private final Map<PodTerm, Set<String>> avoided = new LinkedHashMap<>();
    private final Map<PodTerm, Set<String>> claimed;
    private final boolean firstOfItsKind;

    PodAffinity(Waiter waiter, Topology topology) {
        List<PodTerm> affinity = waiter.relations().affinity();
        // Only a pod that every term selects counts for any of them.
        affinity.forEach(term -> required.put(term, topology.domains(topology.pods(affinity), term.topologyKey())));
        waiter.relations()
                .antiAffinity()
                .forEach(term -> avoided.put(term, topology.domains(topology.pods(List.of(term)), term.topologyKey())));
        claimed = topology.claimedAgainst(waiter);
        // The first of some pods that must be together may go anywhere.
        firstOfItsKind = required.values().stream().allMatch(Set::isEmpty)
                && affinity.stream().allMatch(term -> topology.selects(term, waiter));
    }

    static Optional<Reason> in(Survey survey) {
        return survey.reason(Cause.POD_AFFINITY, node -> node.takesPods() && node.hasRoom(), "room");
    }

    Optional<String> obstacle(NodeUsage node) {
        for (Map.Entry<PodTerm, Set<String>> term : required.entrySet()) {
            if (Topology.domain(node, term.getKey().topologyKey())
                    .filter(value -> firstOfItsKind || term.getValue().contains(value))
                    .isEmpty()) {
                return Optional.of("has no pod in its "
                        + Text.name(term.getKey().topologyKey()) + " that this pod's podAffinity asks for");
            }
        }
        return within(avoided, node)
                .map(key -> "has a pod in its " + key + " that this pod's podAntiAffinity rules out")
                .or(() -> within(claimed, node)
                        .map(key -> "has a pod in its " + key + " whose podAntiAffinity rules this one out"));
    }

    /** The key of a term in one of whose domains the node lies. */
    private static Optional<String> within(Map<PodTerm, Set<String>> domains, NodeUsage node) {
        return domains.isEmpty()
                ? Optional.empty()
                : domains.entrySet().stream()
                        .filter(term -> Topology.domain(node, term.getKey().topologyKey())
                                .filter(term.getValue()::contains)
                                .isPresent())
                        .map(term -> Text.name(term.getKey().topologyKey()))
                        .sorted()
                        .findFirst();
    }
}
