package io.gpuusher.decision.placement;

import io.gpuusher.decision.context.DecisionContext;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.inventory.RuntimeClass;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives a pod the RuntimeClass that its accelerator needs. */
public final class RuntimeClassPlanner {
    private RuntimeClassPlanner() {}

    /** Only where the API server would accept it: the pod has none, the class exists, and their selectors agree. */
    public static Optional<PodPatch.Addition> plan(Pod pod, ResourceDemand demand, DecisionContext context) {
        if (context.config().runtimeClasses().isEmpty()
                || !pod.scheduling().runtimeClass().isEmpty()
                || !PodConstraints.isInjecting(pod, context.inventory())) {
            return Optional.empty();
        }
        Map<String, RuntimeClass> classes = context.inventory().runtimeClasses();
        Map<String, String> own = pod.scheduling().nodeSelector();
        for (String accelerator : demand.acceleratorNames()) {
            String name = context.config().runtimeClasses().getOrDefault(accelerator, "");
            RuntimeClass runtime = classes.get(name);
            if (runtime != null
                    && runtime.nodeSelector().entrySet().stream()
                            .allMatch(entry -> own.getOrDefault(entry.getKey(), entry.getValue())
                                    .equals(entry.getValue()))) {
                return Optional.of(new PodPatch.Addition(
                        List.of(new PodEdit.SetRuntimeClass(name, runtime.overhead())),
                        "uses RuntimeClass " + name + " (for " + accelerator + ")"));
            }
        }
        return Optional.empty();
    }
}
