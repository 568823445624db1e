package io.gpuusher.inventory;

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
}
