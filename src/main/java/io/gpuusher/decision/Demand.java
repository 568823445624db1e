package io.gpuusher.decision;

import io.gpuusher.inventory.CandidateIndex;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.Quantity;
import io.gpuusher.inventory.ResourceKind;
import io.gpuusher.inventory.Syntax;
import io.gpuusher.inventory.Vocabulary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * What a pod needs of one node.
 *
 * @param amounts the totals to look for on nodes
 * @param accelerators each needed accelerator, as the names that would do; only a DRA claim has several
 * @param typos requested names that are wrong, each with its corrections, best first
 * @param unheard requested names that we know nothing about
 */
public record Demand(
        NavigableMap<String, Long> amounts,
        List<List<String>> accelerators,
        Map<String, List<String>> typos,
        List<String> unheard) {
    /** Looking for corrections is the costly part, and a message shows only a few. */
    private static final int NAMES_SPELL_CHECKED = 20;

    public static Demand of(Pod pod, Inventory inventory) {
        CandidateIndex index = inventory.index();
        Vocabulary vocabulary = index.vocabulary();
        Demand demand = new Demand(new TreeMap<>(), new ArrayList<>(), new TreeMap<>(), new ArrayList<>());
        totals(pod.containers()).forEach((name, total) -> {
            ResourceKind kind = vocabulary.kind(name);
            if (kind == ResourceKind.UNKNOWN && !index.advertised().contains(name)) {
                demand.addUnknown(name, index);
            } else if (kind != ResourceKind.IGNORED) {
                demand.amounts.put(name, Quantity.asScheduled(name, total));
                if (kind == ResourceKind.ACCELERATOR
                        || (kind == ResourceKind.UNKNOWN && vocabulary.isAccelerator(name))) {
                    demand.accelerators.add(List.of(name));
                }
            }
        });
        for (String claim : new LinkedHashSet<>(pod.deviceClaims())) {
            for (List<String> classes : inventory.deviceClaims().getOrDefault(claim, List.of())) {
                List<String> names = classes.stream()
                        .map(name -> Vocabulary.DEVICE_CLASS + name)
                        .toList();
                // With an alternative that is no accelerator, the pod can do without one.
                if (!names.isEmpty()
                        && names.stream().allMatch(vocabulary::isAccelerator)
                        && !demand.accelerators.contains(names)) {
                    demand.accelerators.add(names);
                }
            }
        }
        return demand;
    }

    private void addUnknown(String name, CandidateIndex index) {
        List<String> corrections =
                typos.size() + unheard.size() < NAMES_SPELL_CHECKED ? Spelling.corrections(name, index) : List.of();
        if (corrections.isEmpty()) {
            unheard.add(name);
        } else {
            typos.put(name, corrections);
        }
    }

    /** The scheduler's total of every resource that is above zero. */
    public static NavigableMap<String, Long> totals(List<Container> containers) {
        NavigableMap<String, Long> totals = containerTotals(containers);
        for (Container container : containers) {
            if (container.role() == Container.Role.POD_LEVEL) {
                // A pod-level request replaces the containers' total; a limit stands in only where they ask for
                // nothing.
                container
                        .limits()
                        .forEach((name, limit) -> totals.merge(name, limit, (sum, unused) -> sum > 0 ? sum : limit));
                totals.putAll(container.requests());
            }
        }
        for (Container container : containers) {
            if (container.role() == Container.Role.OVERHEAD) {
                addTo(totals, container);
            }
        }
        totals.values().removeIf(total -> total <= 0);
        return totals;
    }

    /** Apps and sidecars run together; a plain init container runs with only the sidecars listed before it. */
    static NavigableMap<String, Long> containerTotals(List<Container> containers) {
        NavigableMap<String, Long> running = new TreeMap<>();
        Map<String, Long> sidecars = new HashMap<>();
        Map<String, Long> starting = new HashMap<>();
        for (Container container : containers) {
            switch (container.role()) {
                case APP -> addTo(running, container);
                case SIDECAR -> {
                    addTo(running, container);
                    addTo(sidecars, container);
                }
                case INIT ->
                    container
                            .names()
                            .forEach(name -> starting.merge(
                                    name,
                                    Quantity.add(sidecars.getOrDefault(name, 0L), Math.max(0, container.amount(name))),
                                    Math::max));
                case OVERHEAD, POD_LEVEL -> {}
            }
        }
        starting.forEach((name, peak) -> running.merge(name, peak, Math::max));
        return running;
    }

    private static void addTo(Map<String, Long> totals, Container container) {
        for (String name : container.names()) {
            totals.merge(name, Math.max(0, container.amount(name)), Quantity::add);
        }
    }

    /** Whether one of the typos is a name that the API server itself refuses. */
    public boolean hasInvalidName() {
        return !typos.keySet().stream().allMatch(Syntax::isResourceName);
    }

    public List<String> acceleratorNames() {
        Set<String> names = new LinkedHashSet<>();
        accelerators.forEach(names::addAll);
        return List.copyOf(names);
    }
}
