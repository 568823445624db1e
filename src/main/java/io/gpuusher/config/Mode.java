package io.gpuusher.config;

import io.gpuusher.input.Text;
import java.util.Arrays;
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
        return Arrays.stream(values())
                .filter(mode -> mode.name().equalsIgnoreCase(label))
                .findFirst();
    }
}
