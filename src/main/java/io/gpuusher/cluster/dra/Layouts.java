package io.gpuusher.cluster.dra;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** The devices of nodes, reduced to what some claims read. Thousands of nodes then have a handful of layouts between them. */
final class Layouts {
    /** Compared by identity, since there is one instance for each. */
    static final class Layout {
        final List<Device> devices;
        final boolean partial;

        private Layout(List<Device> devices, boolean partial) {
            this.devices = devices;
            this.partial = partial;
        }
    }

    /** Past this many, the claims read something like a serial number, and each node has a layout of its own. */
    private static final int SHARED = 256;

    private final Reads reads;
    private final Map<NodeDevices, Layout> byNode = new WeakHashMap<>();
    private final Map<List<Device>, Layout> shared = new HashMap<>();

    Layouts(Reads reads) {
        this.reads = reads;
    }

    Layout of(NodeDevices node) {
        return byNode.computeIfAbsent(node, unused -> {
            if (node.isPartial() || reads.everything()) {
                return new Layout(node.devices(), node.isPartial());
            }
            List<Device> read =
                    node.devices().stream().map(device -> device.as(reads)).toList();
            return shared.size() < SHARED
                    ? shared.computeIfAbsent(read, devices -> new Layout(devices, false))
                    : shared.getOrDefault(read, new Layout(node.devices(), false));
        });
    }
}
