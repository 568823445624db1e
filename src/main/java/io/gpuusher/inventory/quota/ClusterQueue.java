package io.gpuusher.inventory.quota;

import io.gpuusher.model.Requirement;
import io.gpuusher.model.Taint;
import io.gpuusher.model.Toleration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A ClusterQueue of Kueue's.
 *
 * @param namespaces what it requires of a namespace's labels; absent if it selects none
 * @param missingFlavors those that it names and that do not exist, which makes it inactive
 */
public record ClusterQueue(
        String name, Optional<List<Requirement>> namespaces, List<ResourceGroup> groups, List<String> missingFlavors) {
    /** Resources that a pod set must all get from one flavor. */
    public record ResourceGroup(List<String> covered, List<Offer> offers) {}

    /** The ceilings are the most of each resource that the queue can have, with all that it may borrow. */
    public record Offer(Flavor flavor, Map<String, Long> ceilings) {}

    public record Flavor(
            String name, Map<String, String> nodeLabels, List<Taint> taints, List<Toleration> tolerations) {}
}
