package io.gpuusher.catalog;

import io.gpuusher.model.Requirement;
import io.gpuusher.model.Syntax;
import io.gpuusher.model.Taint;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Vendors' and platforms' names, labels and taints. catalog.yaml holds the data and explains each part. */
public record Catalog(
        List<Vendor> vendors,
        Resources resources,
        List<Platform> platforms,
        Keys keys,
        Taints taints,
        Machines machines) {

    /** A set of names: some spelt out, others known by their form. */
    public record Names(Set<String> listed, List<Pattern> forms) {
        public boolean contains(String name) {
            return listed.contains(name)
                    || (name.length() <= Syntax.LONGEST_NAME
                            && forms.stream()
                                    .anyMatch(form -> form.matcher(name).matches()));
        }
    }

    public record Vendor(
            List<String> provisioned,
            Names accelerators,
            Set<String> prefixes,
            Set<String> words,
            List<Requirement> signs,
            List<Pattern> machines,
            Map<String, String> deviceClasses) {
        /** The name by which this vendor's nodes are usually tainted. */
        public String base() {
            return provisioned.get(0);
        }
    }

    public record Resources(
            Names companions, Names parameters, Map<String, String> retired, Set<String> acceleratorWords) {}

    public record Platform(
            String name,
            List<String> markers,
            List<String> poolLabels,
            Map<String, List<String>> modelLabels,
            List<String> selectorLabels,
            List<Taint> taints,
            List<String> acceleratorLabels) {}

    public record Keys(
            List<String> zones,
            List<String> regions,
            List<String> otherTopology,
            List<String> lateModels,
            Names daemon,
            Names perNode,
            Pattern zoneInName,
            Pattern autoProvisioned,
            List<String> autoProvisionedLabels) {}

    public record Taints(List<Taint> accelerator, Names system, Names lifecycle, Pattern lifecycleWords) {}

    public record Machines(List<String> keys, Pattern cpuOnly) {}

    public Optional<Vendor> vendorOfResource(String name) {
        return vendors.stream()
                .filter(vendor -> vendor.accelerators.contains(name))
                .findFirst();
    }

    /** The vendor that a model or manufacturer, such as {@code nvidia-l4} or {@code trainium2}, belongs to. */
    public Optional<Vendor> vendorOfModel(String model) {
        List<String> words = Syntax.words(model);
        return vendors.stream()
                .filter(vendor -> !Collections.disjoint(vendor.words, words))
                .findFirst();
    }

    public boolean isCpuOnly(String machine) {
        return machines.cpuOnly.matcher(machine).matches();
    }

    /** The zone that a cloud's name for something gives away, if it gives exactly one. */
    public Optional<String> zoneIn(String name) {
        List<String> zones = keys.zoneInName
                .matcher(name)
                .results()
                .map(zone -> zone.group())
                .distinct()
                .toList();
        return zones.size() == 1 ? Optional.of(zones.get(0)) : Optional.empty();
    }

    /** Whether this is how GKE names a pool, node or group that it makes on demand. */
    public boolean isMadeOnDemand(String name) {
        return keys.autoProvisioned.matcher(name).find();
    }
}
