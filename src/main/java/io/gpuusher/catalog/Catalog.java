package io.gpuusher.catalog;

import io.gpuusher.model.Requirement;
import io.gpuusher.model.Syntax;
import io.gpuusher.model.Taint;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Vendors' and platforms' names, labels and taints. catalog.yaml holds the data and explains each part. */
public record Catalog(
        List<Vendor> vendors,
        Resources resources,
        List<Platform> platforms,
        LabelKeys keys,
        Taints taints,
        Placers placers,
        List<Requirement> spot,
        Slices slices,
        Machines machines) {

    /** A set of names: some spelt out, others known by their form. */
    public record NameSet(Set<String> listed, List<Pattern> forms) {
        public boolean contains(String name) {
            return listed.contains(name)
                    || (name.length() <= Syntax.LONGEST_NAME
                            && forms.stream()
                                    .anyMatch(form -> form.matcher(name).matches()));
        }
    }

    public record Vendor(
            List<String> provisioned,
            NameSet accelerators,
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
            NameSet companions,
            NameSet parameters,
            Set<String> shares,
            Map<String, String> retired,
            Set<String> acceleratorWords,
            Set<String> companionWords,
            Set<String> ordinaryWords) {}

    public record Placers(
            Set<String> schedulers,
            List<String> releaseMarks,
            Set<String> releaseManagers,
            Set<String> poolObjectLabels,
            Set<String> sharingSchedulers,
            Set<String> fractionSchedulers,
            Set<String> operators,
            List<Requirement> placeholderNodes,
            List<Requirement> virtualNodes,
            List<Requirement> partitioners,
            List<String> partitions) {}

    public record Platform(
            String name,
            List<String> markers,
            List<String> poolLabels,
            Map<String, List<String>> modelLabels,
            List<String> selectorLabels,
            List<String> requiredLabels,
            List<Taint> taints,
            List<String> acceleratorLabels,
            String cloud,
            List<String> domains,
            List<String> poolWideLabels,
            Map<String, String> machineLabels,
            Map<String, String> fixedLabels,
            boolean oneMachineType,
            List<GroupName> groups) {
        /** The labels that this platform's nodes have for being of this type. */
        public Map<String, String> labels(MachineType machine) {
            Map<String, String> labels = new HashMap<>(machine.labels());
            Map<String, String> facts = machine.facts();
            machineLabels.forEach((key, fact) -> labels.compute(key, (unused, none) -> facts.get(fact)));
            return Map.copyOf(labels);
        }

        public boolean owns(String key) {
            return domains.stream().anyMatch(key::startsWith);
        }
    }

    public record Slices(String resource, String topologyLabel, long chipsPerHost, Set<String> singleHost) {}

    public record GroupName(Pattern form, String poolLabel, int cutTo) {}

    public record LabelKeys(
            List<String> zones,
            List<String> lateZones,
            List<String> emptyWithoutZone,
            List<String> machineTypes,
            NameSet standard,
            Map<String, String> pendingLabelMarkers,
            List<String> regions,
            List<String> otherTopology,
            List<String> lateModels,
            NameSet daemon,
            NameSet state,
            Pattern stateWords,
            Pattern inventedValue,
            NameSet perNode,
            Pattern zoneInName,
            Pattern autoProvisioned,
            List<String> autoProvisionedLabels,
            String autopilotNodes,
            Map<String, String> twins) {}

    public record Taints(
            List<Taint> accelerator,
            NameSet system,
            NameSet lifecycle,
            Pattern startupWords,
            Pattern repairWords,
            Pattern reserving,
            Pattern owners) {
        /** Whether it comes and goes with a node's start-up or health, whoever sets it. */
        public boolean isLifecycle(Taint taint) {
            return lifecycle.contains(taint.key()) || has(startupWords, taint);
        }

        /** Whether it has a word of repair or retirement, such as {@code bad-gpu} or {@code decommission}. */
        public boolean speaksOfRepair(Taint taint) {
            return has(repairWords, taint);
        }

        private boolean has(Pattern words, Taint taint) {
            return words.matcher(taint.key()).find()
                    || (!owners.matcher(taint.key()).matches()
                            && words.matcher(taint.value()).find());
        }
    }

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

    public Optional<Platform> platform(String name) {
        return platforms.stream().filter(platform -> platform.name.equals(name)).findFirst();
    }

    /** The managed platform that nodes with these labels belong to; empty if they do not say. */
    public String platformOf(Map<String, String> labels) {
        return platforms.stream()
                .filter(platform -> !platform.cloud.isEmpty()
                        && platform.poolLabels.stream().anyMatch(labels::containsKey))
                .map(Platform::name)
                .findFirst()
                .orElse("");
    }

    /** Whether a label is another platform's own, so that this one's pools do not have it. */
    public boolean isForeign(String key, String platform) {
        return platform(platform).filter(own -> !own.owns(key)).isPresent()
                && platforms.stream().anyMatch(other -> other.owns(key));
    }

    public boolean isPoolWide(String key) {
        return platforms.stream().anyMatch(platform -> platform.poolWideLabels.contains(key));
    }

    /** The machine type that these labels give; empty if none. */
    public String machineType(Map<String, String> labels) {
        return keys.machineTypes.stream()
                .map(labels::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("");
    }

    /** Whether this is another spelling of a model, under a label whose values the cloud sets: {@code nvidia-t4} for {@code nvidia-tesla-t4}. */
    public boolean isMisspeltModel(String key, String value) {
        List<String> listed = platforms.stream()
                .flatMap(platform -> platform.modelLabels.getOrDefault(key, List.of()).stream())
                .toList();
        if (listed.isEmpty() || listed.contains(value) || value.length() > Syntax.LONGEST_NAME) {
            return false;
        }
        List<String> words = Syntax.words(value).stream()
                .filter(word -> !word.equals("nvidia") && !word.equals("tesla"))
                .toList();
        Stream<String> fullNames = machines.models().stream()
                .filter(model -> listed.contains(model.gke()) || listed.contains(model.aws()))
                .map(GpuModel::name);
        return !words.isEmpty()
                && Stream.concat(listed.stream(), fullNames)
                        .anyMatch(known -> Syntax.words(known).containsAll(words));
    }

    /** Whether a name that no vendor here lists is an accelerator's: by its words, or as a model in its vendor's domain. It must be advertised to count. */
    public boolean soundsLikeAnAccelerator(String name) {
        return name.contains("/")
                && !isShareOfACard(name)
                && (!Collections.disjoint(Syntax.words(name), resources.acceleratorWords)
                        || vendorOfModelName(name).isPresent());
    }

    /** The vendor of a name such as {@code nvidia.com/a100}, which device plugins can be set to advertise. */
    public Optional<Vendor> vendorOfModelName(String name) {
        String device = name.substring(name.indexOf('/') + 1);
        List<String> words = Syntax.words(device);
        return vendors.stream()
                .filter(vendor -> vendor.prefixes.stream().anyMatch(name::startsWith))
                .filter(vendor -> !Collections.disjoint(vendor.words, words)
                        || machines.models().stream()
                                .anyMatch(model -> words.contains(
                                        Syntax.words(model.name()).get(0))))
                .findFirst();
    }

    /** Whether it measures part of one card, such as its memory, or something that goes with one. */
    public boolean isShareOfACard(String name) {
        return resources.parameters.contains(name)
                || !Collections.disjoint(Syntax.words(name), resources.companionWords);
    }

    /** Whether any of these labels, each written as a vendor's signs are, is there. */
    public static boolean shows(List<Requirement> signs, Map<String, String> labels) {
        return signs.stream().anyMatch(sign -> labels.containsKey(sign.key()) && sign.isMetBy(labels));
    }

    public boolean isSpot(Taint taint) {
        return shows(spot, Map.of(taint.key(), taint.value()));
    }
}
