package io.gpuusher.config;

import io.gpuusher.input.Text;
import java.util.Optional;

/** What becomes of patches and denials. */
public enum Mode {
    ENFORCE,
    WARN,
    AUDIT;

    public String label() {
        return Text.label(this);
    }

    public static Optional<Mode> of(String label) {
        for (Mode mode : values()) {
            if (mode.name().equalsIgnoreCase(label)) {
                return Optional.of(mode);
            }
        }
        return Optional.empty();
    }
}
