package io.gpuusher.inventory;

import java.util.Map;

/**
 * What a platform demands of a pod beyond what any node shows.
 *
 * @param autopilot whether the cluster is GKE Autopilot
 * @param minValues by NodePool and label, the fewest values that a pod must leave Karpenter to choose from
 */
public record PlatformRules(boolean autopilot, Map<String, Map<String, Long>> minValues) {}
