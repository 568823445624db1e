package io.gpuusher.inventory;

import io.gpuusher.config.Config;
import io.gpuusher.config.Mode;
import io.gpuusher.inventory.index.CandidateSet;

/** A configuration and the inventory built under it. A request reads one, whole. */
public record Snapshot(Inventory inventory, Config config) {

    /** The mode in a namespace. A label that names no mode is ignored. */
    public Mode mode(String namespace) {
        return Mode.of(inventory.namespace(namespace).mode()).orElse(config.mode());
    }

    /** As if there were only these candidates. */
    public Snapshot within(CandidateSet some) {
        return new Snapshot(inventory.within(some), config);
    }

    /** As if nothing in the policy were on trial. */
    public Snapshot enforcingPolicy() {
        return new Snapshot(inventory, config.enforcingPolicy());
    }
}
