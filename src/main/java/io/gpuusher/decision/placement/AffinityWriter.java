package io.gpuusher.decision.placement;

import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.LabelResolver;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Writes a choice of requirements into a pod, so that the scheduler, the autoscaler and Karpenter all read the same. */
public record AffinityWriter(CandidateIndex index) {
    /** The edits that keep a pod to the nodes that meet any of these; none if it is kept so already. */
    public List<PodEdit> require(Pod pod, List<Requirement> anyOf) {
        Map<String, String> selector = pod.scheduling().nodeSelector();
        List<Term> terms = pod.scheduling().affinity();
        for (Requirement option : anyOf) {
            if (selector.containsKey(option.key()) && option.isMetBy(selector)) {
                return List.of();
            }
        }
        List<Integer> unconfined = new ArrayList<>();
        for (int term = 0; term < terms.size(); term++) {
            // An empty term matches nothing, and adding to it would make it match.
            if (!terms.get(term).isEmpty() && !terms.get(term).impliesAny(anyOf)) {
                unconfined.add(term);
            }
        }
        if (anyOf.isEmpty() || (!terms.isEmpty() && unconfined.isEmpty())) {
            return List.of();
        }
        Requirement first = anyOf.get(0);
        if (anyOf.size() == 1 && first.isIn() && first.values().size() == 1 && !selector.containsKey(first.key())) {
            return List.of(new PodEdit.SetSelector(first.key(), first.values().get(0)));
        }
        List<PodEdit> edits = new ArrayList<>();
        if (terms.isEmpty()) {
            anyOf.forEach(option -> edits.add(new PodEdit.AddTerm(new Term(List.of(option)))));
        }
        for (int term : unconfined) {
            List<Requirement> options = suitedTo(terms.get(term), anyOf);
            // Requirements within a term are all needed, so each further option takes a copy of the term.
            for (Requirement option : options.subList(1, options.size())) {
                edits.add(new PodEdit.AddTerm(terms.get(term).and(option)));
            }
            edits.add(new PodEdit.AddRequirement(term, options.get(0)));
        }
        return edits;
    }

    /** Without the options that no node could meet beside the term, unless that leaves none. */
    private List<Requirement> suitedTo(Term term, List<Requirement> anyOf) {
        List<Requirement> suited = new ArrayList<>();
        for (Requirement option : anyOf) {
            suitedTo(term, option).ifPresent(suited::add);
        }
        return suited.isEmpty() ? anyOf : suited;
    }

    /**
     * Karpenter folds {@code NotIn} and {@code Exists} on one key into {@code NotIn}. It then waits for a node that lacks the label, which the scheduler
     * refuses, and launches nothing. So the option that would complete that pair lists the values instead.
     */
    private Optional<Requirement> suitedTo(Term term, Requirement option) {
        List<Requirement> together = new ArrayList<>(List.of(option));
        boolean needsValue = !option.acceptsAbsence();
        for (Requirement own : term.requirements()) {
            if (own.key().equals(option.key())) {
                together.add(own);
                needsValue |= !own.acceptsAbsence();
            }
        }
        if (needsValue && uses(Requirement.DOES_NOT_EXIST, together)) {
            return Optional.empty();
        }
        if (!uses(Requirement.NOT_IN, together)
                || !uses(Requirement.EXISTS, together)
                || uses(Requirement.IN, together)) {
            return Optional.of(option);
        }
        Set<String> known = new TreeSet<>(index.label(option.key()).valuesAmong(index.all()));
        known.addAll(new LabelResolver(index).catalogued(option.key()));
        List<String> values = Requirement.accepted(known, together);
        return values.isEmpty() ? Optional.empty() : Optional.of(Requirement.in(option.key(), values));
    }

    private static boolean uses(String operator, List<Requirement> requirements) {
        for (Requirement requirement : requirements) {
            if (requirement.operator().equals(operator)) {
                return true;
            }
        }
        return false;
    }
}
