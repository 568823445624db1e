package io.gpuusher.inventory;

import io.gpuusher.config.Config;
import io.gpuusher.config.Mode;

/** A configuration and the inventory built under it. A request reads one, whole. */
public record Snapshot(Inventory inventory, Config config) {

    /** The mode in a namespace. A label that names no mode is ignored. */
    public Mode mode(String namespace) {
        return Mode.of(inventory.namespace(namespace).mode()).orElse(config.mode());
    }
}
