package io.gpuusher.cluster.dra;

import io.gpuusher.input.Field;
import io.gpuusher.input.Interner;
import io.gpuusher.inventory.device.DeviceClaim;
import io.gpuusher.inventory.device.DeviceRequest;
import io.gpuusher.kube.WatchedKind;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Reads DRA claims and claim templates. Those that ask for the same share one instance. */
public final class DeviceClaims {
    public static final WatchedKind<DeviceClaim> CLAIMS = kind(
            "ResourceClaim",
            "spec(devices(requests constraints)) status(allocation(devices(results(request))))",
            claim -> claim.get("spec"));
    public static final WatchedKind<DeviceClaim> TEMPLATES = kind(
            "ResourceClaimTemplate",
            "spec(spec(devices(requests constraints)))",
            template -> template.get("spec", "spec"));

    private DeviceClaims() {}

    private static WatchedKind<DeviceClaim> kind(String name, String fields, UnaryOperator<Field> spec) {
        return WatchedKind.of("resource.k8s.io", name, name.toLowerCase(Locale.ROOT) + "s", fields, object -> {
            Field devices = spec.apply(object).get("devices");
            return Optional.of(Interner.copy(new DeviceClaim(
                    devices.get("requests").map(DeviceClaims::request),
                    devices.get("constraints").map(DeviceClaims::constraint),
                    object.get("status", "allocation").isPresent()))); }).madeByTenants();
    }

    /** Before v1beta2, a request holds the class itself. */
    private static DeviceRequest request(Field request) {
        String name = request.get("name").text();
        return new DeviceRequest(
                request.get("firstAvailable").isPresent()
                        ? request.get("firstAvailable")
                                .map(option ->
                                        option(name + "/" + option.get("name").text(), option))
                        : List.of(option(name, request.get("exactly").or(request))));
    }

    private static DeviceRequest.Option option(String name, Field option) {
        return new DeviceRequest.Option(
                name,
                option.get("deviceClassName").text(),
                option.get("allocationMode").text().equals("All")
                        ? DeviceRequest.ALL
                        : option.get("count").number(1),
                DeviceClasses.selectors(option),
                option.get("adminAccess").flag(),
                option.get("capacity").isPresent());
    }

    private static DeviceClaim.Constraint constraint(Field constraint) {
        Field distinct = constraint.get("distinctAttribute");
        return new DeviceClaim.Constraint(
                constraint.get("requests").texts(),
                constraint.get("matchAttribute").or(distinct).text(),
                distinct.isPresent());
    }

    public static Map<String, DeviceClaim> byReference(
            Map<String, DeviceClaim> claims, Map<String, DeviceClaim> templates) {
        Map<String, DeviceClaim> all = new HashMap<>();
        claims.forEach((key, claim) -> all.put(CLAIMS.name() + "/" + WatchedKind.namespaced(key), claim));
        templates.forEach((key, claim) -> all.put(TEMPLATES.name() + "/" + WatchedKind.namespaced(key), claim));
        return all;
    }
}
