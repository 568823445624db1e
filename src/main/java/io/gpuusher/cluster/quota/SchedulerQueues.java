package io.gpuusher.cluster.quota;

import io.gpuusher.input.Field;
import io.gpuusher.inventory.quota.Quota;
import io.gpuusher.inventory.quota.SchedulerQueue;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Quantity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Volcano's and KAI's queues. Only a limit above zero is taken for one, since each has its own ways of saying "none". */
public final class SchedulerQueues {
    public static final WatchedKind<SchedulerQueue> VOLCANO = WatchedKind.of(
            "scheduling.volcano.sh",
            "Queue",
            "queues",
            "spec(capability parent)",
            queue -> read(
                    queue,
                    SchedulerQueue.VOLCANO,
                    "parent",
                    queue.get("spec", "capability").textMap()));
    public static final WatchedKind<SchedulerQueue> KAI = WatchedKind.of(
            "scheduling.run.ai",
            "Queue",
            "queues",
            "spec(resources(gpu(limit)) parentQueue)",
            queue -> read(
                    queue,
                    SchedulerQueue.KAI,
                    "parentQueue",
                    Map.of(
                            "nvidia.com/gpu",
                            queue.get("spec", "resources", "gpu", "limit").text())));
    public static final List<WatchedKind<SchedulerQueue>> KINDS = List.of(VOLCANO, KAI);

    private SchedulerQueues() {}

    private static Optional<SchedulerQueue> read(
            Field queue, String scheduler, String parent, Map<String, String> limits) {
        Map<String, Long> hard = new HashMap<>();
        limits.forEach((name, text) -> Quantity.parse(text).stream()
                .filter(limit -> limit > 0)
                .forEach(limit -> hard.put("requests." + name, limit)));
        return Optional.of(new SchedulerQueue(
                scheduler, queue.get("spec", parent).text(), new Quota(WatchedKind.nameOf(queue), hard, List.of())));
    }

    /** By {@code scheduler/name}. */
    public static Map<String, SchedulerQueue> byName(List<SchedulerQueue> queues) {
        return queues.stream()
                .collect(Collectors.toMap(
                        queue -> queue.scheduler() + "/" + queue.limit().name(),
                        queue -> queue,
                        (first, second) -> first));
    }
}
