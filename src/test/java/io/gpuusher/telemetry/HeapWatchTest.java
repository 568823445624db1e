package io.gpuusher.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.input.Json;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class HeapWatchTest {
    @Test
    void itWarnsOnceEachTimeThatTheHeapFills() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        List<Double> shares = List.of(0.5, 0.9, 0.78, 0.95, 0.6, 0.81);
        HeapWatch watch = new HeapWatch(shares.iterator()::next);
        try (JsonLog log = new JsonLog(out)) {
            shares.forEach(unused -> watch.check());
        }
        assertThat(out.toString(UTF_8)
                        .lines()
                        .filter(line -> line.contains("raise resources.limits.memory"))
                        .map(line -> Json.MAPPER.readTree(line).path("percent").asInt()))
                .containsExactly(90, 81);
    }

    @Test
    void itMeasuresWhatACollectionLeaves() {
        System.gc();
        assertThat(HeapWatch.measure()).isStrictlyBetween(0.0, 1.0);
    }
}
