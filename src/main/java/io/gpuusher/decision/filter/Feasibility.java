package io.gpuusher.decision.filter;

import io.gpuusher.config.Config;
import io.gpuusher.decision.context.DecisionContext;
import io.gpuusher.decision.demand.AnnotationRules;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.model.Container;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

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
        List<Explanation.Fault> unreadable,
        Optional<Funnel> funnel) {
    public static Feasibility of(Pod submitted, DecisionContext context) {
        List<PodEdit.Rename> renames = renames(submitted, context);
        Pod pod = submitted.with(renames);
        ResourceDemand demand = ResourceDemand.of(pod, context.inventory());
        boolean accelerated = demand.typos().isEmpty() && !demand.accelerators().isEmpty();
        List<Explanation.Fault> unreadable = accelerated ? AnnotationRules.faults(pod, context.inventory()) : List.of();
        return new Feasibility(
                pod,
                renames,
                demand,
                unreadable,
                accelerated && unreadable.isEmpty()
                        ? Optional.of(new Funnel(PodConstraints.of(pod, demand, context)))
                        : Optional.empty());
    }

    public boolean isPossible() {
        return demand.typos().isEmpty()
                && unreadable.isEmpty()
                && funnel.map(each -> each.faults().isEmpty()).orElse(true);
    }

    private static List<PodEdit.Rename> renames(Pod pod, DecisionContext context) {
        Config config = context.config();
        if (config.rename().isEmpty() || !PodConstraints.isInjecting(pod, context.inventory())) {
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
