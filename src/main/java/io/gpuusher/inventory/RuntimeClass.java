package io.gpuusher.inventory;

import io.gpuusher.model.Toleration;
import java.util.List;
import java.util.Map;

/** What the API server adds to a pod that names this class. */
public record RuntimeClass(Map<String, String> nodeSelector, List<Toleration> tolerations, Map<String, Long> overhead) {
    public static final RuntimeClass NONE = new RuntimeClass(Map.of(), List.of(), Map.of());
}
