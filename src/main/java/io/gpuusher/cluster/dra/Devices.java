package io.gpuusher.cluster.dra;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.Node;
import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Field;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Syntax;
import io.gpuusher.model.Taint;
import io.gpuusher.model.Term;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** DRA: which DeviceClasses are accelerators, and which nodes publish their devices. CEL is not evaluated. */
public final class Devices {
    private static final String GROUP = "resource.k8s.io";
    /** The usual first clause of a class's selector, in an expression that has no alternatives. */
    private static final Pattern DRIVER =
            Pattern.compile("\\s*device\\.driver\\s*==\\s*['\"]([-a-z0-9.]+)['\"]\\s*(&&[^|?]*)?");

    /** The driver is empty if the selectors do not plainly say */
    public record DeviceClass(String name, String resourceName, String driver) {
        public List<String> names() {
            return Stream.of(Vocabulary.DEVICE_CLASS + name, resourceName)
                    .filter(each -> !each.isEmpty())
                    .toList();
        }
    }

    /** Its reach is where a slice that is not tied to one node can be used; no terms means everywhere */
    public record Slice(String driver, String node, List<Term> reach) {}

    public static final WatchedKind<DeviceClass> CLASSES = WatchedKind.of(
            GROUP, "DeviceClass", "deviceclasses", "spec(extendedResourceName selectors)", Devices::readClass);
    public static final WatchedKind<Slice> SLICES = WatchedKind.of(
            GROUP,
            "ResourceSlice",
            "resourceslices",
            "spec(driver nodeName nodeSelector devices(name))",
            Devices::readSlice);

    private final List<DeviceClass> accelerators = new ArrayList<>();
    private final Map<String, String> taintKeys = new HashMap<>();
    private final Set<String> otherNames = new HashSet<>();
    private final Map<String, List<Slice>> slicesByNode;

    /** Takes a vocabulary that has learned nothing from the cluster yet */
    public Devices(List<DeviceClass> classes, Collection<Slice> slices, Vocabulary vocabulary) {
        slicesByNode = slices.stream().distinct().collect(Collectors.groupingBy(Slice::node));
        Catalog catalog = vocabulary.catalog();
        for (DeviceClass each : classes) {
            Optional<Catalog.Vendor> vendor = catalog.vendors().stream()
                    .filter(known -> known.deviceClasses().containsKey(each.name())
                            || known.deviceClasses().containsValue(each.driver()))
                    .findFirst()
                    .or(() -> catalog.vendorOfResource(each.resourceName()));
            boolean accelerator = vendor.isPresent()
                    || each.names().stream().anyMatch(vocabulary::isAccelerator)
                    || !Collections.disjoint(
                            Syntax.words(each.name() + " " + each.driver() + " " + each.resourceName()),
                            catalog.resources().acceleratorWords());
            if (accelerator) {
                String driver = each.driver().isEmpty()
                        ? vendor.map(known -> known.deviceClasses().getOrDefault(each.name(), ""))
                                .orElse("")
                        : each.driver();
                accelerators.add(new DeviceClass(each.name(), each.resourceName(), driver));
                each.names()
                        .forEach(name -> taintKeys.put(
                                name, vendor.map(Catalog.Vendor::base).orElse(each.resourceName())));
            } else {
                otherNames.addAll(each.names());
            }
        }
    }

    private static Optional<DeviceClass> readClass(Field object) {
        String driver = object.get("spec", "selectors").items().stream()
                .map(selector ->
                        DRIVER.matcher(selector.get("cel", "expression").text()))
                .filter(Matcher::matches)
                .map(clause -> clause.group(1))
                .findFirst()
                .orElse("");
        return Optional.of(new DeviceClass(
                WatchedKind.nameOf(object),
                object.get("spec", "extendedResourceName").text(),
                driver));
    }

    private static Optional<Slice> readSlice(Field object) {
        Field spec = object.get("spec");
        return spec.get("devices").items().isEmpty()
                ? Optional.empty()
                : Optional.of(new Slice(
                        spec.get("driver").text().intern(),
                        spec.get("nodeName").text().intern(),
                        ApiTypes.terms(spec.get("nodeSelector"), true)));
    }

    public Vocabulary.Learned learned(Set<String> advertised, Map<String, List<Taint>> startupTaints) {
        return new Vocabulary.Learned(taintKeys, otherNames, advertised, startupTaints);
    }

    /** The node's amounts, with enough of each name that its slices may serve and that no device plugin does. */
    public Map<String, Long> addTo(Node node) {
        if (accelerators.isEmpty()) {
            return node.amounts();
        }
        List<Slice> slices = Stream.concat(
                        slicesByNode.getOrDefault(node.name(), List.of()).stream(),
                        slicesByNode.getOrDefault("", List.of()).stream().filter(slice -> reaches(slice, node)))
                .toList();
        Map<String, Long> amounts = new HashMap<>(node.amounts());
        accelerators.stream()
                .filter(each -> slices.stream().anyMatch(slice -> serves(slice, each)))
                .flatMap(each -> each.names().stream())
                .forEach(name -> amounts.merge(
                        name,
                        Quantity.AMPLE,
                        (advertised, ample) -> advertised > 0 && !node.idle().contains(name) ? advertised : ample));
        return Map.copyOf(amounts);
    }

    private static boolean serves(Slice slice, DeviceClass served) {
        return served.driver().isEmpty() || served.driver().equals(slice.driver());
    }

    private static boolean reaches(Slice slice, Node node) {
        return slice.reach().isEmpty()
                || slice.reach().stream()
                        .anyMatch(term -> term.requirements().stream().allMatch(requirement -> {
                            String value = requirement.key().equals(Requirement.NODE_NAME)
                                    ? node.name()
                                    : node.labels().get(requirement.key());
                            return value == null ? requirement.acceptsAbsence() : requirement.accepts(value);
                        }));
    }

    /** The accelerator classes whose driver has published nothing. */
    public List<DeviceClass> unpublished() {
        return accelerators.stream()
                .filter(each ->
                        slicesByNode.values().stream().flatMap(List::stream).noneMatch(slice -> serves(slice, each)))
                .toList();
    }
}
