package io.gpuusher.catalog;

import io.gpuusher.model.Pod;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Syntax;
import io.gpuusher.model.Taint;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says what a label, a resource name or a taint means here: the catalog, the site's additions, and what the cluster told us. */
public final class Vocabulary {
    public static final String ZONE = "topology.kubernetes.io/zone";
    public static final String NODE_POOL = "karpenter.sh/nodepool";
    public static final String GPU_MEMORY = "nvidia.com/gpu.memory";
    public static final String COMPUTE_CLASS = "cloud.google.com/compute-class";

    /** Kubernetes gives every DeviceClass a resource name with this prefix; a claim on the class counts as a request for it. */
    public static final String DEVICE_CLASS = "deviceclass.resource.kubernetes.io/";

    /**
     * What cluster objects add.
     *
     * @param deviceAccelerators accelerator names backed by a DeviceClass, each with the name its nodes are likely tainted by
     * @param otherDevices the remaining names backed by a DeviceClass
     * @param advertised the resource names of nodes, live, remembered or declared, that sound like accelerators
     * @param startupTaints by pool, the taints that its provisioner promises to remove
     */
    public record Learned(
            Map<String, String> deviceAccelerators,
            Set<String> otherDevices,
            Set<String> advertised,
            Map<String, List<Taint>> startupTaints) {
        public static final Learned NOTHING = new Learned(Map.of(), Set.of(), Set.of(), Map.of());
    }

    private final Catalog catalog;
    private final CatalogOverrides overrides;
    private final Learned learned;
    private final List<String> poolLabels;
    private final List<String> modelLabels;
    private final List<String> selectorLabels;
    private final Set<String> bootLabels = new HashSet<>();
    private final Map<String, Dimension> dimensions = new HashMap<>();

    /** Every review asks about these names many times, and an answer takes dozens of patterns. */
    private final Map<String, ResourceKind> usualKinds = new HashMap<>();

    public Vocabulary(Catalog catalog, CatalogOverrides overrides, Learned learned) {
        this.catalog = catalog;
        this.overrides = overrides;
        this.learned = learned;
        poolLabels = inOrder(overrides.poolLabels(), Pod.POOL, Catalog.Platform::poolLabels);
        selectorLabels = inOrder(overrides.selectorLabels(), Pod.ACCELERATOR, Catalog.Platform::selectorLabels);
        List<String> named = inOrder(
                overrides.modelLabels(),
                Pod.ACCELERATOR,
                platform -> platform.modelLabels().keySet());
        Catalog.LabelKeys keys = catalog.keys();
        modelLabels = Stream.concat(named.stream(), keys.lateModels().stream())
                .distinct()
                .toList();
        bootLabels.addAll(poolLabels);
        named.stream().filter(key -> !keys.daemon().contains(key)).forEach(bootLabels::add);
        poolLabels.forEach(key -> dimensions.put(key, Dimension.POOL));
        modelLabels.forEach(key -> dimensions.put(key, Dimension.MODEL));
        Stream.of(keys.zones(), keys.regions(), keys.otherTopology())
                .flatMap(List::stream)
                .forEach(key -> dimensions.put(key, Dimension.ZONE));
        Stream.concat(acceleratorNames().stream(), Stream.of("cpu", "memory"))
                .forEach(name -> usualKinds.put(name, workOutKind(name)));
    }

    private List<String> inOrder(
            List<String> own, String ours, Function<Catalog.Platform, Collection<String>> platforms) {
        Set<String> keys = new LinkedHashSet<>(own);
        keys.add(ours);
        catalog.platforms().forEach(platform -> keys.addAll(platforms.apply(platform)));
        return List.copyOf(keys);
    }

    public Catalog catalog() {
        return catalog;
    }

    public List<String> poolLabels() {
        return poolLabels;
    }

    public List<String> modelLabels() {
        return modelLabels;
    }

    /** The labels that may be added to a pod unasked. */
    public List<String> selectorLabels() {
        return selectorLabels;
    }

    public Dimension dimension(String key) {
        return dimensions.getOrDefault(key, Dimension.OTHER);
    }

    /** Whether this is a pool or model label that a node has from boot, so that its pool's description would list it. */
    public boolean isBootLabel(String key) {
        return bootLabels.contains(key);
    }

    /**
     * Whether a label is a controller's state, which passes: the catalog or the configuration lists its key, or it is a custom label and this value is a state.
     * For example, {@code example.com/model=Ready} and {@code example.com/driver-ready=true}.
     */
    public boolean isState(String key, String value) {
        if (dimension(key) != Dimension.OTHER) {
            return false;
        }
        if (matches(overrides.transientLabels(), key) || catalog.keys().state().contains(key)) {
            return true;
        }
        List<String> words = Syntax.words(value.equals("true") || value.equals("false") ? key : "");
        return catalog.keys()
                        .stateWords()
                        .matcher(words.isEmpty() ? value : words.get(words.size() - 1))
                        .matches()
                && isCustom(key);
    }

    /** Whether a requirement is about a state. One that has no values goes by its key alone. */
    public boolean isAboutState(Requirement requirement) {
        return requirement.values().isEmpty()
                ? isState(requirement.key(), "true")
                : requirement.values().stream().anyMatch(value -> isState(requirement.key(), value));
    }

    /** Whether a label is neither Kubernetes' own nor a platform's. */
    public boolean isCustom(String key) {
        return !key.equals(Requirement.NODE_NAME)
                && !catalog.keys().standard().contains(key)
                && catalog.platforms().stream().noneMatch(platform -> platform.owns(key));
    }

    /** Whether this is a pool or model label whose value Karpenter made up, to meet a pod's {@code NotIn}. */
    public boolean isInvented(String key, Map<String, String> labels) {
        return (dimension(key) == Dimension.POOL || dimension(key) == Dimension.MODEL)
                && !key.equals(NODE_POOL)
                && labels.containsKey(NODE_POOL)
                && catalog.keys()
                        .inventedValue()
                        .matcher(labels.getOrDefault(key, ""))
                        .matches();
    }

    /** Whether a daemon adds this label some time after boot. */
    public boolean isDaemonLabel(String key) {
        return catalog.keys().daemon().contains(key);
    }

    /** The standard spelling of a zone or region key; any other key as it is. */
    public String canonical(String key) {
        if (dimension(key) != Dimension.ZONE) {
            return key;
        }
        if (catalog.keys().zones().contains(key)) {
            return ZONE;
        }
        return catalog.keys().regions().contains(key) ? catalog.keys().regions().get(0) : key;
    }

    public String pool(Map<String, String> labels) {
        return first(poolLabels, labels);
    }

    public String model(Map<String, String> labels) {
        return first(modelLabels, labels);
    }

    /** The model by its label or, where there is none or it names no model, by the machine type. */
    public String modelOrMachines(Map<String, String> labels) {
        String labelled = model(labels);
        Machines machines = catalog.machines();
        return machines.type(catalog.machineType(labels))
                .filter(type -> labelled.isEmpty()
                        || type.gpu()
                                .filter(gpu -> !gpu.isLabelled(labelled)
                                        && machines.position(labelled).isEmpty())
                                .isPresent())
                .map(MachineType::model)
                .orElse(labelled);
    }

    /** Whether a provisioner will remove this taint from a node. One that has no pool label yet may be any provisioner's. */
    public boolean isStartupTaint(Taint taint, Map<String, String> labels) {
        String pool = pool(labels);
        return pool.isEmpty()
                ? learned.startupTaints.values().stream().anyMatch(taints -> covers(taints, taint))
                : covers(learned.startupTaints.getOrDefault(pool, List.of()), taint);
    }

    /** A key that every candidate answers for as it would for this one, given that none lists either. */
    public String likeUnlisted(String key) {
        if (dimension(key) != Dimension.OTHER || key.equals(Requirement.NODE_NAME) || catalog.isPoolWide(key)) {
            return key;
        }
        if (catalog.keys().daemon().contains(key)) {
            return "feature.node.kubernetes.io/?";
        }
        return catalog.platforms().stream()
                .flatMap(platform -> platform.domains().stream())
                .filter(key::startsWith)
                .map(domain -> domain + "?")
                .findFirst()
                .orElseGet(() -> catalog.keys().standard().contains(key) ? "kubernetes.io/?" : "?");
    }

    public String zone(Map<String, String> labels) {
        return first(catalog.keys().zones(), labels);
    }

    private static String first(List<String> keys, Map<String, String> labels) {
        for (String key : keys) {
            String value = labels.get(key);
            if (value != null && !value.isEmpty()) {
                return value;
            }
        }
        return "";
    }

    public ResourceKind kind(String name) {
        ResourceKind usual = usualKinds.get(name);
        return usual != null ? usual : workOutKind(name);
    }

    private ResourceKind workOutKind(String name) {
        if (matches(overrides.ignored(), name)) {
            return ResourceKind.IGNORED;
        }
        if (Syntax.isStandardResource(name)) {
            return ResourceKind.STANDARD;
        }
        if (catalog.resources().parameters().contains(name)) {
            return ResourceKind.IGNORED;
        }
        if (catalog.vendorOfResource(name).isPresent()
                || matches(overrides.accelerators(), name)
                || learned.deviceAccelerators.containsKey(name)) {
            return ResourceKind.ACCELERATOR;
        }
        if (name.startsWith(DEVICE_CLASS) || learned.otherDevices.contains(name)) {
            return ResourceKind.IGNORED;
        }
        if (catalog.resources().companions().contains(name)) {
            return ResourceKind.COMPANION;
        }
        return learned.advertised.contains(name)
                        && !catalog.resources().retired().containsKey(name)
                ? ResourceKind.ACCELERATOR
                : ResourceKind.UNKNOWN;
    }

    /** A retired name is an accelerator too, on the nodes that still have it. */
    public boolean isAccelerator(String name) {
        ResourceKind kind = kind(name);
        return kind == ResourceKind.ACCELERATOR
                || (kind == ResourceKind.UNKNOWN
                        && catalog.resources().retired().containsKey(name));
    }

    /** The accelerator names that are spelt out somewhere, most common first. */
    public List<String> acceleratorNames() {
        return Stream.concat(
                        catalog.vendors().stream().flatMap(vendor -> vendor.accelerators().listed().stream()),
                        overrides.accelerators().stream().filter(name -> !name.endsWith("*")))
                .toList();
    }

    /** The site's own accelerator names, as prefixes. No label tells whose hardware they stand for. */
    public List<String> configuredAcceleratorPrefixes() {
        return overrides.accelerators().stream()
                .map(name -> name.replace("*", ""))
                .toList();
    }

    /** The key by which nodes with this accelerator are usually tainted. */
    public String taintKey(String accelerator) {
        return catalog.vendorOfResource(accelerator)
                .or(() -> catalog.vendorOfModelName(accelerator))
                .map(Catalog.Vendor::base)
                .orElse(learned.deviceAccelerators.getOrDefault(accelerator, accelerator));
    }

    public TaintClass classify(Taint taint) {
        Catalog.Taints known = catalog.taints();
        if (known.isLifecycle(taint) || covers(overrides.transientTaints(), taint)) {
            return TaintClass.LIFECYCLE;
        }
        if (known.system().contains(taint.key())) {
            return TaintClass.SYSTEM;
        }
        if (isAccelerator(taint.key()) || covers(known.accelerator(), taint) || covers(overrides.tolerated(), taint)) {
            return known.speaksOfRepair(taint) ? TaintClass.LIFECYCLE : TaintClass.ACCELERATOR;
        }
        return TaintClass.RESERVED;
    }

    private static boolean covers(List<Taint> patterns, Taint taint) {
        return patterns.stream().anyMatch(pattern -> pattern.covers(taint));
    }

    private static boolean matches(List<String> patterns, String name) {
        for (String pattern : patterns) {
            if (pattern.endsWith("*")
                    ? name.regionMatches(0, pattern, 0, pattern.length() - 1)
                    : name.equals(pattern)) {
                return true;
            }
        }
        return false;
    }

    /** Whether only a node's word for it makes this an accelerator, so that we cannot say which names near it are real too. */
    public boolean isOnlyAdvertised(String name) {
        return learned.advertised.contains(name) && !matches(overrides.accelerators(), name);
    }

    /** The nominal memory of each device that a node with these labels gives out, in GiB; 0 if unknown. */
    public int gpuGib(Map<String, String> labels) {
        OptionalInt slice = Stream.of("cloud.google.com/gke-gpu-partition-size", "nvidia.com/gpu.product")
                .flatMapToInt(key -> Machines.sliceGib(labels.getOrDefault(key, "")).stream())
                .findFirst();
        if (slice.isPresent()) {
            return slice.getAsInt();
        }
        Machines machines = catalog.machines();
        IntStream known = IntStream.concat(
                machines.type(catalog.machineType(labels)).stream().mapToInt(MachineType::gpuGib),
                modelLabels.stream()
                        .filter(labels::containsKey)
                        .mapToInt(key -> machines.gibOf(labels.getOrDefault(key, ""))));
        // A card reports a little under its nominal size.
        String reported = labels.getOrDefault(GPU_MEMORY, "");
        return known.filter(gib -> gib > 0)
                .findFirst()
                .orElse(reported.matches("\\d{1,7}") ? (int) Math.ceil(Integer.parseInt(reported) / 1024.0) : 0);
    }

    /** The values from which {@link #gpuGib} follows. */
    public List<String> gpuLabels(Map<String, String> labels) {
        List<String> values = new ArrayList<>(List.of(
                catalog.machineType(labels),
                labels.getOrDefault("cloud.google.com/gke-gpu-partition-size", ""),
                labels.getOrDefault(GPU_MEMORY, "")));
        modelLabels.stream().map(labels::get).filter(Objects::nonNull).forEach(values::add);
        return values;
    }

    /** Whether this is the name of a DeviceClass that we have seen, and that is no accelerator. */
    public boolean isOtherDevice(String name) {
        return learned.otherDevices.contains(name);
    }

    /** Whether each unit of this resource is an accelerator, or may be, even if it is not looked for on nodes or no node has it yet. */
    public boolean countsAsAccelerators(String name) {
        if (name.startsWith(DEVICE_CLASS)) {
            return !isOtherDevice(name);
        }
        boolean accelerator = isAccelerator(name)
                || catalog.vendorOfResource(name).isPresent()
                || matches(overrides.accelerators(), name)
                || learned.deviceAccelerators.containsKey(name)
                || catalog.soundsLikeAnAccelerator(name);
        return accelerator && !catalog.isShareOfACard(name);
    }

    /** Whether a resource that is not judged as an accelerator may be one all the same. A policy holds its pods, since we cannot rule that out. */
    public boolean mayBeAccelerator(String name) {
        if (!name.contains("/")
                || isOtherDevice(name)
                || catalog.resources().companions().contains(name)
                || catalog.resources().parameters().contains(name)) {
            return false;
        }
        List<String> words = Syntax.words(name);
        return countsAsAccelerators(name)
                || !Collections.disjoint(words, catalog.resources().acceleratorWords())
                || (!name.contains("kubernetes.io/")
                        && Collections.disjoint(words, catalog.resources().ordinaryWords()));
    }

    /** Whether a second resource may stand for parts of the same cards as an accelerator's. MIG slices and other vendors' cards are devices of their own. */
    public boolean isAnotherMeasureOf(String accelerator, String other) {
        if (Machines.sliceGib(other).isPresent()
                || Machines.sliceGib(accelerator).isPresent()) {
            return false;
        }
        boolean otherVendors =
                catalog.vendorOfResource(other).isPresent() && !taintKey(other).equals(taintKey(accelerator));
        return catalog.resources().parameters().contains(other)
                || (!otherVendors
                        && (isAccelerator(other) || (catalog.isShareOfACard(other) && mayBeAccelerator(other))));
    }

    /** Whether a DeviceClass answers to this accelerator's name. */
    public boolean isOfADeviceClass(String name) {
        return learned.deviceAccelerators.containsKey(name);
    }
}
