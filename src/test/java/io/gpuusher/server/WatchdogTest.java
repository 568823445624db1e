package io.gpuusher.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class WatchdogTest {
    private final AtomicLong seconds = new AtomicLong();
    private final AtomicLong collecting = new AtomicLong();
    private final Watchdog watchdog =
            new Watchdog(() -> TimeUnit.SECONDS.toNanos(seconds.get()), () -> Duration.ofSeconds(collecting.get()));

    @Test
    void aTaskThatDoesNotEndIsAFault() {
        watchdog.watch("a review", () -> Duration.ofSeconds(seconds.get()));
        seconds.set(30);
        assertThat(watchdog.fault()).isEmpty();
        seconds.set(31);
        assertThat(watchdog.fault()).contains("a review has run for too long");
    }

    @Test
    void soIsCollectingGarbageForNearlyAllTheTime() {
        assertThat(LongStream.of(1, 9, 2).mapToObj(share -> {
                    seconds.addAndGet(10);
                    collecting.addAndGet(share);
                    watchdog.sample();
                    return watchdog.fault().isPresent();
                }))
                .containsExactly(false, true, false);
    }
}
