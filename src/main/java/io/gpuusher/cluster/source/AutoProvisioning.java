package io.gpuusher.cluster.source;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.config.Config;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Labels;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Requirement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Signs that GKE makes pools on demand, in which case any pool may appear. */
final class AutoProvisioning implements CandidateSource {
    @Override
    public Source source() {
        return Source.UNSEEN;
    }

    @Override
    public List<? extends WatchedKind<?>> inputs() {
        return List.of(AutoscalerStatus.KIND, ComputeClasses.KIND);
    }

    @Override
    public boolean isOn(Config config) {
        return config.inventory() == Config.Completeness.AUTO;
    }

    @Override
    public List<Candidate> candidates(Evidence evidence) {
        Vocabulary vocabulary = evidence.vocabulary();
        List<ComputeClasses.ComputeClass> classes = evidence.objects(ComputeClasses.KIND);
        Optional<String> sign = evidence.live().madeOnDemand().stream()
                .findFirst()
                .map(pool -> "pool " + pool)
                .or(() -> AutoscalerStatus.groups(evidence).stream()
                        .filter(group -> vocabulary.catalog().isMadeOnDemand(group.name()))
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
}
