package io.gpuusher.inventory.device;

import io.gpuusher.input.Text;
import java.util.List;

/**
 * What a ResourceClaim, or a template for one, asks for.
 *
 * @param allocated whether it has its devices already, so that its selectors no longer matter
 */
public record DeviceClaim(List<DeviceRequest> requests, List<Constraint> constraints, boolean allocated) {
    public static final String TEMPLATE = "ResourceClaimTemplate/";

    /**
     * The devices of some requests must all have one value of an attribute, or each another.
     *
     * @param requests empty for all
     * @param mayBeDerived whether the claim works out attributes of its own, which no device shows
     */
    public record Constraint(List<String> requests, String attribute, boolean distinct, boolean mayBeDerived) {
        public boolean covers(DeviceRequest.Option option) {
            return requests.isEmpty()
                    || requests.stream()
                            .anyMatch(name ->
                                    option.name().equals(name) || option.name().startsWith(name + "/"));
        }
    }

    public List<DeviceRequest.Option> options() {
        return requests.stream().flatMap(request -> request.options().stream()).toList();
    }

    /** The name in a reference, which is {@code Kind/namespace/name}. */
    public static String nameIn(String reference) {
        return Text.name(reference.substring(reference.lastIndexOf('/') + 1));
    }
}
