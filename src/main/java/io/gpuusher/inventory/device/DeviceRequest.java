package io.gpuusher.inventory.device;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.model.Toleration;
import java.util.List;
import java.util.Map;

/**
 * One request of a DRA claim.
 *
 * @param options any one of which will do
 */
public record DeviceRequest(List<Option> options) {
    /** The count of a request for every device that matches. */
    public static final long ALL = -1;

    /**
     * One way to meet a request.
     *
     * @param name as constraints spell it: {@code request}, or {@code request/alternative}
     * @param selectors CEL expressions, all of which a device must pass after those of its class
     * @param admin whether it may have devices that others have too
     * @param capacity what it needs of each device, by the capacity's name
     */
    public record Option(
            String name,
            String deviceClass,
            long count,
            List<String> selectors,
            boolean admin,
            Map<String, Long> capacity,
            List<Toleration> tolerations) {
        public String resource() {
            return Vocabulary.DEVICE_CLASS + deviceClass;
        }
    }

    public List<String> resources() {
        return options.stream().map(Option::resource).distinct().toList();
    }
}
