package io.gpuusher.decision.filter;

import io.gpuusher.decision.demand.NodeConstraint;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Answer;
import java.util.List;
import java.util.stream.Stream;

/** A filter that applies the pod's constraints on one topic, and relaxes them to what the targets have. */
abstract class ConstraintFilter implements Filter {
    private final NodeConstraint.Topic topic;
    private final Code code;

    ConstraintFilter(NodeConstraint.Topic topic, Code code) {
        this.topic = topic;
        this.code = code;
    }

    @Override
    public String name() {
        return Text.label(topic);
    }

    @Override
    public Code code() {
        return code;
    }

    @Override
    public CandidateSet keep(PodConstraints pod, CandidateSet entered) {
        return meeting(pod.nodeConstraints(), pod, entered);
    }

    @Override
    public CandidateSet keep(PodConstraints pod, List<NodeConstraint> term, CandidateSet entered) {
        return meeting(term, pod, entered);
    }

    private CandidateSet meeting(List<NodeConstraint> nodeConstraints, PodConstraints pod, CandidateSet entered) {
        CandidateSet left = entered;
        for (NodeConstraint constraint : nodeConstraints) {
            if (constraint.topic() == topic && !left.isEmpty()) {
                left = left.and(constraint.match(pod.index()));
            }
        }
        return left;
    }

    @Override
    public void narrow(Relaxation fix) {
        own(fix.nodeConstraints()).forEach(constraint -> fix.narrow(constraint.match(fix.index())));
    }

    @Override
    public void relax(Relaxation fix) {
        unmet(own(fix.nodeConstraints()), fix.index(), fix.targets()).forEach(fix::relax);
    }

    private List<NodeConstraint> own(Stream<NodeConstraint> nodeConstraints) {
        return nodeConstraints
                .filter(constraint -> constraint.topic() == topic)
                .distinct()
                .toList();
    }

    private static List<NodeConstraint> unmet(
            List<NodeConstraint> nodeConstraints, CandidateIndex index, CandidateSet among) {
        return nodeConstraints.stream()
                .filter(constraint -> !constraint.match(index).intersects(among))
                .toList();
    }

    /** Names the constraints that no candidate meets, or all of them if they only fail together. */
    Explanation.Fault mismatch(PodConstraints pod, CandidateSet entered, String subject, String otherwise) {
        List<NodeConstraint> nodeConstraints = own(pod.everyConstraint());
        List<NodeConstraint> alone = unmet(nodeConstraints, pod.index(), entered);
        List<NodeConstraint> failing = alone.isEmpty() ? nodeConstraints : alone;
        List<String> values = failing.get(0) instanceof NodeConstraint.Label label
                ? pod.index().label(label.requirement().key()).valuesAmong(entered)
                : List.of();
        return new Explanation.Fault(
                code,
                "No node with " + subject + " matches "
                        + wanted(pod, failing, alone.isEmpty() || pod.terms().size() == 1 ? " and " : " or ") + ".",
                values.isEmpty() ? otherwise : "Values of that label: " + Text.names(values, Wording.LISTED) + ".");
    }

    static String wanted(PodConstraints pod, List<NodeConstraint> nodeConstraints, String conjunction) {
        return Wording.joined(
                nodeConstraints.stream()
                        .map(constraint -> constraint.wanted(pod.index().vocabulary()) + " (from "
                                + constraint.source(pod.pod()) + ")")
                        .toList(),
                conjunction);
    }

    /** Whether the pod selects a label that no candidate is known to have. */
    boolean passesOnlyByDoubt(PodConstraints pod, CandidateSet entered) {
        return entered.answer() == Answer.YES
                && own(pod.nodeConstraints().stream()).stream()
                        .filter(NodeConstraint.Label.class::isInstance)
                        .map(label -> label.match(pod.index()))
                        .anyMatch(match -> match.answer() != Answer.YES);
    }
}
