package io.gpuusher.cluster.dra;

import io.gpuusher.input.Interner;
import io.gpuusher.inventory.device.ClaimReader;
import io.gpuusher.inventory.device.DeviceClaim;
import io.gpuusher.kube.WatchedKind;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads DRA claims and claim templates. Those that ask for the same share one instance. */
public final class DeviceClaims {
    public static final WatchedKind<DeviceClaim> CLAIMS =
            kind("ResourceClaim", "spec(devices(requests constraints)) status(allocation(devices(results(request))))");
    public static final WatchedKind<DeviceClaim> TEMPLATES =
            kind("ResourceClaimTemplate", "spec(spec(devices(requests constraints)))");

    private DeviceClaims() {}

    public static Map<String, DeviceClaim> byReference(
            Map<String, DeviceClaim> claims, Map<String, DeviceClaim> templates) {
        Map<String, DeviceClaim> all = new HashMap<>();
        claims.forEach((key, claim) -> all.put(CLAIMS.name() + "/" + WatchedKind.namespaced(key), claim));
        templates.forEach((key, claim) -> all.put(TEMPLATES.name() + "/" + WatchedKind.namespaced(key), claim));
        return all;
    }

    private static WatchedKind<DeviceClaim> kind(String name, String fields) {
        return WatchedKind.of(
                        ClaimReader.GROUP,
                        name,
                        name.toLowerCase(Locale.ROOT) + "s",
                        fields,
                        object -> Optional.of(Interner.copy(ClaimReader.read(object))))
                .madeByTenants();
    }
}
