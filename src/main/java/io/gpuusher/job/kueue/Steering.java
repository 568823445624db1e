package io.gpuusher.job.kueue;

import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.decision.placement.AffinityWriter;
import io.gpuusher.decision.placement.PodPatch;
import io.gpuusher.decision.placement.TolerationPlanner;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Toleration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps Kueue to the flavors that work. It picks one before any pod exists, and knows neither our annotations nor the policy.
 *
 * @param pod as Kueue would see it with no steering
 */
public record Steering(Pod pod, List<FlavorFit> fits) {
    /** The accelerator tolerations without which Kueue would pass over a flavor that works. */
    public List<PodPatch.Addition> tolerations() {
        List<Toleration> needed = working()
                .flatMap(fit -> new TolerationPlanner(fit.constraints())
                        .acceleratorTolerations(fit.evaluation().remaining()).stream()
                                .filter(toleration -> fit.flavor().topologyAware()
                                        || fit.flavor().taints().stream().anyMatch(toleration::tolerates)))
                .distinct()
                .filter(toleration -> !pod.scheduling().tolerations().contains(toleration))
                .toList();
        return needed.isEmpty()
                ? List.of()
                : List.of(new PodPatch.Addition(
                        needed.stream().<PodEdit>map(PodEdit.AddToleration::new).toList(),
                        "tolerates " + needed.stream().map(Toleration::toString).collect(Collectors.joining(", "))
                                + " (for Kueue)"));
    }

    /** Affinity against the flavors that we rule out, where a label tells them from the others. One that merely lacks nodes may get some, and is left open. */
    public List<PodPatch.Addition> affinity() {
        if (working().findAny().isEmpty()) {
            return List.of();
        }
        SortedMap<String, SortedSet<String>> barred = new TreeMap<>();
        fits.stream()
                .filter(fit -> fit.flavor().isSelectedBy(pod) && isRuledOut(fit))
                .flatMap(fit -> tellingLabel(fit).stream())
                .forEach(label -> barred.computeIfAbsent(label.getKey(), unused -> new TreeSet<>())
                        .add(label.getValue()));
        List<PodPatch.Addition> additions = new ArrayList<>();
        AffinityWriter writer = new AffinityWriter(fits.get(0).constraints().index());
        barred.forEach((key, values) -> {
            List<PodEdit> edits =
                    writer.require(pod.with(PodPatch.editsOf(additions)), List.of(Requirement.notIn(key, values)));
            if (!edits.isEmpty()) {
                additions.add(new PodPatch.Addition(
                        edits, "selects " + key + "!=" + Wording.joined(List.copyOf(values), "|") + " (for Kueue)"));
            }
        });
        return additions;
    }

    private Stream<FlavorFit> working() {
        return fits.stream().filter(FlavorFit::works);
    }

    /** Whether the policy or an annotation is a reason why it does not work. */
    private static boolean isRuledOut(FlavorFit fit) {
        PodConstraints asked = fit.constraints();
        if (fit.works() || (asked.asks().isEmpty() && !asked.allowed().closesAnything())) {
            return false;
        }
        Map<String, String> labels = fit.flavor().nodeLabels();
        return fit.isClosed()
                || asked.asks().stream()
                        .anyMatch(ask -> ask.anyOf().stream()
                                .allMatch(option -> labels.containsKey(option.key()) && !option.isMetBy(labels)))
                || fit.evaluation().hasNodesButForUs();
    }

    /** A label of this flavor that no flavor which works has, nor any node that the pod could get through one. */
    private Optional<Map.Entry<String, String>> tellingLabel(FlavorFit ruledOut) {
        CandidateIndex index = ruledOut.constraints().index();
        return new TreeMap<>(ruledOut.flavor().nodeLabels())
                .entrySet().stream()
                        .filter(label -> working()
                                .noneMatch(fit -> label.getValue()
                                                .equals(fit.flavor()
                                                        .nodeLabels()
                                                        .get(label.getKey()))
                                        || fit.evaluation()
                                                .remaining()
                                                .intersects(index.label(label.getKey())
                                                        .holders(label.getValue()))))
                        .findFirst();
    }
}
