package io.gpuusher.admission;

import io.gpuusher.input.Text;

/** What happens to an object. */
public enum Verdict {
    ALLOW,
    WARN,
    DENY;

    public String label() {
        return Text.label(this);
    }
}
