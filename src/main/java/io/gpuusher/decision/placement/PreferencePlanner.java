package io.gpuusher.decision.placement;

import io.gpuusher.config.Config;
import io.gpuusher.decision.demand.ComputeClassRules;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.inventory.index.LabelResolver;
import io.gpuusher.model.PodEdit;
import io.gpuusher.model.Requirement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Sends a pod that will take any GPU to the preferred ones first. */
public final class PreferencePlanner {
    /** The scheduler scales the best node's sum to 100, so steep steps hold up against its other scores. */
    private static final List<Integer> WEIGHTS = List.of(100, 33, 11, 4, 1);

    private PreferencePlanner() {}

    /** Nothing for a pod with preferences of its own, since that scaling would let even a weight of 1 outweigh them. */
    public static List<PodPatch.Addition> plan(PodConstraints pod, CandidateSet remaining, Config.Preference prefer) {
        if ((!prefer.smallest() && prefer.models().isEmpty())
                || !pod.injecting()
                || pod.pod().isPinned()
                || pod.pod().scheduling().hasPreferences()
                || ComputeClassRules.mayHaveClass(pod, remaining)) {
            return List.of();
        }
        LabelResolver labels = new LabelResolver(pod.index());
        Stream<List<Requirement>> ranks = prefer.smallest()
                ? pod.index().gpuMemory().values().stream()
                        .filter(remaining::intersects)
                        .map(size -> labels.telling(size.and(remaining), remaining.without(size), key -> List.of()))
                : prefer.models().stream().map(model -> labels.models(List.of(model), remaining));
        List<PodEdit> edits = new ArrayList<>();
        CandidateSet left = remaining;
        int rank = 0;
        for (List<Requirement> options : ranks.toList()) {
            CandidateSet ranked =
                    CandidateSet.anyOf(options, pod.index()::match).best();
            // Preferring all that is left says nothing.
            if (rank < WEIGHTS.size() && ranked.intersects(left) && !left.isWithin(ranked)) {
                int weight = WEIGHTS.get(rank++);
                options.forEach(option -> edits.add(new PodEdit.AddPreference(weight, option)));
                left = left.without(ranked);
            }
        }
        return edits.isEmpty()
                ? List.of()
                : List.of(new PodPatch.Addition(
                        edits,
                        "prefers "
                                + (prefer.smallest() ? "the smallest GPUs" : String.join(", then ", prefer.models()))));
    }
}
