package io.gpuusher.inventory.quota;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/**
 * Every quota and queue. What cannot be read is left out, which switches off its check alone.
 *
 * @param quotas by namespace
 * @param localQueues by {@code namespace/name}
 * @param schedulerQueues by {@code scheduler/name}
 */
public record Allowances(
        Map<String, List<Quota>> quotas,
        SortedMap<String, LocalQueue> localQueues,
        Map<String, ClusterQueue> clusterQueues,
        Map<String, SchedulerQueue> schedulerQueues) {
    /** The ClusterQueue that a LocalQueue leads to, if both exist. */
    public Optional<ClusterQueue> behind(String namespace, String localQueue) {
        return Optional.ofNullable(localQueues.get(namespace + "/" + localQueue))
                .map(local -> clusterQueues.get(local.clusterQueue()));
    }

    public boolean hasKueue() {
        return !localQueues.isEmpty() || !clusterQueues.isEmpty();
    }

    public List<String> localQueuesIn(String namespace) {
        return localQueues.tailMap(namespace + "/").keySet().stream()
                .takeWhile(key -> key.startsWith(namespace + "/"))
                .map(key -> key.substring(namespace.length() + 1))
                .toList();
    }
}
