package io.gpuusher.cluster.source;

import io.gpuusher.config.Config;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.kube.WatchedKind;
import java.util.List;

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

    /** Called again only when the evidence has changed. */
    List<Candidate> candidates(Evidence evidence);
}
