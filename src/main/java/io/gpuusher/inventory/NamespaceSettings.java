package io.gpuusher.inventory;

import com.google.common.collect.ImmutableMap;
import java.util.Map;

/**
 * What a namespace says about its pods.
 *
 * @param defaults its {@code gpu-usher/} annotations
 * @param mode its {@code gpu-usher/mode} label, or empty
 * @param computeClass the GKE class that its pods get if they name none, or empty
 */
public record NamespaceSettings(
        Map<String, String> defaults,
        String mode,
        String computeClass,
        TolerationWhitelist whitelist,
        Map<String, String> labels) {
    public static final NamespaceSettings NONE =
            new NamespaceSettings(Map.of(), "", "", TolerationWhitelist.ALL, Map.of());

    /** The same once a manifest is applied to it, which leaves the labels and annotations that it does not name. */
    public NamespaceSettings with(NamespaceSettings applied) {
        return new NamespaceSettings(
                ImmutableMap.<String, String>builder()
                        .putAll(defaults)
                        .putAll(applied.defaults)
                        .buildKeepingLast(),
                applied.mode.isEmpty() ? mode : applied.mode,
                applied.computeClass.isEmpty() ? computeClass : applied.computeClass,
                applied.whitelist.equals(TolerationWhitelist.ALL) ? whitelist : applied.whitelist,
                ImmutableMap.<String, String>builder()
                        .putAll(labels)
                        .putAll(applied.labels)
                        .buildKeepingLast());
    }
}
