package io.gpuusher.admission;

import io.gpuusher.model.PatchRecord;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives an updated pod back what we added when it was created, and nothing else. Applying a manifest again replaces its tolerations, selector and affinity with the
 * manifest's own, and the API server refuses that change to a pod.
 */
final class PodUpdates {
    private PodUpdates() {}

    static List<PodEdit> restore(Pod now, Pod before) {
        PatchRecord ours = before.record();
        List<PodEdit> edits = new ArrayList<>();
        ours.renames().forEach((from, to) -> {
            if (before.largestShare(from) == 0) {
                edits.addAll(PodEdit.renames(now, from, to));
            }
        });
        before.scheduling().tolerations().stream()
                .filter(each -> ours.tolerations().contains(each.toString())
                        && !now.scheduling().tolerations().contains(each))
                .map(PodEdit.AddToleration::new)
                .forEach(edits::add);
        ours.nodeSelector().forEach((key, value) -> {
            if (value.equals(before.scheduling().nodeSelector().get(key))
                    && !now.scheduling().nodeSelector().containsKey(key)) {
                edits.add(new PodEdit.SetSelector(key, value));
            }
        });
        edits.addAll(affinity(now.scheduling().affinity(), before.scheduling().affinity(), ours.affinityKeys()));
        if (!edits.isEmpty()) {
            Stream.of(Pod.PLACED, Pod.PATCH)
                    .filter(key -> before.annotations().containsKey(key)
                            && !now.annotations().containsKey(key))
                    .forEach(key -> edits.add(
                            new PodEdit.SetAnnotation(key, before.annotations().get(key))));
        }
        return edits;
    }

    /** The old terms, if they are the new ones with our requirements added. We keep a pod's terms in place, and put copies after them. */
    private static List<PodEdit> affinity(List<Term> now, List<Term> before, Set<String> ourKeys) {
        List<Term> own = now.isEmpty() ? List.of(new Term(List.of())) : now;
        boolean restorable = before.size() >= own.size()
                && IntStream.range(0, before.size())
                        .allMatch(at -> at < own.size()
                                ? extendsByOurs(before.get(at), own.get(at), ourKeys)
                                : own.stream().anyMatch(term -> extendsByOurs(before.get(at), term, ourKeys)));
        if (!restorable || (now.isEmpty() && before.stream().anyMatch(Term::isEmpty))) {
            return List.of();
        }
        return IntStream.range(0, before.size())
                .filter(at -> at >= now.size() || !now.get(at).equals(before.get(at)))
                .<PodEdit>mapToObj(at -> at < now.size()
                        ? new PodEdit.ReplaceTerm(at, before.get(at))
                        : new PodEdit.AddTerm(before.get(at)))
                .toList();
    }

    private static boolean extendsByOurs(Term old, Term own, Set<String> ourKeys) {
        return old.requirements().containsAll(own.requirements())
                && old.requirements().stream()
                        .allMatch(each -> own.requirements().contains(each) || ourKeys.contains(each.key()));
    }

    /** Takes our {@code NotIn} out of a template that has kept its old terms. */
    static List<PodEdit> withdrawAffinity(Pod now, Pod before) {
        List<Term> own = now.scheduling().affinity().stream()
                .map(term -> new Term(term.requirements().stream()
                        .filter(each -> !(each.operator().equals(Requirement.NOT_IN)
                                && before.record().affinityKeys().contains(each.key())))
                        .toList()))
                .toList();
        if (!now.scheduling().affinity().equals(before.scheduling().affinity())
                || own.equals(now.scheduling().affinity())) {
            return List.of();
        }
        Stream<PodEdit> terms = own.stream().anyMatch(Term::isEmpty)
                ? Stream.of(new PodEdit.DropAffinity())
                : IntStream.range(0, own.size()).mapToObj(at -> new PodEdit.ReplaceTerm(at, own.get(at)));
        return Stream.concat(terms, Stream.of(new PodEdit.SetAnnotation(Pod.PLACED, null)))
                .toList();
    }
}
