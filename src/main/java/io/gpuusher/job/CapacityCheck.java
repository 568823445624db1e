package io.gpuusher.job;

import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Workload;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code JOB_TOO_LARGE}: the pods that must run together are more than their pools can ever hold. */
final class CapacityCheck {
    private CapacityCheck() {}

    static Optional<Finding> of(Workload workload, Map<Workload.PodSet, PodCapacity> capacities) {
        if (workload.elsewhere()) {
            return Optional.empty();
        }
        return workload.stages().stream()
                .flatMap(stage -> stage.stream()
                        .flatMap(set -> Stream.ofNullable(capacities.get(set))
                                .filter(PodCapacity::isCounted)
                                .flatMap(capacity -> alone(workload, set, capacity)
                                        .or(() -> together(workload, stage, capacity.byAcceleratorsAlone(), capacities))
                                        .stream())))
                .findFirst();
    }

    private static Optional<Finding> alone(Workload workload, Workload.PodSet set, PodCapacity capacity) {
        long needed = set.minCount() - workload.spare();
        return needed > 1 && needed > capacity.pods()
                ? Optional.of(
                        finding(workload, needed + " pods of " + capacity.accelerators() + " at once", capacity, ""))
                : Optional.empty();
    }

    /** Counts in places for one set's pods. A pod of another set that must go to the same nodes takes as many places as its accelerators fill. */
    private static Optional<Finding> together(
            Workload workload,
            List<Workload.PodSet> stage,
            PodCapacity capacity,
            Map<Workload.PodSet, PodCapacity> capacities) {
        long places = 0;
        long pods = 0;
        long largest = 0;
        for (Workload.PodSet set : stage) {
            PodCapacity other = capacities.get(set);
            long each = other == null || !other.candidates().isWithin(capacity.candidates())
                    ? 0
                    : capacity.amounts().entrySet().stream()
                            .mapToLong(amount -> other.amounts().getOrDefault(amount.getKey(), 0L) / amount.getValue())
                            .min()
                            .orElse(0);
            places = Quantity.add(places, Quantity.times(set.minCount(), each));
            pods += each > 0 ? set.minCount() : 0;
            largest = Math.max(largest, each);
        }
        places -= Quantity.times(workload.spare(), largest);
        pods -= workload.spare();
        if (stage.size() < 2 || places <= capacity.pods()) {
            return Optional.empty();
        }
        String needed = places == pods
                ? pods + " pods of " + capacity.accelerators() + " at once"
                : pods + " pods at once, as large together as " + places + " pods of " + capacity.accelerators();
        return Optional.of(finding(workload, needed, capacity, " in all"));
    }

    private static Finding finding(Workload workload, String needed, PodCapacity capacity, String inAll) {
        List<String> pools = capacity.byPool().entrySet().stream()
                .map(pool -> pool.getValue() + " in " + Wording.pools(List.of(pool.getKey())))
                .toList();
        return Finding.of(
                Code.JOB_TOO_LARGE,
                "This " + Text.name(workload.kind()) + " needs " + needed + ", and at most " + capacity.pods()
                        + " fit, even with every node empty (" + Text.list(pools, 3) + ").",
                "Run fewer pods" + inAll + ", or ask an administrator for more nodes.");
    }
}
