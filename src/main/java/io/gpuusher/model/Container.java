package io.gpuusher.model;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * One place in a pod that asks for resources.
 *
 * @param path such as {@code spec.containers[0].resources}
 */
public record Container(String path, Role role, Map<String, Long> requests, Map<String, Long> limits) {
    public enum Role {
        APP,
        SIDECAR,
        INIT,
        OVERHEAD,
        POD_LEVEL
    }

    /** A limit stands in for a missing request. */
    public long amount(String name) {
        return requests.getOrDefault(name, limits.getOrDefault(name, 0L));
    }

    public Set<String> names() {
        Set<String> names = new LinkedHashSet<>(requests.keySet());
        names.addAll(limits.keySet());
        return names;
    }

    Container changed(Consumer<Map<String, Long>> change) {
        Container copy = new Container(path, role, new LinkedHashMap<>(requests), new LinkedHashMap<>(limits));
        change.accept(copy.requests);
        change.accept(copy.limits);
        return copy;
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
    public static NavigableMap<String, Long> containerTotals(List<Container> containers) {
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

    /** The scheduler's totals, had every request been as large as its limit. */
    public static NavigableMap<String, Long> limitTotals(List<Container> containers) {
        return totals(containers.stream()
                .map(each -> new Container(each.path, each.role, each.limits, Map.of()))
                .toList());
    }
}
