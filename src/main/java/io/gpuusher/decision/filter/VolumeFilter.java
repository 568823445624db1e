package io.gpuusher.decision.filter;

import io.gpuusher.decision.demand.NodeConstraint;
import io.gpuusher.decision.demand.OneZone;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.index.CandidateSet;
import java.util.Optional;

/** Keeps the candidates that the pod's volumes can be attached to. */
public final class VolumeFilter extends ConstraintFilter {
    VolumeFilter() {
        super(NodeConstraint.Topic.VOLUME, Code.NOT_IN_ZONE);
    }

    @Override
    public CandidateSet keep(PodConstraints pod, CandidateSet entered) {
        return OneZone.keep(
                OneZone.about(pod.nodeConstraints(), NodeConstraint.Topic.VOLUME),
                pod.index(),
                super.keep(pod, entered));
    }

    @Override
    public Explanation.Fault explain(Funnel funnel, CandidateSet entered) {
        PodConstraints pod = funnel.constraints();
        return local(pod)
                .map(volume -> new Explanation.Fault(
                        code(),
                        funnel.subject() + " is not available on node "
                                + Wording.joined(
                                        volume.hosts().stream().map(Text::name).toList(), " or ")
                                + ", which holds the local volume of " + volume.source(pod.pod()) + ".",
                        "Available in: " + Wording.pools(pod.index().pools(entered)) + "."))
                .orElseGet(() -> ZoneFilter.elsewhere(funnel));
    }

    public static Optional<NodeConstraint.OfVolume> local(PodConstraints pod) {
        return pod.nodeConstraints().stream()
                .filter(NodeConstraint.OfVolume.class::isInstance)
                .map(NodeConstraint.OfVolume.class::cast)
                .filter(volume -> !volume.hosts().isEmpty())
                .findFirst();
    }

    /** No edit to the pod moves a disk. */
    @Override
    public Concession concession() {
        return Concession.IMPOSSIBLE;
    }
}
