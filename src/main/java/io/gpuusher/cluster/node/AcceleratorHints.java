package io.gpuusher.cluster.node;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.candidate.Capacity;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Taint;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells from labels, taints and names whose accelerators a machine has before a device plugin says so. */
public final class AcceleratorHints {
    private static final Set<String> NOTHING = Set.of("", "0", "none", "false", "cpu");

    private AcceleratorHints() {}

    /** What a node without a working accelerator may yet advertise; empty if nothing suggests that it has one. */
    static Optional<Capacity.Unlisted> suggestedBy(
            Map<String, String> labels, List<Taint> taints, Set<String> resources, Vocabulary vocabulary) {
        Catalog catalog = vocabulary.catalog();
        Set<String> prefixes = new HashSet<>();
        Set<Catalog.Vendor> vendors = new HashSet<>(namedBy(labels, vocabulary));
        Stream.concat(resources.stream(), taints.stream().map(Taint::key))
                .filter(vocabulary::isAccelerator)
                .forEach(
                        name -> catalog.vendorOfResource(name).ifPresentOrElse(vendors::add, () -> prefixes.add(name)));
        catalog.keys().machineTypes().stream()
                .map(labels::get)
                .filter(Objects::nonNull)
                .forEach(machine -> catalog.vendors().stream()
                        .filter(vendor -> vendor.machines().stream()
                                .anyMatch(form -> form.matcher(machine).matches()))
                        .forEach(vendors::add));
        vendors.forEach(vendor -> prefixes.addAll(vendor.prefixes()));
        if (prefixes.isEmpty()) {
            return hasAcceleratorLabel(labels, vocabulary)
                    ? Optional.of(Capacity.UNKNOWN.unlisted())
                    : Optional.empty();
        }
        prefixes.add(Vocabulary.DEVICE_CLASS);
        prefixes.addAll(vocabulary.configuredAcceleratorPrefixes());
        return Optional.of(new Capacity.Unlisted(Answer.MAYBE, Answer.NO, Answer.MAYBE, Set.copyOf(prefixes)));
    }

    /** The vendors that these labels point to. */
    public static List<Catalog.Vendor> namedBy(Map<String, String> labels, Vocabulary vocabulary) {
        Stream<Catalog.Vendor> byModel =
                values(labels, vocabulary).flatMap(value -> vocabulary.catalog().vendorOfModel(value).stream());
        Stream<Catalog.Vendor> bySign = vocabulary.catalog().vendors().stream()
                .filter(vendor -> vendor.signs().stream()
                        .anyMatch(sign -> isSomething(labels.getOrDefault(sign.key(), ""))
                                && sign.accepts(labels.getOrDefault(sign.key(), ""))));
        return Stream.concat(byModel, bySign).distinct().toList();
    }

    static boolean hasAcceleratorLabel(Map<String, String> labels, Vocabulary vocabulary) {
        return values(labels, vocabulary).findAny().isPresent();
    }

    /** The labels that only machines with accelerators have. */
    public static Stream<String> keys(Vocabulary vocabulary) {
        return Stream.concat(
                vocabulary.modelLabels().stream(),
                vocabulary.catalog().platforms().stream().flatMap(platform -> platform.acceleratorLabels().stream()));
    }

    private static Stream<String> values(Map<String, String> labels, Vocabulary vocabulary) {
        return keys(vocabulary).map(key -> labels.getOrDefault(key, "")).filter(AcceleratorHints::isSomething);
    }

    private static boolean isSomething(String value) {
        return !NOTHING.contains(value.toLowerCase(Locale.ROOT));
    }

    /** A partitioner cuts whichever slices pending pods ask for, so a node that has one may come to have any. */
    static Capacity withPartitions(Capacity capacity, Map<String, String> labels, Vocabulary vocabulary) {
        Catalog.Placers placers = vocabulary.catalog().placers();
        if (!Catalog.shows(placers.partitioners(), labels)) {
            return capacity;
        }
        return new Capacity(
                        capacity.amounts(),
                        capacity.bounds(),
                        capacity.unlisted().doubting(placers.partitions()))
                .perhaps(capacity.amounts().keySet().stream()
                        .filter(name -> placers.partitions().stream().anyMatch(name::startsWith))
                        .collect(Collectors.toMap(name -> name, name -> Quantity.AMPLE)));
    }
}
