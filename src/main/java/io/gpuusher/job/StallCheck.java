package io.gpuusher.job;

import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Taint;
import io.gpuusher.model.Term;
import io.gpuusher.model.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** {@code WILL_STALL}: the pods would fit, but their own rules leave some with no place, or leave none for a rolling update's extra pod. */
final class StallCheck {
    private static final String HOST = "kubernetes.io/hostname";

    /** The most pods that one rule allows, and why. */
    private record Bound(long pods, String reason, String remedy) {}

    private StallCheck() {}

    static Optional<Finding> spread(Workload workload, Map<Workload.PodSet, PodCapacity> capacities) {
        return workload.sets().stream()
                .flatMap(set -> bounds(workload, set, capacities, rule -> true)
                        .filter(bound -> bound.pods < set.minCount() - workload.spare())
                        .map(bound -> Finding.of(
                                Code.WILL_STALL,
                                "Only " + bound.pods + " of " + set.minCount() + " pods can be placed: " + bound.reason
                                        + ".",
                                bound.remedy)))
                .findFirst();
    }

    static Optional<Finding> rollout(
            Workload workload, Map<Workload.PodSet, PodCapacity> capacities, Inventory inventory) {
        if (!workload.surges() || workload.sets().size() != 1) {
            return Optional.empty();
        }
        Workload.PodSet set = workload.sets().get(0);
        PodCapacity capacity = capacities.get(set);
        if (capacity == null || QuotaCheck.overrun(workload, 0, inventory).isPresent()) {
            return Optional.empty();
        }
        Stream<Bound> full = Stream.of(capacity)
                .filter(PodCapacity::isCounted)
                .map(each -> new Bound(
                        each.pods(),
                        "there is room for only " + each.pods() + " ("
                                + Wording.pools(List.copyOf(each.byPool().keySet())) + ")",
                        ""));
        return Stream.concat(full, bounds(workload, set, capacities, Workload.ApartRule::acrossRevisions))
                .min(Comparator.comparingLong(Bound::pods))
                .filter(bound -> bound.pods == set.count())
                .map(Bound::reason)
                .or(() -> QuotaCheck.overrun(workload, 1, inventory)
                        .map(overrun -> "they need " + overrun.needs() + " where ResourceQuota " + overrun.allows()))
                .map(reason -> Finding.of(
                        Code.WILL_STALL,
                        "A rolling update must run " + (set.count() + 1) + " pods of " + capacity.accelerators()
                                + " at once, and " + reason + ".",
                        "Set spec.strategy.type to Recreate, or spec.strategy.rollingUpdate.maxUnavailable to 1."));
    }

    /** The pods of another set may match a spread constraint too and even it out, so that is judged only for a workload of one set. */
    private static Stream<Bound> bounds(
            Workload workload,
            Workload.PodSet set,
            Map<Workload.PodSet, PodCapacity> capacities,
            Predicate<Workload.ApartRule> counts) {
        PodCapacity whole = capacities.get(set);
        if (whole == null || !whole.isCounted() || workload.elsewhere()) {
            return Stream.empty();
        }
        List<Workload.ApartRule> rules = set.spreads().stream().filter(counts).toList();
        PodCapacity capacity = rules.stream()
                        .anyMatch(rule -> rule.isAntiAffinity() && rule.key().equals(HOST))
                ? whole.oneToANode()
                : whole;
        return rules.stream()
                .flatMap(rule -> (rule.isAntiAffinity()
                                ? apart(rule, capacity)
                                : workload.sets().size() == 1 ? even(rule, set, capacity) : Optional.<Bound>empty())
                        .stream());
    }

    private static Optional<Bound> apart(Workload.ApartRule rule, PodCapacity capacity) {
        Optional<Long> domains = rule.key().equals(HOST)
                ? Optional.of(capacity.pods())
                : capacity.byDomain(rule.key())
                        .filter(pods -> !pods.containsKey(Optional.<String>empty()))
                        .map(pods -> (long) pods.size());
        return domains.map(count -> new Bound(
                count,
                "podAntiAffinity allows one for each " + Text.name(rule.key()) + ", and the nodes that fit have "
                        + count,
                "Run fewer pods, or make that term preferred."));
    }

    /** No domain may get further ahead of the one that fills first than the skew, and a domain where the pod cannot run is full at 0. */
    private static Optional<Bound> even(Workload.ApartRule rule, Workload.PodSet set, PodCapacity capacity) {
        return capacity.byDomain(rule.key()).flatMap(byDomain -> {
            Map<String, Long> slots = new TreeMap<>();
            domains(rule, set, capacity).forEach(domain -> slots.put(domain, 0L));
            byDomain.forEach((domain, pods) -> domain.ifPresent(value -> slots.put(value, pods)));
            if (slots.isEmpty()) {
                return Optional.of(new Bound(
                        0,
                        "no node that fits has the label " + Text.name(rule.key())
                                + " of its topologySpreadConstraints",
                        "Spread by a label that they have."));
            }
            long fewest = slots.size() < rule.minDomains() ? 0 : Collections.min(slots.values());
            long pods = slots.values().stream()
                    .mapToLong(each -> Math.min(each, Quantity.add(fewest, rule.maxSkew())))
                    .reduce(0, Quantity::add);
            List<String> full = slots.keySet().stream()
                    .filter(domain -> slots.getOrDefault(domain, 0L) == fewest)
                    .toList();
            String cause = slots.size() < rule.minDomains()
                    ? "there are " + slots.size() + " domains where minDomains is " + rule.minDomains()
                    : Text.names(full, 3) + " can hold " + (fewest == 0 ? "none" : "only " + fewest);
            return Optional.of(new Bound(
                    pods,
                    "they spread by " + Text.name(rule.key()) + " with a maxSkew of " + rule.maxSkew() + ", and "
                            + cause,
                    "Set whenUnsatisfiable to ScheduleAnyway, or select only the nodes that have the accelerator."));
        });
    }

    /** The domains that the scheduler counts now. What we add to the pod narrows them. */
    private static List<String> domains(Workload.ApartRule rule, Workload.PodSet set, PodCapacity capacity) {
        Pod pod = capacity.evaluation().patchedPod();
        CandidateIndex index = capacity.index();
        List<Requirement> required = new ArrayList<>(set.spreads().stream()
                .filter(each -> !each.isAntiAffinity())
                .map(each -> new Requirement(each.key(), Requirement.EXISTS, List.of()))
                .toList());
        if (rule.byAffinity()) {
            Stream.of(
                            pod.scheduling().nodeSelector(),
                            capacity.inventory().runtimeClassOf(pod).nodeSelector())
                    .forEach(selector -> selector.forEach((key, value) -> required.add(Requirement.in(key, value))));
        }
        CandidateSet nodes = index.nodes().and(index.matchAny(List.of(new Term(required))));
        if (rule.byAffinity() && !pod.scheduling().affinity().isEmpty()) {
            nodes = nodes.and(index.matchAny(pod.scheduling().affinity()));
        }
        return nodes.positions()
                .mapToObj(index::candidate)
                .filter(node -> !rule.byTaints()
                        || node.taints().stream().filter(Taint::blocks).allMatch(pod::tolerates))
                .flatMap(node -> Stream.ofNullable(node.labels().fixed().get(rule.key())))
                .toList();
    }
}
