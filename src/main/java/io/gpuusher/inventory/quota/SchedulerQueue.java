package io.gpuusher.inventory.quota;

/**
 * A queue of Volcano's or KAI's.
 *
 * @param parent empty if it has none
 * @param limit the most that it may ever hold, under the keys of a ResourceQuota
 */
public record SchedulerQueue(String scheduler, String parent, Quota limit) {
    public static final String VOLCANO = "volcano";
    public static final String KAI = "kai-scheduler";
}
