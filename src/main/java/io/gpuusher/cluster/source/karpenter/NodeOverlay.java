package io.gpuusher.cluster.source.karpenter;

import com.google.common.collect.Maps;
import io.gpuusher.config.ApiTypes;
import io.gpuusher.inventory.candidate.Capacity;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Requirement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Extended resources that Karpenter is told to expect on the machine types that meet some requirements. */
public record NodeOverlay(List<Requirement> requirements, Map<String, Long> capacity) {
    public static final WatchedKind<NodeOverlay> KIND = WatchedKind.of(
            "karpenter.sh",
            "NodeOverlay",
            "nodeoverlays",
            "spec(requirements capacity)",
            overlay -> Optional.of(new NodeOverlay(
                            overlay.get("spec", "requirements").map(ApiTypes::requirement),
                            ApiTypes.amounts(overlay.get("spec", "capacity"))))
                    .filter(read -> !read.capacity.isEmpty()));

    /**
     * An overlay replaces a resource's count. What the machine has by itself stays possible, as does anything from an overlay that may not apply.
     *
     * @param decided the keys that are absent if the labels lack them
     */
    Capacity applyTo(Capacity machine, Map<String, String> labels, Set<String> decided) {
        Map<Boolean, List<Requirement>> checkable = requirements.stream()
                .collect(Collectors.partitioningBy(
                        each -> labels.containsKey(each.key()) || decided.contains(each.key())));
        if (!checkable.getOrDefault(true, List.of()).stream().allMatch(each -> each.isMetBy(labels))) {
            return machine;
        }
        return checkable.getOrDefault(false, List.of()).isEmpty()
                ? machine.having(capacity).perhaps(Maps.filterKeys(machine.amounts(), capacity::containsKey))
                : machine.perhaps(capacity);
    }
}
