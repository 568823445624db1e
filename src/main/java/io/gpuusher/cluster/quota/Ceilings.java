package io.gpuusher.cluster.quota;

import io.gpuusher.model.Quantity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The most that a queue can hold when all others are idle: its own quota, and what its cohorts lend and let it borrow. */
final class Ceilings {
    /** Only a cycle of cohorts is deeper, and then we claim to know no ceiling. */
    private static final int DEPTH = 16;

    private static final Kueue.Share NO_SHARE = new Kueue.Share(0, Quantity.AMPLE, Quantity.AMPLE);

    private record Slot(String flavor, String resource) {}

    private final Map<String, Kueue.Member> cohorts;
    private final Map<String, List<Kueue.Member>> queuesByCohort;
    private final Map<String, List<Kueue.Member>> cohortsByParent;
    private final Map<List<Object>, Long> totals = new HashMap<>();

    Ceilings(List<Kueue.Member> queues, Map<String, Kueue.Member> cohorts) {
        this.cohorts = cohorts;
        queuesByCohort = queues.stream().collect(Collectors.groupingBy(Kueue.Member::parent));
        cohortsByParent = cohorts.values().stream().collect(Collectors.groupingBy(Kueue.Member::parent));
    }

    long of(Kueue.Member queue, String flavor, String resource) {
        Slot slot = new Slot(flavor, resource);
        return ceiling(queue, share(queue, slot).nominal(), slot, 0);
    }

    private long ceiling(Kueue.Member member, long total, Slot slot, int depth) {
        if (member.parent().isEmpty()) {
            return total;
        }
        if (depth > DEPTH) {
            return Quantity.AMPLE;
        }
        // A cohort need not have an object.
        Kueue.Member parent = cohorts.getOrDefault(
                member.parent(), new Kueue.Member(member.parent(), "", Optional.empty(), List.of(), ""));
        long kept = total - lent(member, total, slot);
        return Math.min(
                Quantity.add(kept, ceiling(parent, total(parent, slot, 0), slot, depth + 1)),
                Quantity.add(total, share(member, slot).borrowingLimit()));
    }

    private long total(Kueue.Member cohort, Slot slot, int depth) {
        List<Object> key = List.of(cohort.name(), slot);
        if (!totals.containsKey(key) && depth <= DEPTH) {
            LongStream ofQueues = queuesByCohort.getOrDefault(cohort.name(), List.of()).stream()
                    .mapToLong(queue -> lent(queue, share(queue, slot).nominal(), slot));
            LongStream ofCohorts = cohortsByParent.getOrDefault(cohort.name(), List.of()).stream()
                    .mapToLong(child -> lent(child, total(child, slot, depth + 1), slot));
            totals.put(
                    key,
                    LongStream.concat(ofQueues, ofCohorts)
                            .reduce(share(cohort, slot).nominal(), Quantity::add));
        }
        return totals.getOrDefault(key, Quantity.AMPLE);
    }

    private static long lent(Kueue.Member member, long total, Slot slot) {
        return Math.min(total, share(member, slot).lendingLimit());
    }

    private static Kueue.Share share(Kueue.Member member, Slot slot) {
        return member.groups().stream()
                .flatMap(group -> Stream.ofNullable(
                        group.flavors().getOrDefault(slot.flavor, Map.of()).get(slot.resource)))
                .findFirst()
                .orElse(NO_SHARE);
    }
}
