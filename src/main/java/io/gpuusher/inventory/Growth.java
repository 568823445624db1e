package io.gpuusher.inventory;

import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.model.Quantity;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/**
 * How large a pool may become.
 *
 * @param visible false if something may add nodes to it that no candidate stands for
 * @param zones the autoscaler's group in each zone, if all its groups give their zones
 * @param limits what a provisioner allows all its nodes together, by resource or as {@code nodes}
 */
public record Growth(boolean visible, OptionalLong maxNodes, Map<String, Zone> zones, Map<String, Long> limits) {
    public static final String NODES = "nodes";
    public static final Growth NONE = limitedTo(Map.of());

    public record Zone(long nodes, long maxNodes) {}

    public static Growth limitedTo(Map<String, Long> limits) {
        return new Growth(true, OptionalLong.empty(), Map.of(), limits);
    }

    /** Under a limit for the whole pool, GKE shows a zone's maximum less what the other zones have now. */
    public OptionalLong maxNodesIn(Set<String> some) {
        if (maxNodes.isEmpty() || !zones.keySet().containsAll(some)) {
            return maxNodes;
        }
        long there = zones.entrySet().stream()
                .mapToLong(zone -> some.contains(zone.getKey()) ? zone.getValue().maxNodes : zone.getValue().nodes)
                .reduce(0, Quantity::add);
        return OptionalLong.of(Math.min(there, maxNodes.getAsLong()));
    }

    /** The least that one such machine takes of a limit on this resource. */
    public static long share(Candidate machine, String resource) {
        long sure = resource.equals(NODES) ? Quantity.ONE : machine.capacity().amount(resource);
        // A machine has whole cores, of which the kubelet keeps a part back.
        return sure == Quantity.AMPLE ? 0 : resource.equals("cpu") ? Quantity.asScheduled("cores", sure) : sure;
    }
}
