package io.gpuusher.cluster.node;

import io.gpuusher.catalog.Catalog;

/**
 * One of the cluster-autoscaler's node groups. Its status gives only names and sizes.
 *
 * @param name empty if the status could not be read
 * @param namespace where the status is
 */
public record NodeGroup(String name, long nodes, long maxNodes, String namespace) {
    /** Stands for the groups of a status that cannot be read. */
    public static NodeGroup unknown(String namespace) {
        return new NodeGroup("", 0, Long.MAX_VALUE, namespace);
    }

    public boolean mayGrow() {
        return maxNodes > nodes;
    }

    public String shortName() {
        return shortName(name);
    }

    /** Without the URL or the kind in front. */
    public static String shortName(String name) {
        return name.substring(name.lastIndexOf('/') + 1);
    }

    /** Empty if its name gives none. */
    public String zone(Catalog catalog) {
        return catalog.zoneIn(name).orElse("");
    }
}
