package io.gpuusher.cluster;

import io.gpuusher.input.Text;
import io.gpuusher.inventory.Candidate;
import io.gpuusher.inventory.Labels;
import io.gpuusher.inventory.Requirement;
import io.gpuusher.inventory.Source;
import io.gpuusher.inventory.Vocabulary;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Signs that GKE makes pools on demand, in which case any pool may appear. */
final class AutoProvisioning {
    private AutoProvisioning() {}

    static boolean made(Candidate node, Vocabulary vocabulary) {
        return vocabulary.catalog().keys().autoProvisionedLabels().stream()
                        .anyMatch(node.labels().fixed()::containsKey)
                || isAutomatic(node.name(), vocabulary)
                || isAutomatic(node.pool(vocabulary), vocabulary);
    }

    static List<Candidate> candidates(
            Fleet fleet,
            List<AutoscalerStatus.Group> groups,
            List<ComputeClasses.ComputeClass> classes,
            Vocabulary vocabulary) {
        Optional<String> sign = fleet.madeOnDemand().stream()
                .findFirst()
                .map(pool -> "pool " + pool)
                .or(() -> groups.stream()
                        .filter(group -> isAutomatic(group.name(), vocabulary))
                        .map(group -> "group " + Text.name(group.shortName()))
                        .findFirst())
                .or(() -> classes.stream()
                        .filter(ComputeClasses.ComputeClass::createsPools)
                        .map(each -> "ComputeClass " + each.name())
                        .findFirst());
        // A pod that selects a class gets only what the class allows.
        List<Requirement> noKnownClass = classes.isEmpty()
                ? List.of()
                : List.of(new Requirement(
                        ComputeClasses.CLASS_LABEL,
                        Requirement.NOT_IN,
                        classes.stream().map(ComputeClasses.ComputeClass::name).toList()));
        return sign
                .map(seen -> Candidate.unknown(
                        Source.UNSEEN,
                        "(on demand)",
                        new Labels(Map.of(), noKnownClass, Labels.Gaps.UNKNOWN, Set.of()),
                        "this cluster makes pools on demand, as " + seen + " shows"))
                .stream()
                .toList();
    }

    private static boolean isAutomatic(String name, Vocabulary vocabulary) {
        return vocabulary.catalog().keys().autoProvisioned().matcher(name).find();
    }
}
