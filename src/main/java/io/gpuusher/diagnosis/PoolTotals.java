package io.gpuusher.diagnosis;

import io.gpuusher.admission.Admission;
import io.gpuusher.admission.Caller;
import io.gpuusher.admission.json.Review;
import io.gpuusher.input.Times;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.usage.CardCount;
import io.gpuusher.usage.NodeUsage;
import io.gpuusher.usage.Usage;
import java.time.Duration;
import java.time.Instant;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/**
 * Each pool's accelerators, and how many pods wait for it. The monitor publishes this for those who may not list pods.
 *
 * @param updated as Kubernetes writes a time
 */
public record PoolTotals(int version, String updated, SortedMap<String, Total> pools) {
    public static final int VERSION = 1;
    public static final String CONFIG_MAP = "gpu-usher-availability";
    public static final String KEY = "availability.json";
    /** How often the monitor writes it again when nothing changes. */
    public static final Duration REFRESH = Duration.ofMinutes(1);

    /**
     * One pool's accelerators.
     *
     * @param waiting the pods without a node that this pool could take
     */
    public record Total(CardCount gpus, long waiting) {}

    public static PoolTotals of(Snapshot snapshot, Usage usage, String updated) {
        CandidateIndex index = snapshot.inventory().index();
        SortedMap<String, Total> pools = new TreeMap<>();
        BinaryOperator<Total> sum =
                (first, second) -> new Total(first.gpus.plus(second.gpus), first.waiting + second.waiting);
        for (NodeUsage node : usage.nodes().values()) {
            if (!node.units(index.vocabulary()).isEmpty()) {
                pools.merge(
                        node.node().pool(index.vocabulary()),
                        new Total(CardCount.of(node, usage.knowsPods(), index.vocabulary()), 0),
                        sum);
            }
        }
        usage.everyPod()
                .filter(pod -> pod.isWaiting() && pod.node().isEmpty())
                .flatMap(
                        pod -> Admission.judge(Review.creating(pod.object(), pod.namespace()), snapshot, Caller.EXPLAIN)
                                .pods()
                                .stream())
                .flatMap(pod -> index.pools(pod.standing().remaining()).stream())
                .forEach(pool -> pools.merge(pool, new Total(CardCount.NONE, 1), sum));
        return new PoolTotals(VERSION, updated, pools);
    }

    public boolean isStale(Instant now) {
        return Times.parse(updated)
                .filter(time -> time.plus(REFRESH.multipliedBy(3)).isAfter(now))
                .isEmpty();
    }
}
