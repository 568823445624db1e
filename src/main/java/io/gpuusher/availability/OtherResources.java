package io.gpuusher.availability;

import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.input.Text;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.RequestReducer;
import io.gpuusher.usage.NodeUsage;
import java.util.Map;
import java.util.Optional;

/** {@code other-resources}: a node has the accelerators free, but not the CPU, the memory, another device or a pod slot. */
final class OtherResources {
    private OtherResources() {}

    static Optional<Reason> in(Survey survey) {
        return survey.reason(
                Cause.OTHER_RESOURCES, node -> node.takesPods() && node.hasAccelerators(), "the accelerators free");
    }

    static Optional<String> obstacle(Waiter waiter, NodeUsage node) {
        ResourceDemand demand = waiter.evaluation().demand();
        for (Map.Entry<String, Long> asked : demand.amounts().entrySet()) {
            String name = asked.getKey();
            if (node.unheld(name) < asked.getValue()
                    && !waiter.inventory().vocabulary().isAccelerator(name)) {
                return Optional.of("has " + Quantity.format(name, RequestReducer.rounded(name, node.unheld(name))) + " "
                        + Text.name(name) + " free, and the pod needs " + Quantity.format(name, asked.getValue()));
            }
        }
        if (!demand.unknownResources().isEmpty()) {
            return Optional.of("has no " + Text.name(demand.unknownResources().get(0)));
        }
        return node.unheld("pods") < Quantity.ONE ? Optional.of("has as many pods as it may") : Optional.empty();
    }
}
