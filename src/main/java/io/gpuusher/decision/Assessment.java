package io.gpuusher.decision;

import io.gpuusher.decision.filter.Feasibility;
import io.gpuusher.input.Memo;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import java.util.List;
import java.util.Optional;

/** One pod against one snapshot, for the length of a review. The decision and the policy share it, so that the funnel runs once. */
public final class Assessment {
    private final Pod pod;
    private final Snapshot snapshot;
    private final Optional<String> excess;
    private final Memo<Feasibility> feasibility = new Memo<>();

    public Assessment(Pod pod, Snapshot snapshot) {
        this.pod = pod;
        this.snapshot = snapshot;
        excess = Budget.excess(List.of(pod), snapshot.inventory());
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

    /** Only for a pod that is within the budget. */
    public Feasibility feasibility() {
        return feasibility.get(() -> Feasibility.of(pod, snapshot));
    }

    Assessment with(List<PodEdit> edits) {
        return edits.isEmpty() ? this : new Assessment(pod.with(edits), snapshot);
    }
}
