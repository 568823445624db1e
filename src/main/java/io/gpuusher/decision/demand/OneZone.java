package io.gpuusher.decision.demand;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Requirement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A node is in one zone. A pool that may start nodes in several meets each constraint alone, so they must be tried together too. */
public final class OneZone {
    private OneZone() {}

    public static CandidateSet keep(List<NodeConstraint> nodeConstraints, CandidateIndex index, CandidateSet entered) {
        if (nodeConstraints.size() < 2 || entered.isWithin(index.nodes())) {
            return entered;
        }
        return common(nodeConstraints, index.vocabulary())
                .map(zones -> entered.and(
                        zones.isEmpty()
                                ? index.nodes()
                                : index.nodes().or(index.match(Requirement.in(Vocabulary.ZONE, zones)))))
                .orElse(entered);
    }

    /** The zones that meet all the constraints, if any of them lists its own. */
    public static Optional<List<String>> common(List<NodeConstraint> nodeConstraints, Vocabulary vocabulary) {
        List<Set<String>> listed = nodeConstraints.stream()
                .flatMap(constraint -> constraint.zones(vocabulary).stream())
                .toList();
        List<Requirement> barring = nodeConstraints.stream()
                .flatMap(constraint -> constraint.requirements().stream())
                .filter(each -> each.operator().equals(Requirement.NOT_IN)
                        && vocabulary.canonical(each.key()).equals(Vocabulary.ZONE))
                .toList();
        return listed.stream()
                .findFirst()
                .map(first -> Requirement.accepted(first, barring).stream()
                        .filter(zone -> listed.stream().allMatch(other -> other.contains(zone)))
                        .sorted()
                        .toList());
    }

    public static List<NodeConstraint> about(List<NodeConstraint> nodeConstraints, NodeConstraint.Topic topic) {
        List<NodeConstraint> about = new ArrayList<>();
        for (NodeConstraint constraint : nodeConstraints) {
            if (constraint.topic() == topic) {
                about.add(constraint);
            }
        }
        return about;
    }
}
