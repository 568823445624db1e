package io.gpuusher.cluster.dra;

import io.gpuusher.input.Field;
import io.gpuusher.input.Interner;
import io.gpuusher.inventory.DeviceRequest;
import io.gpuusher.kube.WatchedKind;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** DRA claims and claim templates: for each of their requests, the DeviceClasses that would do. */
public final class DeviceClaims {
    public static final WatchedKind<List<DeviceRequest>> CLAIMS =
            kind("ResourceClaim", "spec(devices(requests))", claim -> claim.get("spec"));
    public static final WatchedKind<List<DeviceRequest>> TEMPLATES =
            kind("ResourceClaimTemplate", "spec(spec(devices(requests)))", template -> template.get("spec", "spec"));

    private DeviceClaims() {}

    private static WatchedKind<List<DeviceRequest>> kind(String name, String fields, UnaryOperator<Field> spec) {
        return WatchedKind.of(
                "resource.k8s.io",
                name,
                name.toLowerCase(Locale.ROOT) + "s",
                fields,
                object -> Optional.of(Interner.copy(
                        spec.apply(object).get("devices", "requests").map(DeviceClaims::request))));
    }

    /** Before v1beta2, a request holds the class itself. */
    private static DeviceRequest request(Field request) {
        List<Field> options = request.get("firstAvailable").isPresent()
                ? request.get("firstAvailable").items()
                : List.of(request.get("exactly").or(request));
        return new DeviceRequest(options.stream()
                .map(option -> new DeviceRequest.Option(
                        option.get("deviceClassName").text(),
                        option.get("allocationMode").text().equals("All")
                                ? DeviceRequest.ALL
                                : option.get("count").number(1)))
                .toList());
    }

    public static Map<String, List<DeviceRequest>> byReference(
            Function<WatchedKind<List<DeviceRequest>>, Map<String, List<DeviceRequest>>> facts) {
        Map<String, List<DeviceRequest>> claims = new HashMap<>();
        for (WatchedKind<List<DeviceRequest>> kind : List.of(CLAIMS, TEMPLATES)) {
            facts.apply(kind)
                    .forEach((key, requests) -> claims.put(kind.name() + "/" + WatchedKind.namespaced(key), requests));
        }
        return claims;
    }
}
