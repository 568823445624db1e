package io.gpuusher.cluster.memory;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/**
 * For how long pools are remembered, and the time to reckon from.
 *
 * @param now in coarse steps, so that most builds find that nothing has changed
 */
public record Retention(Duration period, Instant now) {
    private static final Duration LONGEST_REFRESH = Duration.ofHours(6);

    static Retention at(Instant time, Duration period) {
        long step = Math.min(60, new Retention(period, time).refresh().toSeconds());
        return new Retention(period, Instant.ofEpochSecond(time.getEpochSecond() / step * step));
    }

    boolean isOn() {
        return !period.isZero();
    }

    private Duration refresh() {
        return isOn()
                ? Collections.min(List.of(LONGEST_REFRESH, period.dividedBy(10).plusSeconds(1)))
                : LONGEST_REFRESH;
    }

    /** What was stored before this is written again, with a new time. */
    Instant staleBefore() {
        return now.minus(refresh());
    }

    /** What was last seen before this is forgotten. A stored time lags by up to one refresh, and a pool must not be forgotten early. */
    Instant horizon() {
        return staleBefore().minus(period);
    }
}
