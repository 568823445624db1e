package io.gpuusher.cluster;

import io.gpuusher.input.Field;
import io.gpuusher.inventory.NamespaceSettings;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Pod;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Namespaces that set a mode or defaults. */
final class Namespaces {
    private static final String MODE = "gpu-usher/mode";
    private static final List<String> DEFAULTS = List.of(Pod.POOL, Pod.ACCELERATOR, Pod.ZONE, Pod.INJECT);

    static final WatchedKind<NamespaceSettings> KIND = WatchedKind.of(
            "",
            "Namespace",
            "namespaces",
            "metadata(labels(" + MODE + ") annotations(" + String.join(" ", DEFAULTS) + "))",
            Namespaces::read);

    private Namespaces() {}

    private static Optional<NamespaceSettings> read(Field namespace) {
        Field annotations = namespace.get("metadata", "annotations");
        Map<String, String> defaults = DEFAULTS.stream()
                .map(annotations::get)
                .filter(Field::isPresent)
                .collect(Collectors.toUnmodifiableMap(Field::key, Field::text));
        return Optional.of(new NamespaceSettings(
                        defaults, namespace.get("metadata", "labels", MODE).text()))
                .filter(settings -> !settings.equals(NamespaceSettings.NONE));
    }
}
