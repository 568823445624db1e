package io.gpuusher.job;

import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.quota.Quota;
import io.gpuusher.inventory.quota.SchedulerQueue;
import io.gpuusher.model.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code QUEUE_CANNOT_ADMIT}: the pods that must run together exceed the limit of their Volcano or KAI queue, or of one above it. */
final class SchedulerQueueCheck {
    /** Only a cycle of queues is deeper. */
    private static final int DEPTH = 16;

    private SchedulerQueueCheck() {}

    static Optional<Finding> of(Workload workload, Inventory inventory) {
        Map<String, SchedulerQueue> queues = inventory.allowances().schedulerQueues();
        List<Quota> limits = new ArrayList<>();
        for (SchedulerQueue queue = queues.get(workload.schedulerQueue());
                queue != null && limits.size() < DEPTH;
                queue = queues.get(queue.scheduler() + "/" + queue.parent())) {
            limits.add(queue.limit());
        }
        return QuotaCheck.overrun(workload, 0, limits, inventory)
                .map(overrun -> Finding.of(
                        Code.QUEUE_CANNOT_ADMIT,
                        "This " + Text.name(workload.kind()) + " needs " + overrun.needs() + " for "
                                + Text.count(overrun.pods(), "pod") + ", and its scheduler's queue " + overrun.allows()
                                + ".",
                        "Ask for less, or use another queue."));
    }
}
