package io.gpuusher.cluster.usage;

import static java.util.stream.Collectors.joining;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Field;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.ScaleUp;
import io.gpuusher.inventory.device.ClaimReader;
import io.gpuusher.kube.OurObjects;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Term;
import io.gpuusher.usage.ClusterEvent;
import io.gpuusher.usage.ObjectRef;
import io.gpuusher.usage.QueueEntry;
import io.gpuusher.usage.QuotaRoom;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What is read beside the pods, to say why one waits. */
public final class UsageKinds {
    /**
     * The devices that a claim holds.
     *
     * @param nodes those that can use it; no terms means all
     */
    public record Allocation(List<String> devices, List<Term> nodes) {}

    private static final String KUEUE = "kueue.x-k8s.io";

    public static final WatchedKind<Allocation> ALLOCATIONS = WatchedKind.of(
            ClaimReader.GROUP,
            "ResourceClaim",
            "resourceclaims",
            "status(allocation(nodeSelector devices(results(driver pool device adminAccess))))",
            UsageKinds::allocation);

    public static final WatchedKind<String> PRIORITY_CLASSES = WatchedKind.of(
            "scheduling.k8s.io",
            "PriorityClass",
            "priorityclasses",
            "",
            object -> Optional.of(WatchedKind.nameOf(object)));

    public static final WatchedKind<Map<String, Long>> PROVISIONED = WatchedKind.of(
            "karpenter.sh",
            "NodePool",
            "nodepools",
            "status(resources)",
            pool -> Optional.of(ApiTypes.amounts(pool.get("status", "resources"))));

    public static final WatchedKind<ScaleUp> NODE_CLAIMS = WatchedKind.of(
            "karpenter.sh",
            "NodeClaim",
            "nodeclaims",
            "metadata(deletionTimestamp labels(" + Vocabulary.NODE_POOL + ")) status(conditions)",
            UsageKinds::nodeClaim);

    public static final WatchedKind<QueueEntry> WORKLOADS = WatchedKind.of(
            KUEUE,
            "Workload",
            "workloads",
            "metadata(ownerReferences) spec(queueName active) status(conditions admissionChecks(name state message))",
            UsageKinds::workload);

    public static final WatchedKind<Map<String, Long>> RESERVED =
            WatchedKind.of(KUEUE, "ClusterQueue", "clusterqueues", "status(flavorsReservation)", UsageKinds::reserved);

    public static final WatchedKind<QuotaRoom> QUOTAS = WatchedKind.of(
                    "", "ResourceQuota", "resourcequotas", "spec(scopes scopeSelector) status", UsageKinds::quotaRoom)
            .madeByTenants();

    /** A cluster has too many Events to read them all, so there is a query for each writer that bears on a pod's wait. */
    public static final List<WatchedKind<ClusterEvent>> EVENTS = List.of(
            events("source=cluster-autoscaler", event -> event.source().equals("cluster-autoscaler")),
            events("source=karpenter", event -> event.source().equals("karpenter")),
            events("source=gpu-usher", event -> event.source().equals(OurObjects.NAME)),
            events(
                    "source=kubelet,type=Warning,involvedObject.kind=Pod,reason!=Unhealthy,reason!=BackOff",
                    event -> event.source().equals("kubelet") && event.reason().startsWith("Failed")),
            events("reason=FailedCreate", event -> event.reason().equals("FailedCreate")));

    public static final List<WatchedKind<?>> ALL = Stream.<WatchedKind<?>>concat(
                    Stream.of(
                            Pods.PENDING,
                            Pods.RUNNING,
                            ALLOCATIONS,
                            PRIORITY_CLASSES,
                            PROVISIONED,
                            NODE_CLAIMS,
                            WORKLOADS,
                            RESERVED,
                            QUOTAS),
                    EVENTS.stream())
            .toList();

    private UsageKinds() {}

    private static WatchedKind<ClusterEvent> events(String selector, Predicate<ClusterEvent> wanted) {
        return WatchedKind.of(
                        "",
                        "Event",
                        "events",
                        ClusterEvent.FIELDS,
                        event -> Optional.of(ClusterEvent.read(event)).filter(wanted))
                .narrowed(query -> query.where(selector))
                .madeByTenants();
    }

    private static Optional<Allocation> allocation(Field claim) {
        return Optional.of(claim.get("status", "allocation"))
                .filter(Field::isPresent)
                .map(allocation -> new Allocation(
                        allocation.get("devices", "results").items().stream()
                                .filter(result -> !result.get("adminAccess").flag())
                                .map(result -> result.get("driver").text() + "/"
                                        + result.get("pool").text() + "/"
                                        + result.get("device").text())
                                .toList(),
                        ApiTypes.terms(allocation.get("nodeSelector"))));
    }

    /** A failed launch leaves {@code Launched} unknown, with the provider's reason. */
    private static Optional<ScaleUp> nodeClaim(Field claim) {
        String pool = claim.get("metadata", "labels", Vocabulary.NODE_POOL).text();
        Field launched = ApiTypes.condition(claim, "Launched");
        if (claim.get("metadata", "deletionTimestamp").isPresent()
                || ApiTypes.condition(claim, "Initialized").get("status").text().equals("True")) {
            return Optional.empty();
        }
        String reason = launched.get("reason").text("AwaitingReconciliation");
        return Optional.of(
                launched.get("status").text().equals("True") || reason.equals("AwaitingReconciliation")
                        ? ScaleUp.of(pool, ScaleUp.Standing.IN_PROGRESS)
                        : ScaleUp.failing(
                                pool,
                                "",
                                reason,
                                launched.get("lastTransitionTime").text()));
    }

    private static Optional<QueueEntry> workload(Field workload) {
        if (ApiTypes.condition(workload, "Finished").get("status").text().equals("True")) {
            return Optional.empty();
        }
        Stream<String> conditions = Stream.of(
                        Map.entry("Evicted", "True"),
                        Map.entry("QuotaReserved", "False"),
                        Map.entry("Admitted", "False"))
                .flatMap(wanted -> Stream.of(ApiTypes.condition(workload, wanted.getKey()))
                        .filter(condition -> condition.get("status").text().equals(wanted.getValue())))
                .map(condition ->
                        condition.get("message").text(condition.get("reason").text()));
        Stream<String> checks = workload.get("status", "admissionChecks").items().stream()
                .filter(check -> !check.get("state").text().equals("Ready"))
                .map(check -> ("check " + check.get("name").text() + " is "
                                + check.get("state").text() + " "
                                + check.get("message").text())
                        .strip());
        String reason = workload.get("spec", "active").text().equals("false")
                ? "it is deactivated"
                : Stream.concat(conditions, checks).distinct().limit(2).collect(joining("; "));
        return Optional.of(new QueueEntry(
                workload.get("metadata", "namespace").text("default"),
                workload.get("metadata", "ownerReferences").map(ObjectRef::read),
                workload.get("spec", "queueName").text(),
                ApiTypes.condition(workload, "Admitted").get("status").text().equals("True"),
                Text.line(reason, 500)));
    }

    /** Reservations, since usage leaves out the workloads that wait for a check. */
    private static Optional<Map<String, Long>> reserved(Field queue) {
        Map<String, Long> reserved = new HashMap<>();
        for (Field flavor : queue.get("status", "flavorsReservation").items()) {
            flavor.get("resources")
                    .items()
                    .forEach(resource -> reserved.put(
                            flavor.get("name").text() + "/"
                                    + resource.get("name").text(),
                            Quantity.parse(resource.get("total").text("0")).orElse(0)));
        }
        return Optional.of(reserved).filter(unused -> queue.get("status").isPresent());
    }

    private static Optional<QuotaRoom> quotaRoom(Field quota) {
        Map<String, Long> left = new TreeMap<>(ApiTypes.amounts(quota.get("status", "hard")));
        ApiTypes.amounts(quota.get("status", "used"))
                .forEach((name, used) -> left.computeIfPresent(name, (unused, hard) -> Math.max(0, hard - used)));
        boolean scoped = !quota.get("spec", "scopes").items().isEmpty()
                || quota.get("spec", "scopeSelector").isPresent();
        return scoped
                ? Optional.empty()
                : Optional.of(new QuotaRoom(
                        quota.get("metadata", "namespace").text("default"), WatchedKind.nameOf(quota), left));
    }
}
