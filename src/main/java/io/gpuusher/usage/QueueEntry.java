package io.gpuusher.usage;

import java.util.List;

/**
 * One of Kueue's Workloads.
 *
 * @param queue its LocalQueue
 * @param reason why it is not admitted, in Kueue's words; empty if it is, or Kueue has not said
 */
public record QueueEntry(String namespace, List<ObjectRef> owners, String queue, boolean admitted, String reason) {}
