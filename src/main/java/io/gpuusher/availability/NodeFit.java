package io.gpuusher.availability;

import io.gpuusher.usage.NodeUsage;
import java.util.Map;

/**
 * How one node suits a pod just now.
 *
 * @param usableNow whether it is ready, schedulable and unfenced, whatever the pod tolerates
 * @param free how many of the pod's accelerator are not held, whether or not the node takes pods
 * @param obstacles each thing that keeps the pod off it, with a few words on it
 * @param pods how many such pods it has room for
 */
public record NodeFit(
        int position, NodeUsage usage, boolean usableNow, long free, Map<Cause, String> obstacles, long pods) {
    public String name() {
        return usage.node().name();
    }

    /** Whether it is ready and schedulable, for this pod. */
    public boolean takesPods() {
        return !obstacles.containsKey(Cause.NODE_UNAVAILABLE);
    }

    /** Whether no other pod rules it out by a port, an affinity or a spread. */
    public boolean suitsItsNeighbours() {
        return !obstacles.containsKey(Cause.HOST_PORT)
                && !obstacles.containsKey(Cause.POD_AFFINITY)
                && !obstacles.containsKey(Cause.SPREAD);
    }

    public boolean hasAccelerators() {
        return !obstacles.containsKey(Cause.BUSY) && !obstacles.containsKey(Cause.UNKNOWN);
    }

    public boolean hasRoom() {
        return hasAccelerators() && !obstacles.containsKey(Cause.OTHER_RESOURCES);
    }
}
