package io.gpuusher.inventory;

import io.gpuusher.config.Config;

/** A configuration and the inventory built under it. A request reads one, whole. */
public record Snapshot(Inventory inventory, Config config) {}
