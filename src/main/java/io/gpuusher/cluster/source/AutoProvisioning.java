package io.gpuusher.cluster.source;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.pool.AutoscalerStatus;
import io.gpuusher.cluster.pool.Capacities;
import io.gpuusher.cluster.pool.Group;
import io.gpuusher.config.Config;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Labels;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Requirement;
import java.util.List;
import java.util.stream.Stream;

/** Signs that GKE makes pools on demand, in which case any pool that Google sells may appear. */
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
        Stream<String> pools = evidence.live().census().entrySet().stream()
                .filter(pool -> pool.getValue().madeOnDemand())
                .map(pool -> "pool " + pool.getKey());
        Stream<String> groups = evidence.objects(AutoscalerStatus.KIND).stream()
                .flatMap(List::stream)
                .filter(group -> vocabulary.catalog().isMadeOnDemand(group.name()) && !isAClasses(group, evidence))
                .map(group -> "group " + Text.name(group.shortName()));
        // A pod that selects a class gets only what the class allows.
        List<String> classes = evidence.objects(ComputeClasses.KIND).stream()
                .map(ComputeClasses.ComputeClass::name)
                .toList();
        Labels labels = Labels.UNKNOWN
                .on("gke")
                .choosing(
                        classes.isEmpty() ? List.of() : List.of(Requirement.notIn(Vocabulary.COMPUTE_CLASS, classes)),
                        vocabulary);
        return evidence.offerings()
                .narrow(Stream.concat(pools, groups)
                        .limit(1)
                        .map(sign -> Candidate.unknown(
                                        Source.UNSEEN,
                                        "(on demand)",
                                        labels,
                                        "this cluster makes pools on demand, as " + sign + " shows")
                                .with(Capacities.unknown("gke", vocabulary)))
                        .toList());
    }

    private static boolean isAClasses(Group group, Evidence evidence) {
        return evidence.pools().byName().values().stream()
                .filter(pool -> pool.groups().contains(group))
                .anyMatch(pool -> pool.census()
                                .filter(census -> census.labelKeys().contains(Vocabulary.COMPUTE_CLASS))
                                .isPresent()
                        || pool.everyTemplate().anyMatch(seen -> seen.labels().containsKey(Vocabulary.COMPUTE_CLASS)));
    }
}
