package io.gpuusher.inventory.candidate;

import java.util.Optional;
import java.util.Set;

/** Makes a candidate count only for pods that ask for it by a label, as GKE makes a class's pools only for that class's pods. Compared by value. */
public interface OptInLabel {
    Set<String> keys();

    boolean opensFor(String key, String value);

    /** A sentence on why its pool has no other candidate, if that looks like a mistake. */
    default Optional<String> whyNothingElse() {
        return Optional.empty();
    }

    /** Opens for one label. */
    record Exact(String key, String value) implements OptInLabel {
        @Override
        public Set<String> keys() {
            return Set.of(key);
        }

        @Override
        public boolean opensFor(String wantedKey, String wantedValue) {
            return value.equals(wantedValue);
        }
    }
}
