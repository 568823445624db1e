package io.gpuusher.input;

import java.time.Duration;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** Says how long one thread has been at its current piece of work. */
public final class BusyTimer {
    private volatile OptionalLong since = OptionalLong.empty();

    public <T> T time(Supplier<T> work) {
        since = OptionalLong.of(System.nanoTime());
        try {
            return work.get();
        } finally {
            since = OptionalLong.empty();
        }
    }

    /** Zero while it has none. */
    public Duration busyFor() {
        OptionalLong start = since;
        return start.isPresent() ? Duration.ofNanos(System.nanoTime() - start.getAsLong()) : Duration.ZERO;
    }
}
