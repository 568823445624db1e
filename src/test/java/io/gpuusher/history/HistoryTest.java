package io.gpuusher.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gpuusher.input.InputException;
import io.gpuusher.input.TextFile;
import io.gpuusher.report.HistoryReport;
import io.gpuusher.support.Golden;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The stored format, its rationing, and the report. */
class HistoryTest {
    private static final Instant NOON = Instant.parse("2026-01-31T12:00:00Z");

    private static Ledger refusals(String namespace, int count, Instant time) {
        return new Ledger(
                IntStream.range(0, count)
                        .boxed()
                        .collect(toMap(
                                at -> new Ledger.Subject(
                                        namespace, "Pod", "pod-" + at, "=cmd|x", "TOO_LARGE", "deny", true),
                                at -> Ledger.Occurrences.once(
                                        time, "[TOO_LARGE] No node holds it, \"ever\".\n  Fix: lower it."))),
                Map.of());
    }

    private static long kept(Ledger ledger, String namespace) {
        return ledger.in(namespace::equals).records().size();
    }

    @Test
    void versionOneIsWrittenAndReadToTheLetter() throws IOException {
        Ledger ledger = refusals("a", 3, NOON).plus(refusals("a", 1, NOON.plusSeconds(7_200)));
        Shard shard = new Shard(
                ledger.dropping(List.of(new Ledger.Subject("a", "Pod", "pod-2", "=cmd|x", "TOO_LARGE", "deny", true))),
                Map.of("replica", new Shard.Written(7, NOON)));
        Golden.check("history.json", shard.write() + "\n");
        assertThat(Shard.read(TextFile.resource("released/history.json"))).isEqualTo(shard);
        assertThat(Stream.of("default", "research", "ads").map(Shard::of)).containsExactly(1, 11, 0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"version\": 2} | format version \"2\"",
                "{\"version\": 1, \"names | not valid JSON",
                "[] | expected a mapping",
                "{\"version\": 1, \"namespaces\": {\"a\": {\"records\": [{\"message\": 3}]}}} | namespaces.a.records[0].message"
            })
    void whatIsDamagedOrLaterIsRefused(String text, String fault) {
        assertThatThrownBy(() -> Shard.read(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(fault);
    }

    @Test
    void aNamespaceThatNeedsRoomGivesUpItsOwnRecords() {
        Ledger full = Ledger.EMPTY;
        for (String namespace : List.of("a", "b", "c", "d")) {
            full = Rationing.fit(full.plus(refusals(namespace, 900, NOON)), Set.of(namespace));
        }
        Ledger flooded = Rationing.fit(full.plus(refusals("flood", 20_000, NOON.plusSeconds(60))), Set.of("flood"));
        assertThat(Stream.of("a", "b", "c", "d").map(namespace -> kept(flooded, namespace)))
                .containsOnly(900L);
        assertThat(kept(flooded, "flood") + flooded.dropped().get("flood").total())
                .isEqualTo(20_000);
        assertThat(new Shard(flooded, Map.of()).write().length()).isLessThan(900 << 10);
    }

    @Test
    void aSpanCountsOnlyItsOwnHoursAndOldDaysAreKeptAsOne() {
        Ledger ledger = IntStream.range(0, 240)
                .mapToObj(hours -> refusals("a", 1, NOON.minus(Duration.ofHours(hours))))
                .reduce(Ledger.EMPTY, Ledger::plus)
                .compacted(NOON);
        assertThat(HistoryReport.of(ledger.since(NOON.minus(Duration.ofHours(4))), Optional.empty())
                        .entries())
                .singleElement()
                .matches(line -> line.count() == 5);
        assertThat(ledger.records().values())
                .singleElement()
                .matches(seen ->
                        seen.counts().total() == 240 && seen.counts().byHour().size() < 60);
        assertThat(ledger.since(NOON.plusSeconds(1))).isEqualTo(Ledger.EMPTY);
    }

    @Test
    void theCsvKeepsTextAsText() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        HistoryReport.of(refusals("a", 2, NOON), Optional.of(HistoryReport.Grouping.USER))
                .printCsv(new PrintStream(out, true, UTF_8));
        assertThat(out.toString(UTF_8).lines())
                .last()
                .isEqualTo(
                        "a,Pod,,'=cmd|x,TOO_LARGE,deny,true,2,2026-01-31T12:00:00Z,2026-01-31T12:00:00Z,\"[TOO_LARGE] No node holds it, \"\"ever\"\". Fix: lower it.\"");
    }
}
