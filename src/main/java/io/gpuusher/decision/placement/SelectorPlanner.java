package io.gpuusher.decision.placement;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.decision.demand.Condition;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Syntax;
import io.gpuusher.model.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Works out the selectors to add. The pod's own are never changed. */
public final class SelectorPlanner {
    private SelectorPlanner() {}

    /** Writes each annotation that the pod's selectors do not already imply. */
    public static List<Placement.Written> asked(PodConstraints constraints) {
        List<Placement.Written> written = new ArrayList<>();
        Pod pod = constraints.pod();
        for (Condition.Ask ask : pod.isPinned() ? List.<Condition.Ask>of() : constraints.asks()) {
            List<PodEdit> edits = isImpliedByClass(ask, constraints) ? List.of() : confine(pod, ask.anyOf());
            if (!edits.isEmpty()) {
                List<String> options = ask.anyOf().stream()
                        .map(option -> option.key() + "=" + Wording.joined(option.values(), "|"))
                        .toList();
                written.add(new Placement.Written(
                        edits, "selects " + String.join(" or ", options) + " (" + ask.source(pod) + ")"));
                pod = pod.with(edits);
            }
        }
        return written;
    }

    static List<PodEdit> confine(Pod pod, List<Requirement> anyOf) {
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
            for (Requirement option : anyOf) {
                edits.add(new PodEdit.AddTerm(new Term(List.of(option))));
            }
        }
        for (int term : unconfined) {
            // Requirements within a term are all needed, so each further label key takes a copy of the term.
            for (Requirement option : anyOf.subList(1, anyOf.size())) {
                edits.add(new PodEdit.AddTerm(terms.get(term).and(option)));
            }
            edits.add(new PodEdit.AddRequirement(term, first));
        }
        return edits;
    }

    /** The selector labels that every remaining candidate is known to share, and that the pod leaves open. */
    public static Map<String, String> agreed(PodConstraints constraints, CandidateSet remaining) {
        Pod pod = constraints.pod();
        CandidateIndex index = constraints.index();
        Map<String, String> agreed = new LinkedHashMap<>();
        if (pod.isPinned() || constraints.isPlacedByOthers() || hasComputeClass(constraints, remaining)) {
            return agreed;
        }
        Map<String, String> sample = index.candidate(remaining.next(0)).labels().fixed();
        for (String key : index.vocabulary().selectorLabels()) {
            String value = sample.get(key);
            if (value != null
                    && !isConstrained(key, constraints)
                    && remaining.isWithin(index.label(key).holders(value))
                    && Syntax.isLabelValue(value)) {
                agreed.put(key, value);
            }
        }
        return agreed;
    }

    /** GKE refuses a pod that has both a compute class and one of its other selectors. */
    static boolean hasComputeClass(PodConstraints pod, CandidateSet remaining) {
        CandidateIndex index = pod.index();
        return isConstrained(Vocabulary.COMPUTE_CLASS, pod)
                || !pod.inventory()
                        .namespace(pod.pod().namespace())
                        .computeClass()
                        .isEmpty()
                || (index.lists(Vocabulary.COMPUTE_CLASS)
                        && remaining.intersects(
                                index.label(Vocabulary.COMPUTE_CLASS).holders("default")));
    }

    /** Whether the pod's compute class gives what an annotation asks for whichever of its machines is taken, so that nothing need be written beside it. */
    private static boolean isImpliedByClass(Condition.Ask ask, PodConstraints pod) {
        Optional<Requirement> named = Stream.concat(
                        pod.conditions().stream()
                                .filter(condition -> !condition.equals(ask))
                                .flatMap(condition -> condition.requirements().stream()),
                        PodConstraints.defaultClass(pod.pod(), pod.inventory()).stream())
                .filter(each -> each.isIn() && each.key().equals(Vocabulary.COMPUTE_CLASS))
                .findFirst();
        return named.map(each -> pod.index().match(each).and(pod.offering()).best())
                .filter(members -> !members.isEmpty()
                        && members.isWithin(ask.match(pod.index()).best()))
                .isPresent();
    }

    private static boolean isConstrained(String key, PodConstraints constraints) {
        for (Condition.Ask ask : constraints.asks()) {
            for (Requirement option : ask.anyOf()) {
                if (option.key().equals(key)) {
                    return true;
                }
            }
        }
        return constraints.pod().constrains(key::equals) || constraints.fence().mentions(key);
    }
}
