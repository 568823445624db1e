package io.gpuusher.cluster.dra;

import io.gpuusher.input.Field;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Taint;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A taint on the devices of a driver, a pool or one name, which their slices do not show. An empty part selects all. */
public record DeviceTaintRule(String driver, String pool, String device, Taint taint) {
    /** A rule with no selector taints nothing. */
    public static final WatchedKind<DeviceTaintRule> KIND = WatchedKind.of(
            "resource.k8s.io",
            "DeviceTaintRule",
            "devicetaintrules",
            "spec",
            rule -> Optional.of(rule.get("spec", "deviceSelector"))
                    .filter(Field::isPresent)
                    .map(selector -> new DeviceTaintRule(
                            selector.get("driver").text(),
                            selector.get("pool").text(),
                            selector.get("device").text(),
                            Device.taint(rule.get("spec", "taint")))));

    /** The slices with the rules' taints on their devices. */
    public static List<Slice> applyAll(List<DeviceTaintRule> rules, List<Slice> slices) {
        return rules.isEmpty()
                ? slices
                : slices.stream()
                        .map(slice -> slice.withDevices(IntStream.range(
                                        0, slice.devices().size())
                                .mapToObj(at -> slice.devices()
                                        .get(at)
                                        .tainted(rules.stream()
                                                .filter(rule -> rule.selects(slice, at))
                                                .map(DeviceTaintRule::taint)
                                                .toList()))
                                .toList()))
                        .toList();
    }

    private boolean selects(Slice slice, int position) {
        return (driver.isEmpty() || driver.equals(slice.driver()))
                && (pool.isEmpty() || pool.equals(slice.pool()))
                && (device.isEmpty() || device.equals(slice.names().get(position)));
    }
}
