package io.gpuusher.model;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Pods that are made together.
 *
 * @param spare how many of the pods that its sets need it can do without, whichever they are
 * @param enforced whether its scheduler starts none of them until all can start
 * @param elsewhere whether its pods are made in another cluster
 * @param surges whether a rolling update starts a new pod before it may stop any old one
 * @param queue absent if Kueue does not hold it
 * @param schedulerQueue its queue at Volcano or KAI, as {@code scheduler/name}; empty if it has none
 */
public record Workload(
        String kind,
        String namespace,
        List<PodSet> sets,
        long spare,
        boolean enforced,
        boolean elsewhere,
        boolean surges,
        Optional<Queue> queue,
        String schedulerQueue) {
    /**
     * Like pods.
     *
     * @param minCount how many must run at once
     * @param queued how many Kueue must admit at once
     * @param alone whether they run at another time than the other sets
     */
    public record PodSet(
            Pod pod,
            long count,
            long minCount,
            long queued,
            boolean alone,
            String priorityClass,
            List<ApartRule> spreads) {}

    /**
     * A hard rule that keeps a set's pods apart from each other.
     *
     * @param maxSkew 0 for anti-affinity, which allows one pod in each domain
     * @param byAffinity whether only the nodes that the pod selects make domains
     * @param byTaints whether only those that it tolerates do
     * @param acrossRevisions whether the pods of an old template count too
     */
    public record ApartRule(
            String path,
            String key,
            long maxSkew,
            long minDomains,
            boolean byAffinity,
            boolean byTaints,
            boolean acrossRevisions) {
        public boolean isAntiAffinity() {
            return maxSkew == 0;
        }
    }

    /** A LocalQueue. One that the workload does not name holds it only if it exists. */
    public record Queue(String name, boolean named, QueuedUnit held) {}

    /** What Kueue holds of it: the object itself, each Job that it makes, or each of its pods. */
    public enum QueuedUnit {
        OBJECT,
        JOBS,
        PODS
    }

    /** The sets that run at the same time. */
    public List<List<PodSet>> stages() {
        return Stream.concat(
                        Stream.of(sets.stream().filter(set -> !set.alone).toList()),
                        sets.stream().filter(PodSet::alone).map(List::of))
                .filter(stage -> !stage.isEmpty())
                .toList();
    }

    public long count() {
        return sets.stream().mapToLong(PodSet::count).sum();
    }

    /** The fewest pods that it can do with. */
    public long minCount() {
        return sets.stream().mapToLong(PodSet::minCount).sum() - spare;
    }

    /** The same with other pods, such as those that admission makes of its templates. */
    public Workload withPods(UnaryOperator<Pod> change) {
        return new Workload(
                kind,
                namespace,
                sets.stream()
                        .map(set -> new PodSet(
                                change.apply(set.pod),
                                set.count,
                                set.minCount,
                                set.queued,
                                set.alone,
                                set.priorityClass,
                                set.spreads))
                        .toList(),
                spare,
                enforced,
                elsewhere,
                surges,
                queue,
                schedulerQueue);
    }
}
