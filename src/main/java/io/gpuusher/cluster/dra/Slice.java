package io.gpuusher.cluster.dra;

import io.gpuusher.cluster.node.Node;
import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Field;
import io.gpuusher.input.Interner;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Term;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A ResourceSlice.
 *
 * @param node empty if it is not tied to one
 * @param reach where such a slice can be used; no terms means everywhere
 * @param pool the devices of one pool may be spread over several slices, of which only the latest generation counts
 */
public record Slice(
        String driver,
        String node,
        List<Term> reach,
        String pool,
        long generation,
        long slicesInPool,
        List<Device> devices,
        List<String> names) {
    public static final WatchedKind<Slice> KIND = WatchedKind.of(
            "resource.k8s.io",
            "ResourceSlice",
            "resourceslices",
            "spec(driver nodeName nodeSelector perDeviceNodeSelection pool devices)",
            Slice::read);

    private static Optional<Slice> read(Field object) {
        Field spec = object.get("spec");
        String driver = spec.get("driver").text().intern();
        return Optional.of(new Slice(
                driver,
                spec.get("nodeName").text().intern(),
                ApiTypes.terms(spec.get("nodeSelector")),
                spec.get("pool", "name").text().intern(),
                spec.get("pool", "generation").number(0),
                spec.get("pool", "resourceSliceCount").number(1),
                spec.get("devices")
                        .map(device -> Device.read(
                                device,
                                driver,
                                spec.get("perDeviceNodeSelection").flag())),
                Interner.copy(
                        spec.get("devices").map(device -> device.get("name").text()))));
    }

    boolean reaches(Node other) {
        return reach.isEmpty()
                || reach.stream()
                        .anyMatch(term -> term.requirements().stream()
                                .allMatch(requirement -> requirement.isMetBy(
                                        requirement.key().equals(Requirement.NODE_NAME)
                                                ? Map.of(requirement.key(), other.name())
                                                : other.labels())));
    }

    Slice withDevices(List<Device> others) {
        return others.equals(devices)
                ? this
                : new Slice(driver, node, reach, pool, generation, slicesInPool, others, names);
    }
}
