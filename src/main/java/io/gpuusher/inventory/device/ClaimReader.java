package io.gpuusher.inventory.device;

import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Field;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a ResourceClaim or a template for one, from a watch or from a review. */
public final class ClaimReader {
    public static final String GROUP = "resource.k8s.io";
    public static final Set<String> KINDS = Set.of("ResourceClaim", "ResourceClaimTemplate");

    private ClaimReader() {}

    public static DeviceClaim read(Field object) {
        Field devices = object.get("spec", "spec").or(object.get("spec")).get("devices");
        boolean derives = devices.get("requests").items().stream()
                .flatMap(request -> Stream.concat(
                        Stream.of(request.get("exactly")), request.get("firstAvailable").items().stream()))
                .anyMatch(option -> option.get("derivedAttributes").isPresent());
        return new DeviceClaim(
                devices.get("requests").map(ClaimReader::request),
                devices.get("constraints").map(constraint -> constraint(constraint, derives)),
                object.get("status", "allocation").isPresent());
    }

    /** Of a class or a request. */
    public static List<String> selectors(Field holder) {
        return holder.get("selectors")
                .map(selector -> selector.get("cel", "expression").text());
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
                selectors(option),
                option.get("adminAccess").flag(),
                ApiTypes.amounts(option.get("capacity", "requests")),
                option.get("tolerations").map(ApiTypes::toleration));
    }

    private static DeviceClaim.Constraint constraint(Field constraint, boolean mayBeDerived) {
        Field distinct = constraint.get("distinctAttribute");
        return new DeviceClaim.Constraint(
                constraint.get("requests").texts(),
                constraint.get("matchAttribute").or(distinct).text(),
                distinct.isPresent(),
                mayBeDerived);
    }
}
