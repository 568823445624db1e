package io.gpuusher.cluster.dra;

import static java.util.stream.Collectors.toSet;

import io.gpuusher.cluster.node.Node;
import io.gpuusher.input.Interner;
import io.gpuusher.model.Quantity;
import io.gpuusher.usage.PublishedDevice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The devices that one node can use. An instance lasts as long as its slices, so it is compared by identity. */
final class NodeDevices {
    private final List<Slice> slices;
    private final List<Device> devices = new ArrayList<>();
    private final List<Slice> published = new ArrayList<>();
    private final boolean partial;
    private final String description;

    NodeDevices(List<Slice> slices, DeviceClasses classes) {
        this.slices = slices;
        boolean whole = true;
        for (List<Slice> pool : slices.stream()
                .collect(Collectors.groupingBy(
                        slice -> slice.driver() + "/" + slice.pool(), TreeMap::new, Collectors.toList()))
                .values()) {
            long latest = pool.stream().mapToLong(Slice::generation).max().orElseThrow();
            List<Slice> current =
                    pool.stream().filter(slice -> slice.generation() == latest).toList();
            current.forEach(slice -> devices.addAll(slice.devices()));
            published.addAll(current);
            whole &= current.size() >= current.get(0).slicesInPool();
        }
        partial = !whole;
        description = devices.stream()
                .filter(device -> classes.accelerators().stream().anyMatch(each -> each.mayBeOf(device.driver())))
                .collect(Collectors.groupingBy(Device::describe, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(model -> model.getValue() + " x " + model.getKey())
                .collect(Collectors.joining(" + "))
                .intern();
    }

    List<Slice> slices() {
        return slices;
    }

    List<Device> devices() {
        return devices;
    }

    /** Whether a driver has yet to publish some of its slices. */
    boolean isPartial() {
        return partial;
    }

    /** Its accelerators, in words; empty if it has none. */
    String description() {
        return description;
    }

    /** The node, with as much of each class's names as it has devices that the class may select, unless a device plugin serves that name. */
    Node addTo(Node node, DeviceClasses classes) {
        Map<String, Long> amounts = new HashMap<>(node.amounts());
        for (DeviceClasses.DeviceClass each : classes.accelerators()) {
            List<Device> own = devices.stream()
                    .filter(device -> classes.maySelect(each, device))
                    .toList();
            long most =
                    partial || own.stream().anyMatch(Device::shareable) ? Quantity.AMPLE : own.size() * Quantity.ONE;
            if (!own.isEmpty()) {
                each.names()
                        .forEach(name -> amounts.merge(
                                name.intern(),
                                most,
                                (advertised, published) ->
                                        advertised > 0 && !node.idle().contains(name) ? advertised : published));
            }
        }
        return node.withAmounts(Map.copyOf(amounts));
    }

    /** Its devices, in the order in which claims see them. */
    List<PublishedDevice> listed(DeviceClasses classes) {
        return published.stream()
                .flatMap(slice -> IntStream.range(0, slice.devices().size()).mapToObj(at -> {
                    Device device = slice.devices().get(at);
                    return new PublishedDevice(
                            slice.driver() + "/" + slice.pool() + "/"
                                    + slice.names().get(at),
                            Interner.copy(classes.accelerators().stream()
                                    .filter(each -> classes.maySelect(each, device))
                                    .flatMap(each -> each.names().stream())
                                    .collect(toSet())),
                            device.model(),
                            device.shareable() || device.overlaps());
                }))
                .toList();
    }
}
