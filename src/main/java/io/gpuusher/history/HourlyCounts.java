package io.gpuusher.history;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** How often something happened, by the hour since 1970. After two days, a day's hours are kept as one. */
public record HourlyCounts(SortedMap<Long, Long> byHour) {
    static final HourlyCounts NONE = new HourlyCounts(new TreeMap<>());
    private static final int HOURS_KEPT_APART = 48;
    private static final int DAY = 24;

    static HourlyCounts of(Instant time, long count) {
        return new HourlyCounts(new TreeMap<>(Map.of(hour(time), count)));
    }

    private static long hour(Instant time) {
        return Duration.between(Instant.EPOCH, time).toHours();
    }

    HourlyCounts plus(HourlyCounts other) {
        SortedMap<Long, Long> sum = new TreeMap<>(byHour);
        other.byHour.forEach((hour, count) -> sum.merge(hour, count, Long::sum));
        return new HourlyCounts(sum);
    }

    /** From the start of that hour; or of that day, where its hours are one. */
    HourlyCounts since(Instant start) {
        return new HourlyCounts(new TreeMap<>(byHour.tailMap(hour(start))));
    }

    /** An old day is kept under its last hour, so that any start within the day finds it. */
    HourlyCounts compacted(Instant now) {
        SortedMap<Long, Long> compact = new TreeMap<>();
        byHour.forEach((hour, count) -> compact.merge(
                hour(now) - hour > HOURS_KEPT_APART ? hour - hour % DAY + DAY - 1 : hour, count, Long::sum));
        return new HourlyCounts(compact);
    }

    public long total() {
        return byHour.values().stream().mapToLong(count -> count).sum();
    }
}
