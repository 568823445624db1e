package io.gpuusher.inventory;

import io.gpuusher.catalog.Vocabulary;
import java.util.List;

/**
 * One request of a DRA claim.
 *
 * @param options any one of which will do
 */
public record DeviceRequest(List<Option> options) {
    /** The count of a request for every device that matches. */
    public static final long ALL = -1;

    public record Option(String deviceClass, long count) {
        public String resource() {
            return Vocabulary.DEVICE_CLASS + deviceClass;
        }
    }

    public List<String> resources() {
        return options.stream().map(Option::resource).distinct().toList();
    }
}
