package io.gpuusher.job;

import io.gpuusher.decision.message.Denial;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.model.Workload;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the checks on a workload that asks for accelerators. */
public final class JobChecks {
    private JobChecks() {}

    public static List<Denial> of(Workload workload, Snapshot snapshot) {
        Map<Workload.PodSet, Room> rooms = Room.of(
                workload,
                workload.queue().isPresent()
                        && snapshot.inventory().allowances().hasKueue(),
                snapshot);
        if (rooms.isEmpty()) {
            return List.of();
        }
        Optional<Denial> tooLarge = CapacityCheck.of(workload, rooms);
        Optional<Denial> overQuota = QuotaCheck.of(workload, snapshot.inventory());
        return Stream.of(
                        tooLarge,
                        overQuota,
                        QueueCheck.of(workload, snapshot.inventory()),
                        TpuCheck.of(
                                workload,
                                snapshot.inventory().vocabulary().catalog().slices()),
                        tooLarge.isPresent() || overQuota.isPresent()
                                ? Optional.<Denial>empty()
                                : StallCheck.spread(workload, rooms)
                                        .or(() -> StallCheck.rollout(workload, rooms, snapshot.inventory())))
                .flatMap(Optional::stream)
                .toList();
    }

    /** For an update that leaves the counts and the requests as they were, such as a new image. */
    public static List<Denial> ofRollout(Workload workload, Snapshot snapshot) {
        return workload.surges()
                ? StallCheck.rollout(workload, Room.of(workload, false, snapshot), snapshot.inventory()).stream()
                        .toList()
                : List.of();
    }

    /** For a pod on its own, which the API server holds to its quota, and which may be one of several. */
    public static List<Denial> ofPod(Workload pod, Inventory inventory) {
        return Stream.concat(
                        QueueCheck.of(pod, inventory).stream(),
                        TpuCheck.chips(
                                pod.sets().get(0).pod(),
                                inventory.vocabulary().catalog().slices())
                                .stream())
                .toList();
    }

    /** A gang that is enforced and cannot fit, even if someone gives its pods every toleration. */
    public static Optional<Denial> certain(Workload workload, Snapshot snapshot) {
        return workload.enforced() ? CapacityCheck.of(workload, Room.of(workload, true, snapshot)) : Optional.empty();
    }
}
