package io.gpuusher.cluster.source;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.TaintDefinitions;
import io.gpuusher.config.Config;
import io.gpuusher.inventory.ScaleUp;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.kube.WatchedKind;
import java.util.List;
import java.util.Map;

/** Something that tells of nodes that may come. To add one, write its file and list it in {@link #all}. */
public interface CandidateSource {
    static List<CandidateSource> all() {
        return List.of(
                new DeclaredPools(),
                new VacantPools(),
                new Karpenter(),
                new ComputeClasses(),
                new MachineSets(),
                new CoreWeavePools(),
                new UnpublishedDevices(),
                new AutoscalerGroups(),
                new AutoProvisioning(),
                new VirtualNodes(),
                new UnlistedPools());
    }

    /** What its candidates are counted under. */
    Source source();

    /** The kinds that it reads. They are watched for it, and while one cannot be read nothing is denied for want of nodes. */
    default List<? extends WatchedKind<?>> inputs() {
        return List.of();
    }

    default boolean isOn(Config config) {
        return true;
    }

    /** The taints that its objects, or the configuration, list for their pools. */
    default TaintDefinitions taints(SourceObjects objects, Config config, Vocabulary vocabulary) {
        return TaintDefinitions.NONE;
    }

    /** Whether applying one of its objects makes a pool for any pod. */
    default boolean makesPools() {
        return false;
    }

    /** Called again only when the evidence has changed. */
    List<Candidate> candidates(Evidence evidence);

    /** What all the nodes of one of its objects may have together, by the name that its candidates bear. */
    default Map<String, Map<String, Long>> limits(Evidence evidence) {
        return Map.of();
    }

    /** Whether it may add nodes like some live ones, without being able to say which. */
    default boolean growsUntraced(Evidence evidence) {
        return false;
    }

    /** Whether its objects can add nodes just now, as far as they say themselves. */
    default List<ScaleUp> scaleUps(Evidence evidence) {
        return List.of();
    }
}
