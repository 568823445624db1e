package io.gpuusher.kube;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.gpuusher.input.Field;
import java.util.Optional;
import java.util.function.Function;

/** What we store in the cluster: its label, by which the commands find it, and writes that never undo another replica's. */
public final class OurObjects {
    public static final String LABEL = "app.kubernetes.io/name";
    public static final String NAME = "gpu-usher";

    private static final int ATTEMPTS = 8;

    private OurObjects() {}

    /**
     * Creates or changes an object, starting again if anyone else writes it meanwhile.
     *
     * @param change from the stored object, if there is one, to what should be written, if anything should
     */
    public static void update(Api api, String path, Function<Optional<Field>, Optional<?>> change) {
        for (int attempt = 1; ; attempt++) {
            Optional<Field> stored = api.get(path);
            try {
                change.apply(stored).ifPresent(write -> {
                    if (stored.isEmpty()) {
                        api.createNamed(path, write);
                    } else {
                        api.patch(path, write);
                    }
                });
                return;
            } catch (ApiException e) {
                if (!e.isConflict() || attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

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
