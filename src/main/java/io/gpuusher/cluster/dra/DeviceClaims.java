package io.gpuusher.cluster.dra;

import io.gpuusher.input.Field;
import io.gpuusher.input.Interner;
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
    public static final WatchedKind<List<List<String>>> CLAIMS =
            kind("ResourceClaim", "spec(devices(requests))", claim -> claim.get("spec"));
    public static final WatchedKind<List<List<String>>> TEMPLATES =
            kind("ResourceClaimTemplate", "spec(spec(devices(requests)))", template -> template.get("spec", "spec"));

    private DeviceClaims() {}

    private static WatchedKind<List<List<String>>> kind(String name, String fields, UnaryOperator<Field> spec) {
        return WatchedKind.of(
                "resource.k8s.io",
                name,
                name.toLowerCase(Locale.ROOT) + "s",
                fields,
                object -> Optional.of(Interner.copy(
                        spec.apply(object).get("devices", "requests").map(DeviceClaims::classes))));
    }

    /** Before v1beta2, a request holds the class itself. */
    private static List<String> classes(Field request) {
        List<Field> options = request.get("firstAvailable").isPresent()
                ? request.get("firstAvailable").items()
                : List.of(request.get("exactly").or(request));
        return options.stream()
                .map(option -> option.get("deviceClassName").text())
                .distinct()
                .toList();
    }

    public static Map<String, List<List<String>>> byReference(
            Function<WatchedKind<List<List<String>>>, Map<String, List<List<String>>>> facts) {
        Map<String, List<List<String>>> claims = new HashMap<>();
        for (WatchedKind<List<List<String>>> kind : List.of(CLAIMS, TEMPLATES)) {
            facts.apply(kind)
                    .forEach((key, requests) -> claims.put(kind.name() + "/" + WatchedKind.namespaced(key), requests));
        }
        return claims;
    }
}
