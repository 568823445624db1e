package io.gpuusher.cluster.pool;

import io.gpuusher.catalog.MachineType;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.input.Interner;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Labels;
import io.gpuusher.model.Requirement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps nodes that are yet to come out of the zones where the cloud does not sell their accelerator or machine type. */
public final class Offerings {
    private static final String ACCELERATOR_TYPE = "cloud.google.com/gke-accelerator";
    private static final List<String> KEYS = List.of(MachineType.LABEL, ACCELERATOR_TYPE);

    private final Map<String, List<String>> zones = new TreeMap<>();
    private final Vocabulary vocabulary;

    public Offerings(Map<String, List<String>> listed, Pools pools, Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
        zones.putAll(listed);
        // A node that was really seen outranks the list.
        if (!listed.isEmpty()) {
            pools.everyTemplate()
                    .forEach(seen -> KEYS.forEach(key -> zones.computeIfPresent(
                            seen.labels().getOrDefault(key, ""),
                            (name, sold) -> Stream.concat(sold.stream(), Stream.of(seen.zone()))
                                    .filter(zone -> !zone.isEmpty())
                                    .distinct()
                                    .toList())));
        }
    }

    public List<Candidate> narrow(List<Candidate> candidates) {
        if (zones.isEmpty()) {
            return candidates;
        }
        return candidates.stream()
                .flatMap(candidate -> narrow(candidate.labels()).map(candidate::with))
                .toList();
    }

    private Stream<Labels> narrow(Labels labels) {
        Stream<Labels> narrowed = Stream.of(labels);
        for (String key : KEYS) {
            narrowed = narrowed.flatMap(each -> narrow(each, key));
        }
        return narrowed;
    }

    private Stream<Labels> narrow(Labels labels, String key) {
        String value = labels.fixed().get(key);
        if (value != null) {
            return zones.containsKey(value) ? within(labels, zones.getOrDefault(value, List.of())) : Stream.of(labels);
        }
        List<String> names = zones.keySet().stream()
                .filter(name -> isMachineType(name) == key.equals(MachineType.LABEL))
                .toList();
        if (names.isEmpty()
                || !(labels.open().contains(key)
                        || Labels.mayHave(key, labels.gaps(), labels.platform(), vocabulary))) {
            return Stream.of(labels);
        }
        if (!labels.zone().isEmpty()) {
            return Stream.of(choosing(
                    labels,
                    Requirement.notIn(
                            key,
                            names.stream()
                                    .filter(name ->
                                            !zones.getOrDefault(name, List.of()).contains(labels.zone()))
                                    .toList())));
        }
        // Both are open, so it is either something unlisted anywhere, or something listed in that thing's zones.
        Stream<Labels> listed = names.stream()
                .collect(Collectors.groupingBy(
                        name -> zones.getOrDefault(name, List.of()), LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .flatMap(alike -> within(choosing(labels, Requirement.in(key, alike.getValue())), alike.getKey()));
        return Stream.concat(Stream.of(choosing(labels, Requirement.notIn(key, names))), listed);
    }

    private Stream<Labels> within(Labels labels, List<String> sold) {
        if (!labels.zone().isEmpty()) {
            return sold.contains(labels.zone()) ? Stream.of(labels) : Stream.empty();
        }
        return Stream.of(choosing(labels, Requirement.in(Vocabulary.ZONE, sold)))
                .filter(narrowed -> !narrowed.zones(vocabulary).isEmpty());
    }

    private Labels choosing(Labels labels, Requirement bound) {
        return labels.choosing(List.of(Interner.copy(bound)), vocabulary);
    }

    private boolean isMachineType(String name) {
        return vocabulary.catalog().machines().cloudOf(name).isPresent();
    }
}
