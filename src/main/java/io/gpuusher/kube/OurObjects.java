package io.gpuusher.kube;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.gpuusher.input.Field;
import java.util.Optional;

/** The label on what we store, by which the commands find an installed webhook's ConfigMaps. */
public final class OurObjects {
    public static final String LABEL = "app.kubernetes.io/name";
    public static final String NAME = "gpu-usher";

    private OurObjects() {}

    /** With the version that we read, so that the write fails if anyone has written since. */
    public static ObjectMeta metadata(String name, Optional<Field> read) {
        return new ObjectMetaBuilder()
                .withName(name)
                .addToLabels(LABEL, NAME)
                .withResourceVersion(
                        read.map(old -> old.get("metadata", "resourceVersion").text())
                                .orElse(null))
                .build();
    }
}
