package io.gpuusher.decision;

import io.gpuusher.inventory.CandidateIndex;
import io.gpuusher.inventory.Match;
import io.gpuusher.inventory.Requirement;
import io.gpuusher.inventory.Syntax;
import io.gpuusher.inventory.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Works out the selectors to add. The pod's own are never changed. */
final class Selectors {
    private Selectors() {}

    /** Writes each annotation that the pod's selectors do not already imply. */
    static List<Placement.Written> asked(Needs needs) {
        List<Placement.Written> written = new ArrayList<>();
        Pod pod = needs.pod();
        for (Condition.Ask ask : pod.isPinned() ? List.<Condition.Ask>of() : needs.asks()) {
            List<Edit> edits = confine(pod, ask.anyOf());
            if (!edits.isEmpty()) {
                List<String> options = ask.anyOf().stream()
                        .map(option -> option.key() + "=" + Wording.joined(option.values(), "|"))
                        .toList();
                written.add(new Placement.Written(
                        edits, "selects " + Wording.joined(options, " or ") + " (" + ask.source(pod) + ")"));
                pod = pod.with(edits);
            }
        }
        return written;
    }

    private static List<Edit> confine(Pod pod, List<Requirement> anyOf) {
        Map<String, String> selector = pod.scheduling().nodeSelector();
        List<Term> terms = pod.scheduling().affinity();
        if (anyOf.isEmpty()
                || anyOf.stream()
                        .anyMatch(option -> selector.containsKey(option.key())
                                && option.accepts(selector.getOrDefault(option.key(), "")))) {
            return List.of();
        }
        // An empty term matches nothing, and adding to it would make it match.
        List<Integer> unconfined = IntStream.range(0, terms.size())
                .boxed()
                .filter(term -> !terms.get(term).isEmpty()
                        && terms.get(term).requirements().stream()
                                .noneMatch(own -> anyOf.stream().anyMatch(own::implies)))
                .toList();
        if (!terms.isEmpty() && unconfined.isEmpty()) {
            return List.of();
        }
        Requirement first = anyOf.get(0);
        if (anyOf.size() == 1 && first.values().size() == 1 && !selector.containsKey(first.key())) {
            return List.of(new Edit.SetSelector(first.key(), first.values().get(0)));
        }
        if (terms.isEmpty()) {
            return anyOf.stream()
                    .<Edit>map(option -> new Edit.AddTerm(new Term(List.of(option))))
                    .toList();
        }
        List<Edit> edits = new ArrayList<>();
        for (int term : unconfined) {
            // Requirements within a term are all needed, so each further label key takes a copy of the term.
            anyOf.stream()
                    .skip(1)
                    .forEach(
                            option -> edits.add(new Edit.AddTerm(terms.get(term).and(option))));
            edits.add(new Edit.AddRequirement(term, first));
        }
        return edits;
    }

    /** The selector labels that every remaining candidate is known to share, and that the pod leaves open. */
    static Map<String, String> agreed(Needs needs, Match remaining) {
        Pod pod = needs.pod();
        CandidateIndex index = needs.index();
        Map<String, String> agreed = new LinkedHashMap<>();
        if (pod.isPinned() || pod.placer() != Pod.Placer.SCHEDULER) {
            return agreed;
        }
        Map<String, String> sample = index.candidate(remaining.next(0)).labels().fixed();
        for (String key : index.vocabulary().selectorLabels()) {
            String value = sample.get(key);
            if (value != null
                    && !isConstrained(key, needs)
                    && remaining.isWithin(index.label(key).holders(value))
                    && Syntax.isLabelValue(value)) {
                agreed.put(key, value);
            }
        }
        return agreed;
    }

    private static boolean isConstrained(String key, Needs needs) {
        return needs.pod().constrains(key::equals)
                || needs.asks().stream()
                        .flatMap(ask -> ask.anyOf().stream())
                        .anyMatch(option -> option.key().equals(key));
    }
}
