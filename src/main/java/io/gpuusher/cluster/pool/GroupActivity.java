package io.gpuusher.cluster.pool;

import io.gpuusher.inventory.ScaleUp;
import java.util.OptionalLong;

/**
 * What the autoscaler is doing about one group.
 *
 * @param status as it writes it: {@code InProgress}, {@code Backoff}, {@code Unhealthy} or {@code NoActivity}
 * @param target the size that it has asked the cloud for
 */
public record GroupActivity(String status, String errorCode, String since, long nodes, long target, long maxNodes) {
    public boolean isFailing() {
        return status.equals("Backoff") || status.equals("Unhealthy");
    }

    boolean isInProgress() {
        return status.equals("InProgress");
    }

    /** A group is full when its target, not its count of nodes, has reached the maximum. */
    ScaleUp scaleUp(String pool, String zone) {
        ScaleUp.Standing state = isInProgress() || target > nodes
                ? ScaleUp.Standing.IN_PROGRESS
                : Math.max(target, nodes) >= maxNodes ? ScaleUp.Standing.AT_MAXIMUM : ScaleUp.Standing.POSSIBLE;
        ScaleUp scaleUp = isFailing()
                ? ScaleUp.failing(pool, zone, errorCode.isEmpty() ? status : errorCode, since)
                : new ScaleUp(pool, zone, state, OptionalLong.empty(), "", "");
        return maxNodes == Long.MAX_VALUE ? scaleUp : scaleUp.withRoom(Math.max(0, maxNodes - nodes));
    }
}
