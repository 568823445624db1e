package io.gpuusher.model;

import com.google.common.collect.Iterables;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What we have added to a pod, as the annotation {@code gpu-usher/patch} stores it.
 *
 * @param tolerations each as {@code key=value:Effect}
 * @param inferredKeys the keys of the selectors that the pod did not ask for
 * @param affinityKeys the label keys that were written into its required affinity
 * @param policy the version of the policy that it was confined under; empty if it was not
 */
public record PatchRecord(
        Map<String, String> renames,
        Set<String> tolerations,
        Map<String, String> nodeSelector,
        Set<String> inferredKeys,
        Set<String> affinityKeys,
        String policy) {
    public static final PatchRecord NONE = new PatchRecord(Map.of(), Set.of(), Map.of(), Set.of(), Set.of(), "");

    /** With these edits noted too, of which the selectors on these keys were inferred. */
    public PatchRecord plus(List<PodEdit> edits, Set<String> inferred, String confinedUnder) {
        PatchRecord next = new PatchRecord(
                new TreeMap<>(renames),
                new TreeSet<>(tolerations),
                new TreeMap<>(nodeSelector),
                new TreeSet<>(inferredKeys),
                new TreeSet<>(affinityKeys),
                confinedUnder.isEmpty() ? policy : confinedUnder);
        edits.forEach(next::note);
        next.inferredKeys.addAll(inferred);
        return next;
    }

    private void note(PodEdit edit) {
        if (edit instanceof PodEdit.Rename rename && rename.to() != null) {
            renames.put(rename.from(), rename.to());
        } else if (edit instanceof PodEdit.AddToleration add) {
            tolerations.add(add.toleration().toString());
        } else if (edit instanceof PodEdit.SetSelector set) {
            nodeSelector.compute(set.key(), (key, old) -> set.value());
            inferredKeys.remove(set.key());
        } else if (edit instanceof PodEdit.AddRequirement add) {
            affinityKeys.add(add.requirement().key());
        } else if (edit instanceof PodEdit.AddTerm add) {
            // Ours is the last. Any before it are copies of the pod's own.
            affinityKeys.add(Iterables.getLast(add.term().requirements()).key());
        }
    }
}
