package io.gpuusher.job;

import io.gpuusher.decision.context.DecisionContext;
import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.quota.Allowances;
import io.gpuusher.inventory.quota.ClusterQueue;
import io.gpuusher.inventory.quota.LocalQueue;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Syntax;
import io.gpuusher.model.Workload;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code QUEUE_CANNOT_ADMIT}: Kueue, as it is configured, will hold the workload for ever. */
final class QueueCheck {
    private static final String NAME_LABEL = "kubernetes.io/metadata.name";

    private final Workload workload;
    private final ClusterQueue queue;
    private final String named;
    private final DecisionContext context;

    private QueueCheck(Workload workload, ClusterQueue queue, DecisionContext context) {
        this.context = context;
        this.workload = workload;
        this.queue = queue;
        named = "ClusterQueue " + Text.name(queue.name());
    }

    /** Takes the workload with its pods as Kueue will see them. */
    static Optional<Finding> of(Workload workload, DecisionContext context) {
        return workload.queue()
                .filter(unused -> context.inventory().allowances().hasKueue())
                .flatMap(local -> in(local, workload, context));
    }

    private static Optional<Finding> in(Workload.Queue local, Workload workload, DecisionContext context) {
        Inventory inventory = context.inventory();
        Allowances allowances = inventory.allowances();
        String namespace = workload.namespace();
        LocalQueue target = allowances.localQueues().get(namespace + "/" + local.name());
        if (target == null) {
            List<String> others = allowances.localQueuesIn(namespace);
            return !local.named()
                            || inventory
                                    .whyLeftOut("LocalQueue/" + namespace + "/" + local.name())
                                    .isPresent()
                    ? Optional.empty()
                    : finding(
                            "Namespace " + Text.name(namespace) + " has no LocalQueue " + Text.name(local.name())
                                    + " (from label kueue.x-k8s.io/queue-name).",
                            others.isEmpty()
                                    ? "Ask an administrator for one."
                                    : "Use one of: " + Text.names(others, Wording.LISTED) + ".");
        }
        if (target.stopped()) {
            return finding(
                    "An administrator has stopped LocalQueue " + Text.name(local.name()) + ".",
                    "Use another queue, or wait until it is started again.");
        }
        ClusterQueue queue = allowances.clusterQueues().get(target.clusterQueue());
        if (queue == null) {
            return finding(
                    "LocalQueue " + Text.name(local.name()) + " leads to ClusterQueue "
                            + Text.name(target.clusterQueue()) + ", which does not exist.",
                    "Use another queue, or ask an administrator.");
        }
        QueueCheck check = new QueueCheck(workload, queue, context);
        return check.closed(inventory)
                .or(check::uncovered)
                .or(() -> queue.groups().stream()
                        .flatMap(group -> check.unserved(group).stream())
                        .findFirst());
    }

    private Optional<Finding> closed(Inventory inventory) {
        if (!queue.inactive().isEmpty()) {
            return finding(
                    named + " is inactive: " + queue.inactive() + ".", "Use another queue, or ask an administrator.");
        }
        String namespace = workload.namespace();
        Map<String, String> labels =
                new HashMap<>(inventory.namespace(namespace).labels());
        labels.put(NAME_LABEL, namespace);
        // Of a namespace that we have not seen, we know only the name.

        boolean selected = queue.namespaces()
                .filter(all -> all.stream()
                        .allMatch(each -> each.isMetBy(labels)
                                || (!inventory.namespaces().containsKey(namespace)
                                        && !each.key().equals(NAME_LABEL))))
                .isPresent();
        return selected
                ? Optional.empty()
                : finding(
                        named + " does not select namespace " + Text.name(namespace)
                                + (queue.namespaces().isEmpty() ? ", since it has no namespaceSelector." : "."),
                        "Use another queue, or ask an administrator.");
    }

    private Optional<Finding> uncovered() {
        Set<String> covered = queue.groups().stream()
                .flatMap(group -> group.covered().stream())
                .collect(Collectors.toCollection(TreeSet::new));
        List<String> missing = queued().flatMap(set -> requests(set.pod()).keySet().stream())
                .distinct()
                .filter(name -> !covered.contains(name))
                .toList();
        return missing.isEmpty()
                ? Optional.empty()
                : finding(
                        named + " has no quota for " + Text.names(missing, 3) + ", only for "
                                + Text.names(covered, Wording.LISTED) + ".",
                        "Ask an administrator to add it to coveredResources or, if Kueue ignores it, to gpu-usher's kueue.excludeResourcePrefixes.");
    }

    /** A pod set takes all of a group's resources from one flavor, and sets on the same flavors add up. */
    private Optional<Finding> unserved(ClusterQueue.ResourceGroup group) {
        Map<String, Long> total = new TreeMap<>();
        Set<ClusterQueue.Offer> usable = new LinkedHashSet<>();
        for (Workload.PodSet set : queued().toList()) {
            Map<String, Long> needed = new TreeMap<>(requests(set.pod()));
            needed.put("pods", Quantity.ONE);
            needed.keySet().retainAll(group.covered());
            needed.replaceAll((name, amount) -> Quantity.times(amount, set.queued()));
            if (needed.isEmpty()) {
                continue;
            }
            List<ClusterQueue.Offer> offers = group.offers().stream()
                    .filter(offer -> offer.flavor().suits(set.pod()))
                    .toList();
            if (set.pod().hasAny(Pod.TOPOLOGY_ANNOTATIONS)
                    && group.offers().stream().noneMatch(offer -> offer.flavor().topologyAware())
                    && needed.keySet().stream().anyMatch(Syntax::isExtendedResource)) {
                return finding(
                        set.pod().path() + " asks for a topology, and no flavor of " + named + " has a topologyName.",
                        "Remove the annotation, or use another queue.");
            }
            if (offers.isEmpty()) {
                return finding(
                        "No flavor of " + named + " suits the node selector, affinity and tolerations of "
                                + set.pod().path() + ".",
                        "Select one of its flavors, and tolerate its taints in the template: "
                                + Text.list(
                                        group.offers().stream()
                                                .map(offer -> offer.flavor().describe())
                                                .toList(),
                                        3) + ".");
            }
            if (offers.stream()
                    .allMatch(offer -> above(needed, offer.ceilings()).isPresent())) {
                ClusterQueue.Offer best = Collections.max(
                        offers,
                        Comparator.comparing(offer -> offer.ceilings()
                                .getOrDefault(
                                        above(needed, offers.get(0).ceilings()).orElseThrow(), 0L)));
                return tooMuch(needed, best.ceilings(), List.of(best));
            }
            needed.forEach((name, amount) -> total.merge(name, amount, Quantity::add));
            usable.addAll(offers);
        }
        return tooMuch(
                total,
                usable.stream()
                        .flatMap(offer -> offer.ceilings().entrySet().stream())
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Quantity::add)),
                usable);
    }

    private static Optional<String> above(Map<String, Long> needed, Map<String, Long> ceilings) {
        return needed.keySet().stream()
                .filter(name -> needed.getOrDefault(name, 0L) > ceilings.getOrDefault(name, 0L))
                .max(Comparator.comparing(Syntax::isExtendedResource));
    }

    private Optional<Finding> tooMuch(
            Map<String, Long> needed, Map<String, Long> ceilings, Collection<ClusterQueue.Offer> offers) {
        return above(needed, ceilings)
                .flatMap(name -> finding(
                        "This " + Text.name(workload.kind()) + " needs "
                                + Quantity.format(name, needed.getOrDefault(name, 0L)) + " " + Text.name(name)
                                + " at once, and " + named + " can have at most "
                                + Quantity.format(name, ceilings.getOrDefault(name, 0L)) + " in flavor "
                                + Text.names(
                                        offers.stream()
                                                .map(offer -> offer.flavor().name())
                                                .toList(),
                                        3) + ", with all that it may borrow.",
                        "Ask for less, or use another queue."));
    }

    private Stream<Workload.PodSet> queued() {
        return workload.sets().stream().filter(set -> set.queued() > 0);
    }

    /** What Kueue counts of one pod: with its RuntimeClass's overhead, and without what it is set to ignore. */
    private Map<String, Long> requests(Pod pod) {
        Map<String, Long> requests = new TreeMap<>(ResourceDemand.totals(pod, context.inventory()));
        requests.keySet()
                .removeIf(name -> context.config().kueueIgnores().stream().anyMatch(name::startsWith));
        return requests;
    }

    private static Optional<Finding> finding(String fault, String remedy) {
        return Optional.of(Finding.of(Code.QUEUE_CANNOT_ADMIT, fault, remedy));
    }
}
