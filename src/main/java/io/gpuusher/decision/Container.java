package io.gpuusher.decision;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * One place in a pod that asks for resources.
 *
 * @param path such as {@code spec.containers[0].resources}
 */
public record Container(String path, Role role, Map<String, Long> requests, Map<String, Long> limits) {
    public enum Role {
        APP,
        SIDECAR,
        INIT,
        OVERHEAD,
        POD_LEVEL
    }

    /** A limit stands in for a missing request. */
    public long amount(String name) {
        return requests.getOrDefault(name, limits.getOrDefault(name, 0L));
    }

    public Set<String> names() {
        if (requests.keySet().containsAll(limits.keySet())) {
            return Collections.unmodifiableSet(requests.keySet());
        }
        Set<String> names = new LinkedHashSet<>(requests.keySet());
        names.addAll(limits.keySet());
        return names;
    }

    Container changed(Consumer<Map<String, Long>> change) {
        Container copy = new Container(path, role, new LinkedHashMap<>(requests), new LinkedHashMap<>(limits));
        change.accept(copy.requests);
        change.accept(copy.limits);
        return copy;
    }
}
