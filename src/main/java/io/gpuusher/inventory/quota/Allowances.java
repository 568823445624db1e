package io.gpuusher.inventory.quota;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * Every quota and queue. What cannot be read is left out, which switches off its check alone.
 *
 * @param quotas by namespace
 * @param localQueues the ClusterQueue of each, by {@code namespace/name}
 */
public record Allowances(
        Map<String, List<Quota>> quotas,
        SortedMap<String, String> localQueues,
        Map<String, ClusterQueue> clusterQueues) {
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
