package io.gpuusher.decision;

import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.decision.filter.Feasibility;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One pod against one snapshot, for the length of a review. The decision and the policy share it, and each part is worked out when first wanted. */
public final class Assessment {
    private final Pod pod;
    private final Snapshot snapshot;
    private final Optional<String> excess;
    private @Nullable ResourceDemand demand;
    private @Nullable PodConstraints constraints;
    private @Nullable Feasibility feasibility;

    public Assessment(Pod pod, Snapshot snapshot) {
        this(pod, snapshot, Budget.excess(List.of(pod), snapshot.inventory()));
    }

    private Assessment(Pod pod, Snapshot snapshot, Optional<String> excess) {
        this.pod = pod;
        this.snapshot = snapshot;
        this.excess = excess;
    }

    public Pod pod() {
        return pod;
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    /** The words that name the limit, if the pod is past the budget. */
    public Optional<String> excess() {
        return excess;
    }

    public ResourceDemand demand() {
        if (demand == null) {
            demand = ResourceDemand.of(pod, snapshot.inventory());
        }
        return demand;
    }

    /** Only for a pod that is within the budget. */
    PodConstraints constraints() {
        if (constraints == null) {
            constraints = PodConstraints.of(pod, demand(), snapshot);
        }
        return constraints;
    }

    /** Only for a pod that is within the budget. */
    Feasibility feasibility() {
        if (feasibility == null) {
            List<PodEdit.Rename> renames = Feasibility.renames(pod, snapshot);
            Assessment renamed = renamed(renames);
            feasibility = Feasibility.of(renamed.pod, renames, renamed.demand(), renamed::constraints, snapshot);
        }
        return feasibility;
    }

    /** With the configured renames applied. */
    public Assessment renamed() {
        return renamed(Feasibility.renames(pod, snapshot));
    }

    /** A pod that is within the budget stays so, or a rename could take it out of the policy's sight. */
    Assessment renamed(List<PodEdit.Rename> renames) {
        return renames.isEmpty() ? this : new Assessment(pod.with(renames), snapshot, excess);
    }

    Assessment with(List<? extends PodEdit> edits) {
        return edits.isEmpty() ? this : new Assessment(pod.with(edits), snapshot);
    }
}
