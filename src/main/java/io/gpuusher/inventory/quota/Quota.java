package io.gpuusher.inventory.quota;

import java.util.List;
import java.util.Map;

/**
 * A ResourceQuota's hard limits. What is used changes by the minute, and is not kept.
 *
 * @param priorityClasses those that it is for; empty for all pods
 */
public record Quota(String name, Map<String, Long> hard, List<String> priorityClasses) {
    public boolean covers(String priorityClass) {
        return priorityClasses.isEmpty() || priorityClasses.contains(priorityClass);
    }
}
