package io.gpuusher.decision.placement;

import io.gpuusher.config.Config;
import io.gpuusher.decision.demand.ComputeClassRules;
import io.gpuusher.decision.demand.NodeConstraint;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import io.gpuusher.model.Syntax;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Works out the selectors to add. The pod's own are never changed. */
public final class SelectorPlanner {
    private SelectorPlanner() {}

    /** Writes each annotation that the pod's selectors do not already imply. */
    public static List<PodPatch.Addition> fromAnnotations(PodConstraints constraints) {
        List<PodPatch.Addition> written = new ArrayList<>();
        Pod pod = constraints.pod();
        for (NodeConstraint.Ask ask : pod.isPinned() ? List.<NodeConstraint.Ask>of() : constraints.asks()) {
            List<PodEdit> edits = ComputeClassRules.implies(constraints, ask)
                    ? List.of()
                    : new AffinityWriter(constraints.index()).require(pod, ask.anyOf());
            if (!edits.isEmpty()) {
                List<String> options = ask.anyOf().stream()
                        .map(option -> option.key() + "=" + Wording.joined(option.values(), "|"))
                        .toList();
                written.add(new PodPatch.Addition(
                        edits, "selects " + String.join(" or ", options) + " (" + ask.source(pod) + ")"));
                pod = pod.with(edits);
            }
        }
        return written;
    }

    /**
     * The selectors that the pod did not ask for: labels that its candidates all share, and that it leaves open. Such a selector pins the pod for life, so none
     * rests on a maybe.
     */
    public static Map<String, String> inferredSelectors(
            PodConstraints constraints, CandidateSet remaining, Config.AddSelectors setting) {
        CandidateIndex index = constraints.index();
        Map<String, String> inferredSelectors = new LinkedHashMap<>();
        if (setting == Config.AddSelectors.FALSE
                || !constraints.injecting()
                || remaining.answer() != Answer.YES
                || constraints.pod().isPinned()
                || constraints.isPlacedByOthers()
                || ComputeClassRules.mayHaveClass(constraints, remaining)) {
            return inferredSelectors;
        }
        Map<String, String> sample = index.candidate(remaining.next(0)).labels().fixed();
        for (String key : index.vocabulary().selectorLabels()) {
            String value = sample.get(key);
            if (value == null
                    || constraints.constrains(key)
                    || !Syntax.isLabelValue(value)
                    || index.vocabulary().isState(key, value)) {
                continue;
            }
            CandidateSet holders = index.label(key).holders(value);
            if (remaining.isWithin(holders)
                    && (remaining.isWithin(index.nodes()) || !index.vocabulary().isDaemonLabel(key))
                    && (setting == Config.AddSelectors.TRUE
                            || isRequiredByPlatform(key, index)
                            || namesOnlyPoolsWithin(holders, constraints))) {
                inferredSelectors.put(key, value);
            }
        }
        return inferredSelectors;
    }

    private static boolean isRequiredByPlatform(String key, CandidateIndex index) {
        return index.platforms().stream()
                .anyMatch(platform -> platform.requiredLabels().contains(key));
    }

    /** A named pool that does not exist yet may come with any model. */
    private static boolean namesOnlyPoolsWithin(CandidateSet holders, PodConstraints constraints) {
        Collection<CandidateSet> pools = constraints.namedPools().values();
        return !pools.isEmpty()
                && pools.stream()
                        .allMatch(pool -> pool.intersects(constraints.offering())
                                && pool.and(constraints.offering()).isWithin(holders));
    }
}
