package io.gpuusher.cluster;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.gpuusher.cluster.dra.DeviceClaims;
import io.gpuusher.cluster.dra.DeviceClasses;
import io.gpuusher.cluster.node.Node;
import io.gpuusher.cluster.usage.FailureEvents;
import io.gpuusher.cluster.usage.Pods;
import io.gpuusher.cluster.usage.UsageKinds;
import io.gpuusher.input.Times;
import io.gpuusher.inventory.ScaleUp;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Term;
import io.gpuusher.usage.ClusterEvent;
import io.gpuusher.usage.LivePod;
import io.gpuusher.usage.NodeUsage;
import io.gpuusher.usage.Usage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Works out what is in use, beside one build of the inventory. */
record UsageBuilder(Cluster cluster, InventoryBuilder.Build build, List<String> autoscalerNamespaces) {
    /** The longest back-off, after the time that a node may take to come. */
    private static final Duration EVENTS_COUNT_FOR = Duration.ofMinutes(45);

    /** Karpenter tries a sold-out machine again after three minutes, and says so again if it still fails. */
    private static final Duration STOCK_OUTS_COUNT_FOR = Duration.ofMinutes(10);

    Usage build(Optional<Instant> now) {
        Map<String, LivePod> started = cluster.facts(Pods.RUNNING);
        // A pod that has just started may be in both stores.
        List<LivePod> pods = Stream.concat(
                        cluster.sorted(Pods.RUNNING).stream(),
                        cluster.sorted(Pods.PENDING).stream()
                                .filter(pod -> !started.containsKey(pod.namespace() + "/" + pod.name())))
                .toList();
        List<ClusterEvent> events = recentEvents(now);
        Map<String, List<Term>> allocatedOn = new HashMap<>();
        cluster.facts(UsageKinds.ALLOCATIONS)
                .forEach((key, allocation) -> allocatedOn.put(WatchedKind.namespaced(key), allocation.nodes()));
        return new Usage(
                nodes(pods),
                pods.stream().collect(groupingBy(LivePod::namespace, TreeMap::new, toList())),
                events.stream()
                        .collect(groupingBy(event -> event.namespace() + "/"
                                + event.about().kind() + "/" + event.about().name())),
                scaleUps(events),
                cluster.facts(UsageKinds.PROVISIONED),
                cluster.sorted(UsageKinds.WORKLOADS),
                cluster.facts(UsageKinds.RESERVED),
                cluster.sorted(UsageKinds.QUOTAS),
                objects(),
                allocatedOn,
                unknown());
    }

    private Map<String, NodeUsage> nodes(List<LivePod> pods) {
        Map<String, List<LivePod>> byNode = pods.stream().collect(groupingBy(LivePod::node));
        Map<String, String> deviceHolders = new HashMap<>();
        cluster.facts(UsageKinds.ALLOCATIONS)
                .forEach((key, allocation) -> allocation
                        .devices()
                        .forEach(device ->
                                deviceHolders.put(device, TenantAllowance.namespace(WatchedKind.namespaced(key)))));
        Map<String, Node> stored = cluster.facts(Node.KIND);
        Map<String, NodeUsage> nodes = new HashMap<>();
        for (Candidate candidate : build.inventory().index().candidates()) {
            if (candidate.isNode()) {
                Optional<Node> node = Optional.ofNullable(stored.get(candidate.name()));
                Map<String, Long> advertised =
                        new HashMap<>(node.map(Node::amounts).orElse(Map.of()));
                advertised.putAll(node.map(Node::healthy).orElse(Map.of()));
                nodes.put(
                        candidate.name(),
                        new NodeUsage(
                                candidate,
                                advertised,
                                byNode.getOrDefault(candidate.name(), List.of()),
                                build.devices().devicesOf(candidate.name()),
                                deviceHolders));
            }
        }
        return nodes;
    }

    private List<ClusterEvent> recentEvents(Optional<Instant> now) {
        List<ClusterEvent> all = UsageKinds.EVENTS.stream()
                .flatMap(kind -> cluster.sorted(kind).stream())
                .distinct()
                .sorted(comparing(ClusterEvent::time))
                .toList();
        Instant end = now.or(() -> all.isEmpty() ? Optional.empty() : timeOf(all.get(all.size() - 1)))
                .orElse(Instant.EPOCH);
        return all.stream()
                .filter(event -> timeOf(event)
                        .orElse(end)
                        .plus(
                                event.reason().equals("InsufficientCapacityError")
                                        ? STOCK_OUTS_COUNT_FOR
                                        : EVENTS_COUNT_FOR)
                        .isAfter(end))
                .toList();
    }

    private static Optional<Instant> timeOf(ClusterEvent event) {
        return Times.parse(event.time());
    }

    /** A failure that an Event or a claim shows takes the place of what the pool's status says of that zone. A claim that is under way stands beside it. */
    private Map<String, List<ScaleUp>> scaleUps(List<ClusterEvent> events) {
        List<ScaleUp> all = build.inventory().scaleUps().byPool().values().stream()
                .flatMap(List::stream)
                .collect(toCollection(ArrayList::new));
        List<ScaleUp> more = Stream.concat(
                        FailureEvents.in(
                                events.stream().filter(this::maySpeakOfPools).toList(),
                                build.byGroup(),
                                build.inventory().vocabulary().catalog())
                                .stream(),
                        cluster.sorted(UsageKinds.NODE_CLAIMS).stream())
                .distinct()
                .toList();
        all.removeIf(stated -> stated.state() != ScaleUp.Standing.FAILING
                && more.stream()
                        .anyMatch(each -> each.state() == ScaleUp.Standing.FAILING
                                && each.pool().equals(stated.pool())
                                && each.isIn(stated.zone())));
        all.addAll(more);
        return all.stream().collect(groupingBy(ScaleUp::pool, TreeMap::new, toList()));
    }

    /** Tenants can write Events in any controller's name, and what is said of a pool reaches everyone. */
    private boolean maySpeakOfPools(ClusterEvent event) {
        return event.clusterWide() || autoscalerNamespaces.contains(event.namespace());
    }

    private Set<String> objects() {
        Set<String> objects = new HashSet<>();
        cluster.facts(Volumes.CLAIMS).forEach((key, claim) -> {
            objects.add("PersistentVolumeClaim/" + WatchedKind.namespaced(key));
            if (!claim.volume().isEmpty() || cluster.facts(Volumes.CLASSES).containsKey(claim.storageClass())) {
                objects.add(Usage.USABLE_CLAIM + "/" + WatchedKind.namespaced(key));
            }
        });
        cluster.sorted(UsageKinds.PRIORITY_CLASSES).forEach(name -> objects.add("PriorityClass/" + name));
        return objects;
    }

    private Set<String> unknown() {
        return Stream.concat(
                        UsageKinds.ALL.stream(), Stream.of(Volumes.CLAIMS, DeviceClaims.TEMPLATES, DeviceClasses.KIND))
                .filter(kind -> cluster.store(kind).outage().isPresent())
                .map(WatchedKind::name)
                .collect(toSet());
    }
}
