package io.gpuusher.usage;

import static java.util.Comparator.comparing;

import com.google.common.collect.Sets;
import io.gpuusher.inventory.ScaleUp;
import io.gpuusher.model.Term;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What each node can allocate now, who holds it, and whether each pool can grow. It goes with one inventory.
 *
 * @param nodes by name
 * @param pods by namespace
 * @param events the recent ones, oldest first, by {@code namespace/kind/name} of what they are about
 * @param scaleUps by pool: the inventory's, with what Events and NodeClaims add
 * @param provisioned the capacity of each NodePool's nodes, which counts against its limits
 * @param reserved by ClusterQueue, {@code flavor/resource}
 * @param objects the volume claims and priority classes that exist, as {@code Kind/key}
 * @param allocatedOn the nodes that can use each allocated device claim, by {@code namespace/name}
 * @param unknown the kinds that could not be read
 */
public record Usage(
        Map<String, NodeUsage> nodes,
        Map<String, List<LivePod>> pods,
        Map<String, List<ClusterEvent>> events,
        Map<String, List<ScaleUp>> scaleUps,
        Map<String, Map<String, Long>> provisioned,
        List<QueueEntry> queued,
        Map<String, Map<String, Long>> reserved,
        List<QuotaRoom> quotas,
        Set<String> objects,
        Map<String, List<Term>> allocatedOn,
        Set<String> unknown) {
    /** In place of a kind: a volume claim that is bound, or that a storage class will serve. */
    public static final String USABLE_CLAIM = "UsableClaim";

    public boolean knowsPods() {
        return !unknown.contains("Pod");
    }

    public List<LivePod> podsIn(String namespace) {
        return pods.getOrDefault(namespace, List.of());
    }

    public Stream<LivePod> everyPod() {
        return pods.values().stream().flatMap(List::stream);
    }

    /** Oldest first. */
    public List<ClusterEvent> eventsAbout(String namespace, ObjectRef object) {
        return events.getOrDefault(namespace + "/" + object.kind() + "/" + object.name(), List.of()).stream()
                .filter(event -> event.about().isSameAs(object))
                .toList();
    }

    public Stream<ClusterEvent> eventsIn(String namespace) {
        return events.values().stream()
                .flatMap(List::stream)
                .filter(event -> event.namespace().equals(namespace))
                .sorted(comparing(ClusterEvent::time));
    }

    /** Whether an object is known not to exist. */
    public boolean lacks(String kind, String key) {
        return !unknown.contains(kind) && !objects.contains(kind + "/" + key);
    }

    /** The same, for files that make no claim to list the pods. */
    public Usage withPodsUnknown() {
        return new Usage(
                nodes,
                pods,
                events,
                scaleUps,
                provisioned,
                queued,
                reserved,
                quotas,
                objects,
                allocatedOn,
                Sets.union(unknown, Set.of("Pod")));
    }
}
