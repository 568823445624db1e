package io.gpuusher.decision.filter;

import io.gpuusher.config.Config;
import io.gpuusher.decision.demand.AnnotationRules;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.model.Container;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Whether a pod can run. The decision and the search for a fix both rest on this, so they cannot disagree.
 *
 * @param pod with the configured renames applied
 * @param unreadable its annotations that we cannot read, if it asks for an accelerator
 * @param funnel absent if the pod misspells a name, has such an annotation, or asks for no accelerator
 */
public record Feasibility(
        Pod pod,
        List<PodEdit.Rename> renames,
        ResourceDemand demand,
        List<AnnotationRules.Fault> unreadable,
        Optional<Funnel> funnel) {
    public static Feasibility of(Pod submitted, Snapshot snapshot) {
        List<PodEdit.Rename> renames = renames(submitted, snapshot);
        Pod pod = submitted.with(renames);
        ResourceDemand demand = ResourceDemand.of(pod, snapshot.inventory());
        return of(pod, renames, demand, () -> PodConstraints.of(pod, demand, snapshot), snapshot);
    }

    /** From parts that the caller has, or has another use for. */
    public static Feasibility of(
            Pod pod,
            List<PodEdit.Rename> renames,
            ResourceDemand demand,
            Supplier<PodConstraints> constraints,
            Snapshot snapshot) {
        boolean accelerated = demand.typos().isEmpty() && !demand.accelerators().isEmpty();
        List<AnnotationRules.Fault> unreadable =
                accelerated ? AnnotationRules.faults(pod, snapshot.inventory()) : List.of();
        return new Feasibility(
                pod,
                renames,
                demand,
                unreadable,
                accelerated && unreadable.isEmpty() ? Optional.of(new Funnel(constraints.get())) : Optional.empty());
    }

    public boolean isPossible() {
        return demand.typos().isEmpty()
                && unreadable.isEmpty()
                && funnel.map(each -> each.faults().isEmpty()).orElse(true);
    }

    public static List<PodEdit.Rename> renames(Pod pod, Snapshot snapshot) {
        Config config = snapshot.config();
        if (config.rename().isEmpty() || !PodConstraints.isInjecting(pod, snapshot.inventory())) {
            return List.of();
        }
        List<PodEdit.Rename> renames = new ArrayList<>();
        for (int position = 0; position < pod.containers().size(); position++) {
            Container container = pod.containers().get(position);
            Set<String> taken = new HashSet<>(container.names());
            for (String name : container.names()) {
                String successor = config.rename().get(name);
                // Renaming onto a name that the container already has would lose one of the two amounts.
                if (successor != null
                        && container.amount(name) > 0
                        && container.role() != Container.Role.OVERHEAD
                        && taken.add(successor)) {
                    renames.add(new PodEdit.Rename(position, name, successor));
                }
            }
        }
        return renames;
    }
}
