package io.gpuusher.job;

import io.gpuusher.inventory.device.Claims;
import io.gpuusher.inventory.device.DeviceClaim;
import io.gpuusher.inventory.device.DeviceRequest;
import io.gpuusher.model.Container;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Syntax;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one pod uses up, with the devices of its claims. */
final class Charges {
    private Charges() {}

    /** By DeviceClass. A claim that pods share is not counted, and nor is a request that leaves any choice or may share its devices. */
    static Map<String, Long> devices(Pod pod, Claims claims) {
        return pod.deviceClaims().stream()
                .filter(reference -> reference.startsWith(DeviceClaim.TEMPLATE))
                .flatMap(reference -> Stream.ofNullable(claims.byReference().get(reference)))
                .flatMap(claim -> claim.requests().stream())
                .filter(request -> request.options().size() == 1)
                .map(request -> request.options().get(0))
                .filter(option -> !option.admin() && option.capacity().isEmpty())
                .collect(Collectors.toMap(
                        DeviceRequest.Option::deviceClass,
                        option -> Quantity.times(Math.max(1, option.count()), Quantity.ONE),
                        Quantity::add));
    }

    /** By the keys of a ResourceQuota. */
    static Map<String, Long> toQuota(Pod pod, Claims claims) {
        Map<String, Long> charges = new HashMap<>(Map.of("pods", Quantity.ONE, "count/pods", Quantity.ONE));
        Container.totals(pod.containers()).forEach((name, amount) -> {
            charges.put("requests." + name, amount);
            if (Syntax.isStandardResource(name)) {
                charges.put(name, amount);
            }
        });
        Container.limitTotals(pod.containers()).forEach((name, amount) -> {
            if (Syntax.isStandardResource(name) && !name.startsWith("hugepages-")) {
                charges.put("limits." + name, amount);
            }
        });
        devices(pod, claims)
                .forEach((name, amount) -> charges.put(name + ".deviceclass.resource.k8s.io/devices", amount));
        return charges;
    }
}
