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
    private static final String CLASS = "cloud.google.com/default-compute-class";
    private static final String CLASS_BUT_FOR_DAEMONS = CLASS + "-non-daemonset";
    private static final List<String> DEFAULTS = List.of(Pod.POOL, Pod.ACCELERATOR, Pod.ZONE, Pod.INJECT);

    static final WatchedKind<NamespaceSettings> KIND = WatchedKind.of(
            "",
            "Namespace",
            "namespaces",
            "metadata(labels(" + String.join(" ", MODE, CLASS, CLASS_BUT_FOR_DAEMONS) + ") annotations("
                    + String.join(" ", DEFAULTS) + "))",
            Namespaces::read);

    private Namespaces() {}

    private static Optional<NamespaceSettings> read(Field namespace) {
        Field labels = namespace.get("metadata", "labels");
        Field annotations = namespace.get("metadata", "annotations");
        Map<String, String> defaults = DEFAULTS.stream()
                .map(annotations::get)
                .filter(Field::isPresent)
                .collect(Collectors.toUnmodifiableMap(Field::key, Field::text));
        return Optional.of(new NamespaceSettings(
                        defaults,
                        labels.get(MODE).text(),
                        labels.get(CLASS).or(labels.get(CLASS_BUT_FOR_DAEMONS)).text()))
                .filter(settings -> !settings.equals(NamespaceSettings.NONE));
    }
}
