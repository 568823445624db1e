package io.gpuusher.cluster.quota;

import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Field;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.quota.ClusterQueue;
import io.gpuusher.inventory.quota.LocalQueue;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Requirement;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Kueue's objects, in v1beta1 and v1beta2. */
public final class Kueue {
    private static final String GROUP = "kueue.x-k8s.io";

    /** One resource of one flavor. A limit that is not set is {@link Quantity#AMPLE}. */
    record Share(long nominal, long borrowingLimit, long lendingLimit) {}

    /** The flavors are in order, each with its shares by resource. */
    record QuotaGroup(List<String> covered, Map<String, Map<String, Share>> flavors) {}

    /** A ClusterQueue or a Cohort. The parent is the cohort that it is in, and {@code inactive} its own word on why it admits nothing; either may be empty. */
    public record Member(
            String name,
            String parent,
            Optional<List<Requirement>> namespaces,
            List<QuotaGroup> groups,
            String inactive) {}

    public static final WatchedKind<LocalQueue> LOCAL_QUEUES = WatchedKind.of(
                    GROUP,
                    "LocalQueue",
                    "localqueues",
                    "spec(clusterQueue stopPolicy)",
                    queue -> Optional.of(
                            new LocalQueue(queue.get("spec", "clusterQueue").text(), isStopped(queue))))
            .madeByTenants();
    public static final WatchedKind<Member> CLUSTER_QUEUES = WatchedKind.of(
            GROUP,
            "ClusterQueue",
            "clusterqueues",
            "spec(cohort cohortName namespaceSelector resourceGroups stopPolicy) status(conditions(type status reason))",
            Kueue::member);
    public static final WatchedKind<Member> COHORTS =
            WatchedKind.of(GROUP, "Cohort", "cohorts", "spec(parent parentName resourceGroups)", Kueue::member);
    public static final WatchedKind<ClusterQueue.Flavor> FLAVORS =
            WatchedKind.of(GROUP, "ResourceFlavor", "resourceflavors", "spec", Kueue::flavor);
    public static final List<WatchedKind<?>> KINDS = List.of(LOCAL_QUEUES, CLUSTER_QUEUES, COHORTS, FLAVORS);

    private Kueue() {}

    private static Optional<ClusterQueue.Flavor> flavor(Field flavor) {
        Field spec = flavor.get("spec");
        return Optional.of(new ClusterQueue.Flavor(
                WatchedKind.nameOf(flavor),
                spec.get("nodeLabels").textMap(),
                ApiTypes.taints(spec.get("nodeTaints")),
                spec.get("tolerations").map(ApiTypes::toleration),
                spec.get("topologyName").isPresent()));
    }

    private static Optional<Member> member(Field member) {
        Field spec = member.get("spec");
        return Optional.of(new Member(
                WatchedKind.nameOf(member),
                spec.get("cohortName")
                        .or(spec.get("cohort"))
                        .or(spec.get("parentName"))
                        .or(spec.get("parent"))
                        .text(),
                Optional.of(spec.get("namespaceSelector"))
                        .filter(Field::isPresent)
                        .map(ApiTypes::selector),
                spec.get("resourceGroups").map(Kueue::group),
                inactive(member)));
    }

    private static String inactive(Field queue) {
        Field active = ApiTypes.condition(queue, "Active");
        if (isStopped(queue)) {
            return "an administrator has stopped it";
        }
        return active.get("status").text().equals("False")
                ? "Kueue gives the reason " + Text.name(active.get("reason").text("Unknown"))
                : "";
    }

    private static boolean isStopped(Field queue) {
        return queue.get("spec", "stopPolicy").text().startsWith("Hold");
    }

    private static QuotaGroup group(Field group) {
        Map<String, Map<String, Share>> flavors = new LinkedHashMap<>();
        for (Field flavor : group.get("flavors").items()) {
            Map<String, Share> shares =
                    flavors.computeIfAbsent(flavor.get("name").text(), unused -> new HashMap<>());
            flavor.get("resources")
                    .items()
                    .forEach(each -> shares.put(
                            each.get("name").text(),
                            new Share(
                                    amount(each.get("nominalQuota")),
                                    amount(each.get("borrowingLimit")),
                                    amount(each.get("lendingLimit")))));
        }
        return new QuotaGroup(group.get("coveredResources").texts(), flavors);
    }

    private static long amount(Field quantity) {
        return Math.max(0, Quantity.parse(quantity.text()).orElse(Quantity.AMPLE));
    }

    public static Map<String, ClusterQueue> clusterQueues(
            List<Member> queues, Map<String, Member> cohorts, Map<String, ClusterQueue.Flavor> flavors) {
        Ceilings ceilings = new Ceilings(queues, cohorts);
        return queues.stream()
                .collect(Collectors.toMap(
                        Member::name,
                        queue -> new ClusterQueue(
                                queue.name,
                                queue.namespaces,
                                queue.groups.stream()
                                        .map(group -> new ClusterQueue.ResourceGroup(
                                                group.covered, offers(queue, group, flavors, ceilings)))
                                        .toList(),
                                queue.groups.stream()
                                        .flatMap(group -> group.flavors.keySet().stream())
                                        .filter(name -> !flavors.containsKey(name))
                                        .findFirst()
                                        .map(missing -> "ResourceFlavor " + Text.name(missing) + " does not exist")
                                        .orElse(queue.inactive)),
                        (first, second) -> first));
    }

    private static List<ClusterQueue.Offer> offers(
            Member queue, QuotaGroup group, Map<String, ClusterQueue.Flavor> flavors, Ceilings ceilings) {
        return group.flavors.keySet().stream()
                .flatMap(name -> Stream.ofNullable(flavors.get(name)))
                .map(flavor -> new ClusterQueue.Offer(
                        flavor,
                        group.covered.stream()
                                .distinct()
                                .collect(Collectors.toMap(
                                        resource -> resource,
                                        resource -> ceilings.of(queue, flavor.name(), resource)))))
                .toList();
    }

    public static SortedMap<String, LocalQueue> localQueues(Map<String, LocalQueue> byKey) {
        return byKey.entrySet().stream()
                .collect(Collectors.toMap(
                        queue -> WatchedKind.namespaced(queue.getKey()),
                        Map.Entry::getValue,
                        (first, second) -> first,
                        TreeMap::new));
    }
}
