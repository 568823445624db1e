package io.gpuusher.cluster.source;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.NodeGroup;
import io.gpuusher.cluster.pool.AutoscalerStatus;
import io.gpuusher.cluster.pool.Capacities;
import io.gpuusher.config.Config;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Labels;
import io.gpuusher.inventory.candidate.OptInLabel;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Requirement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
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
        Stream<String> pools = evidence.live().nodeSummary().entrySet().stream()
                .filter(pool -> pool.getValue().madeOnDemand())
                .map(pool -> "pool " + pool.getKey());
        Stream<String> groups = evidence.objects(AutoscalerStatus.KIND).stream()
                .flatMap(status -> status.groups().stream())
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
        Function<String, Candidate> onDemand = doubt -> Candidate.unknown(Source.UNSEEN, "(on demand)", labels, doubt)
                .with(Capacities.unknown("gke", vocabulary));
        Optional<Candidate> shown = Stream.concat(pools, groups)
                .findFirst()
                .map(sign -> onDemand.apply("this cluster makes pools on demand, as " + sign + " shows"));
        if (shown.isEmpty() && mayBeUnused(evidence)) {
            shown = Optional.of(onDemand.apply(
                            "no pool has accelerators, but GKE may make one if auto-provisioning is on")
                    .behind(new SelectsModel(
                            vocabulary.catalog().platform("gke").orElseThrow().modelLabels())));
        }
        return evidence.offerings().narrow(shown.stream().toList());
    }

    /** Auto-provisioning cannot be seen until it has made a pool. It may be meant to make the first with accelerators. */
    private static boolean mayBeUnused(Evidence evidence) {
        return (!evidence.objects(AutoscalerStatus.KIND).isEmpty()
                        || evidence.pools().statusGone())
                && evidence.live().nodeSummary().values().stream()
                        .anyMatch(pool -> pool.platform().equals("gke"))
                && evidence.pools().everyTemplate().findAny().isEmpty()
                && evidence.config().pools().isEmpty();
    }

    /** Opens for a pod that selects one of these models. */
    private record SelectsModel(Map<String, List<String>> models) implements OptInLabel {
        @Override
        public Set<String> keys() {
            return models.keySet();
        }

        @Override
        public boolean opensFor(String key, String value) {
            return models.getOrDefault(key, List.of()).contains(value);
        }
    }

    private static boolean isAClasses(NodeGroup group, Evidence evidence) {
        return evidence.pools().byName().values().stream()
                .filter(pool -> pool.groups().contains(group))
                .anyMatch(pool -> pool.nodeSummary()
                                .filter(nodeSummary -> nodeSummary.labelKeys().contains(Vocabulary.COMPUTE_CLASS))
                                .isPresent()
                        || pool.everyTemplate().anyMatch(seen -> seen.labels().containsKey(Vocabulary.COMPUTE_CLASS)));
    }
}
