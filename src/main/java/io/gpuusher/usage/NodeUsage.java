package io.gpuusher.usage;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import com.google.common.collect.Maps;
import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.Machines;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.model.Quantity;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What one node can allocate now, and who holds it. Free is counted here, and nowhere else. */
public final class NodeUsage {
    private final Candidate node;
    private final Map<String, Long> advertised;
    private final List<LivePod> pods;
    private final List<PublishedDevice> devices;
    private final Map<String, String> deviceHolders;
    private final Map<String, Long> requested = new HashMap<>();

    /**
     * @param advertised what its kubelet can allocate now
     * @param deviceHolders the namespace that has each allocated device, by the device's id
     */
    public NodeUsage(
            Candidate node,
            Map<String, Long> advertised,
            List<LivePod> pods,
            List<PublishedDevice> devices,
            Map<String, String> deviceHolders) {
        this.node = node;
        this.advertised = advertised;
        this.pods = pods;
        this.devices = devices;
        this.deviceHolders = deviceHolders;
        pods.forEach(pod -> pod.amounts().forEach((name, amount) -> requested.merge(name, amount, Quantity::add)));
        requested.put("pods", pods.size() * Quantity.ONE);
    }

    public Candidate node() {
        return node;
    }

    public List<LivePod> pods() {
        return pods;
    }

    public List<PublishedDevice> devices() {
        return devices;
    }

    /** What it can give in all now. A node that states no pod slots is taken to have enough. */
    public long allocatable(String resource) {
        return isServedByDra(resource)
                ? ofClass(resource).count() * Quantity.ONE
                : advertised.getOrDefault(resource, resource.equals("pods") ? Quantity.AMPLE : 0);
    }

    public long used(String resource) {
        return isServedByDra(resource)
                ? ofClass(resource).filter(this::isTaken).count() * Quantity.ONE
                : requested.getOrDefault(resource, 0L);
    }

    /** What is not held, whether or not the node takes pods. */
    public long unheld(String resource) {
        return Math.max(0, allocatable(resource) - used(resource));
    }

    public boolean isTaken(PublishedDevice device) {
        return deviceHolders.containsKey(device.id());
    }

    /** In whole units, by namespace. */
    public Map<String, Long> holders(String resource) {
        if (isServedByDra(resource)) {
            return ofClass(resource)
                    .flatMap(device -> Stream.ofNullable(deviceHolders.get(device.id())))
                    .collect(groupingBy(namespace -> namespace, TreeMap::new, counting()));
        }
        return pods.stream()
                .filter(pod -> pod.amounts().containsKey(resource))
                .collect(groupingBy(
                        LivePod::namespace,
                        TreeMap::new,
                        summingLong(pod -> pod.amounts().getOrDefault(resource, 0L) / Quantity.ONE)));
    }

    /** Whether a sharing layer keeps books of its own here, so that what is not requested need not be free. */
    public boolean isSharedByOthers(String resource, Vocabulary vocabulary) {
        if (isServedByDra(resource)) {
            return ofClass(resource).anyMatch(device -> device.divisible() && isTaken(device));
        }
        Catalog catalog = vocabulary.catalog();
        return pods.stream()
                        .anyMatch(pod -> catalog.placers().sharingSchedulers().contains(pod.scheduler()))
                || requested.keySet().stream()
                        .anyMatch(name -> !name.equals(resource)
                                && name.contains("/")
                                && vocabulary.isAnotherMeasureOf(resource, name));
    }

    /**
     * The resources by which its accelerators are counted, so that none is counted twice: whole cards and MIG slices, or failing those the
     * coarsest name that it has.
     */
    public List<String> units(Vocabulary vocabulary) {
        return units(node, vocabulary);
    }

    public static List<String> units(Candidate candidate, Vocabulary vocabulary) {
        Map<String, Long> all = new TreeMap<>(
                Maps.filterValues(candidate.capacity().accelerators(vocabulary), amount -> amount != Quantity.AMPLE));
        List<String> distinct = all.keySet().stream()
                .filter(name -> name.equals(vocabulary.taintKey(name))
                        ? vocabulary.catalog().vendorOfResource(name).isPresent()
                        : Machines.sliceGib(name).isPresent())
                .toList();
        if (!distinct.isEmpty()) {
            return distinct;
        }
        // A device may be of several classes, so the widest counts.
        Comparator<Map.Entry<String, Long>> best = comparingLong(each ->
                each.getKey().startsWith(Vocabulary.DEVICE_CLASS) ? Quantity.AMPLE - each.getValue() : each.getValue());
        return all.entrySet().stream().min(best).map(Map.Entry::getKey).stream().toList();
    }

    /** The scheduler turns to DRA for a name that no device plugin offers now. */
    private boolean isServedByDra(String resource) {
        return !devices.isEmpty()
                && advertised.getOrDefault(resource, 0L) == 0
                && ofClass(resource).findAny().isPresent();
    }

    private Stream<PublishedDevice> ofClass(String resource) {
        return devices.stream().filter(device -> device.resources().contains(resource));
    }

    /** As its labels say, or else its DRA devices; empty if neither does. */
    public String model(Vocabulary vocabulary) {
        String labelled = vocabulary.modelOrMachines(node.labels().fixed());
        return labelled.isEmpty()
                ? devices.stream()
                        .filter(device -> !device.resources().isEmpty())
                        .map(PublishedDevice::model)
                        .findFirst()
                        .orElse("")
                : labelled;
    }
}
