package io.gpuusher.cluster.source;

import io.gpuusher.cluster.dra.DeviceClasses;
import io.gpuusher.cluster.dra.Slice;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Capacity;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Answer;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A DeviceClass whose driver has published nothing yet, and may turn up anywhere. */
final class UnpublishedDevices implements CandidateSource {
    @Override
    public Source source() {
        return new Source(Source.Strength.HINT, "dra");
    }

    @Override
    public List<? extends WatchedKind<?>> inputs() {
        return List.of(DeviceClasses.KIND, Slice.KIND);
    }

    @Override
    public List<Candidate> candidates(Evidence evidence) {
        return evidence.unpublished().stream()
                .map(each -> Candidate.unknown(
                                source(),
                                each.name(),
                                "no node publishes a ResourceSlice for DeviceClass " + each.name() + " yet")
                        .with(new Capacity(
                                Map.of(),
                                new Capacity.Unlisted(
                                        Answer.MAYBE, Answer.NO, Answer.MAYBE, Set.copyOf(each.names())))))
                .toList();
    }
}
