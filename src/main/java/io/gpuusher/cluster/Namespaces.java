package io.gpuusher.cluster;

import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Documents;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.inventory.NamespaceSettings;
import io.gpuusher.inventory.TolerationWhitelist;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Pod;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Namespaces: their mode, their defaults, and the labels that a policy may select them by. */
final class Namespaces {
    private static final String MODE = "gpu-usher/mode";
    private static final String WHITELIST = "scheduler.alpha.kubernetes.io/tolerationsWhitelist";
    private static final String CLASS = "cloud.google.com/default-compute-class";
    private static final String CLASS_BUT_FOR_DAEMONS = CLASS + "-non-daemonset";

    static final WatchedKind<NamespaceSettings> KIND = WatchedKind.of(
            "",
            "Namespace",
            "namespaces",
            "metadata(labels annotations(" + WHITELIST + " " + String.join(" ", Pod.REQUEST_ANNOTATIONS) + "))",
            Namespaces::read);

    private Namespaces() {}

    private static Optional<NamespaceSettings> read(Field namespace) {
        Field labels = namespace.get("metadata", "labels");
        Field annotations = namespace.get("metadata", "annotations");
        Map<String, String> defaults = Pod.REQUEST_ANNOTATIONS.stream()
                .map(annotations::get)
                .filter(Field::isPresent)
                .collect(Collectors.toUnmodifiableMap(Field::key, Field::text));
        return Optional.of(new NamespaceSettings(
                defaults,
                labels.get(MODE).text(),
                labels.get(CLASS).or(labels.get(CLASS_BUT_FOR_DAEMONS)).text(),
                whitelist(annotations.get(WHITELIST).text()),
                Map.copyOf(labels.textMap())));
    }

    private static TolerationWhitelist whitelist(String json) {
        try {
            return json.isBlank()
                    ? TolerationWhitelist.ALL
                    : new TolerationWhitelist(Documents.single(json)
                            .map(entry -> new TolerationWhitelist.Entry(
                                    ApiTypes.toleration(entry),
                                    entry.get("tolerationSeconds").isPresent())));
        } catch (InputException malformed) {
            // The plugin then refuses every pod, whatever we add; and one namespace must not blind us to all.
            return TolerationWhitelist.ALL;
        }
    }
}
