package io.gpuusher.decision.filter;

import io.gpuusher.decision.demand.Condition;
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

/** A filter that applies the pod's conditions on one topic, and relaxes them to what the targets have. */
abstract class ConditionFilter implements Filter {
    private final Condition.Topic topic;
    private final Code code;

    ConditionFilter(Condition.Topic topic, Code code) {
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
        return meeting(pod.conditions(), pod, entered);
    }

    @Override
    public CandidateSet keep(PodConstraints pod, List<Condition> term, CandidateSet entered) {
        return meeting(term, pod, entered);
    }

    private CandidateSet meeting(List<Condition> conditions, PodConstraints pod, CandidateSet entered) {
        CandidateSet left = entered;
        for (Condition condition : conditions) {
            if (condition.topic() == topic && !left.isEmpty()) {
                left = left.and(condition.match(pod.index()));
            }
        }
        return left;
    }

    @Override
    public void narrow(Relaxation fix) {
        own(fix.conditions()).forEach(condition -> fix.narrow(condition.match(fix.index())));
    }

    @Override
    public void relax(Relaxation fix) {
        unmet(own(fix.conditions()), fix.index(), fix.targets()).forEach(fix::bend);
    }

    private List<Condition> own(Stream<Condition> conditions) {
        return conditions
                .filter(condition -> condition.topic() == topic)
                .distinct()
                .toList();
    }

    private static List<Condition> unmet(List<Condition> conditions, CandidateIndex index, CandidateSet among) {
        return conditions.stream()
                .filter(condition -> !condition.match(index).intersects(among))
                .toList();
    }

    /** Names the conditions that no candidate meets, or all of them if they only fail together. */
    Explanation.Fault mismatch(PodConstraints pod, CandidateSet entered, String subject, String otherwise) {
        List<Condition> conditions = own(pod.everyCondition());
        List<Condition> alone = unmet(conditions, pod.index(), entered);
        List<Condition> failing = alone.isEmpty() ? conditions : alone;
        List<String> values = failing.get(0) instanceof Condition.Label label
                ? pod.index().label(label.requirement().key()).valuesAmong(entered)
                : List.of();
        return new Explanation.Fault(
                code,
                "No node with " + subject + " matches " + wanted(pod, failing) + ".",
                values.isEmpty() ? otherwise : "Values of that label: " + Text.names(values, Wording.LISTED) + ".");
    }

    static String wanted(PodConstraints pod, List<Condition> conditions) {
        return Wording.joined(
                conditions.stream()
                        .map(condition -> condition.wanted(pod.index().vocabulary()) + " (from "
                                + condition.source(pod.pod()) + ")")
                        .toList(),
                " and ");
    }

/** Whether the pod selects a label that no candidate is known to have, and that those which are sure lack. */
boolean passesOnlyByDoubt(PodConstraints pod, CandidateSet entered) {
return entered.answer() == Answer.YES && own(pod.conditions().stream()).stream().filter(Condition.Label.class::isInstance).map(label -> label.match(pod.index()))
.anyMatch(match -> match.answer() != Answer.YES && !match.intersects(entered.best())); }
}
