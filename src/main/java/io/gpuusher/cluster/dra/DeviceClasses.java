package io.gpuusher.cluster.dra;

import com.google.common.cache.CacheBuilder;
import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.input.Field;
import io.gpuusher.inventory.device.ClaimReader;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Syntax;
import io.gpuusher.model.Taint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The DeviceClasses, and which of them are accelerators. */
public final class DeviceClasses {
    /** A clause that names the driver, in an expression whose other clauses can only narrow it. */
    private static final Pattern DRIVER =
            Pattern.compile("(?:[^|?]*&&)?\\s*device\\.driver\\s*==\\s*['\"]([-a-z0-9.]+)['\"]\\s*(&&[^|?]*)?");

    private static final Pattern ONLY_DRIVER =
            Pattern.compile("\\s*device\\.driver\\s*==\\s*['\"][-a-z0-9.]+['\"]\\s*");

    private static final Pattern INNERMOST_BRACKETS = Pattern.compile("\\([^()]*\\)");

    /** A driver's name, which is also the domain of its attributes. */
    private static final Pattern DOMAIN = Pattern.compile("['\"]([-a-z0-9]+(?:\\.[-a-z0-9]+)+)['\"]");

    /** The driver is empty if the selectors do not plainly say. */
    public record DeviceClass(String name, String resourceName, String driver, List<String> selectors) {
        public List<String> names() {
            return Stream.of(Vocabulary.DEVICE_CLASS + name, resourceName)
                    .filter(each -> !each.isEmpty())
                    .toList();
        }

        /** Its driver; or else every driver that its selectors mention. */
        List<String> drivers() {
            return driver.isEmpty()
                    ? selectors.stream()
                            .flatMap(each -> DOMAIN.matcher(each).results())
                            .map(domain -> domain.group(1))
                            .toList()
                    : List.of(driver);
        }

        boolean mayBeOf(String publisher) {
            return driver.isEmpty() || driver.equals(publisher);
        }
    }

    public static final WatchedKind<DeviceClass> KIND = WatchedKind.of(
            "resource.k8s.io",
            "DeviceClass",
            "deviceclasses",
            "spec(extendedResourceName selectors)",
            DeviceClasses::read);

    private final SortedMap<String, DeviceClass> byName = new TreeMap<>();
    private final List<DeviceClass> accelerators = new ArrayList<>();
    private final Map<String, String> taintKeys = new HashMap<>();
    private final Map<String, Selector> compiled = new HashMap<>();
    private final Map<List<Object>, Boolean> selected = CacheBuilder.newBuilder()
            .maximumSize(1_000)
            .<List<Object>, Boolean>build()
            .asMap();
    private final Set<String> otherNames = new HashSet<>();

    /** Takes a vocabulary that has learned nothing from the cluster yet. */
    public DeviceClasses(List<DeviceClass> classes, Vocabulary vocabulary) {
        Catalog catalog = vocabulary.catalog();
        for (DeviceClass each : classes) {
            byName.put(each.name, each);
            Optional<Catalog.Vendor> vendor = catalog.vendors().stream()
                    .filter(known -> known.deviceClasses().containsKey(each.name())
                            || !Collections.disjoint(known.deviceClasses().values(), each.drivers()))
                    .findFirst()
                    .or(() -> catalog.vendorOfResource(each.resourceName()));
            boolean accelerator = vendor.isPresent()
                    || each.names().stream().anyMatch(vocabulary::isAccelerator)
                    || !Collections.disjoint(
                            Syntax.words(each.name() + " " + each.drivers() + " " + each.resourceName()),
                            catalog.resources().acceleratorWords());
            if (accelerator) {
                String driver = each.driver().isEmpty()
                        ? vendor.map(known -> known.deviceClasses().getOrDefault(each.name(), ""))
                                .orElse("")
                        : each.driver();
                accelerators.add(new DeviceClass(each.name(), each.resourceName(), driver, each.selectors));
                each.names()
                        .forEach(name -> taintKeys.put(
                                name, vendor.map(Catalog.Vendor::base).orElse(each.resourceName())));
            } else if (!each.drivers().isEmpty()) {
                // One that names no driver may select any device, and stays unclassified.
                otherNames.addAll(each.names());
            }
        }
    }

    private static Optional<DeviceClass> read(Field object) {
        List<String> selectors = ClaimReader.selectors(object.get("spec"));
        String driver = selectors.stream()
                .map(DeviceClasses::outermost)
                .map(DRIVER::matcher)
                .filter(Matcher::matches)
                .map(clause -> clause.group(1))
                .findFirst()
                .orElse("");
        return Optional.of(new DeviceClass(
                WatchedKind.nameOf(object),
                object.get("spec", "extendedResourceName").text(),
                driver,
                selectors));
    }

    public Vocabulary.Learned learned(Set<String> advertised, Map<String, List<Taint>> startupTaints) {
        return new Vocabulary.Learned(taintKeys, otherNames, advertised, startupTaints);
    }

    SortedMap<String, DeviceClass> byName() {
        return byName;
    }

    List<DeviceClass> accelerators() {
        return accelerators;
    }

    /** The expression without what is in brackets, where an alternative cannot widen the whole. */
    private static String outermost(String expression) {
        String fewer = INNERMOST_BRACKETS.matcher(expression).replaceAll("");
        return fewer.length() == expression.length() ? expression : outermost(fewer);
    }

    /** Whether a class's selectors take this device, or we cannot tell. One that only names its driver needs no CEL. */
    boolean maySelect(DeviceClass deviceClass, Device device) {
        return deviceClass.mayBeOf(device.driver())
                && deviceClass.selectors.stream()
                        .filter(each -> !ONLY_DRIVER.matcher(each).matches())
                        .allMatch(expression -> {
                            Selector selector = compiled.computeIfAbsent(expression, Selector::compile);
                            return selected.computeIfAbsent(
                                    List.of(expression, device.as(selector.reads())),
                                    unused -> selector.test(device).answer() != Answer.NO);
                        });
    }
}
