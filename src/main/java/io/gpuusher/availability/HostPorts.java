package io.gpuusher.availability;

import io.gpuusher.usage.NodeUsage;
import io.gpuusher.usage.PodRelations;
import java.util.Optional;

/** {@code host-port}: a node has room, but another pod has a port that this one needs. */
final class HostPorts {
    private HostPorts() {}

    static Optional<Reason> in(Survey survey) {
        return survey.reason(Cause.HOST_PORT, node -> node.takesPods() && node.hasRoom(), "room");
    }

    static Optional<String> obstacle(Waiter waiter, NodeUsage node) {
        for (PodRelations.HostPort wanted : waiter.relations().ports()) {
            if (node.pods().stream()
                    .anyMatch(pod -> pod.relations().ports().stream().anyMatch(wanted::conflictsWith))) {
                return Optional.of("already has a pod on host port " + wanted.port());
            }
        }
        return Optional.empty();
    }
}
