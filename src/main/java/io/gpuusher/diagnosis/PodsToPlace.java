package io.gpuusher.diagnosis;

import static java.util.stream.Collectors.toSet;

import io.gpuusher.availability.NodeFit;
import io.gpuusher.availability.Survey;
import java.util.List;
import java.util.Set;

/**
 * The like pods that an alternative must have room for. A change to a workload's template also replaces the pods that have a node already.
 *
 * @param unbound how many have no node
 * @param bound the node of each one that would be replaced
 */
record PodsToPlace(long unbound, List<String> bound) {
    static PodsToPlace of(long unbound) {
        return new PodsToPlace(unbound, List.of());
    }

    /** A pod whose node is still open to it leaves room there for its replacement, which asks for no more. */
    boolean fitIn(Survey survey) {
        if (bound.isEmpty()) {
            return survey.room() >= unbound;
        }
        Set<String> open = survey.nodes().stream()
                .filter(NodeFit::takesPods)
                .map(NodeFit::name)
                .collect(toSet());
        return survey.room()
                >= unbound + bound.stream().filter(node -> !open.contains(node)).count();
    }
}
