package io.gpuusher.cluster.source;

import static java.util.Objects.requireNonNull;

import io.gpuusher.kube.WatchedKind;
import java.util.List;
import java.util.Map;

/** The objects of the kinds that one source has declared. */
public record SourceObjects(Map<WatchedKind<?>, List<?>> byKind) {
    @SuppressWarnings("unchecked") // Each list was made for its key.
    <T> List<T> of(WatchedKind<T> kind) {
        return (List<T>) requireNonNull(byKind.get(kind), "a source must declare what it reads");
    }
}
