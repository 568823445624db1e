package io.gpuusher.inventory.quota;

/** A LocalQueue of Kueue's. */
public record LocalQueue(String clusterQueue, boolean stopped) {}
