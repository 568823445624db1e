package io.gpuusher.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gpuusher.admission.Modes;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.Verdict;
import io.gpuusher.config.ConfigFile;
import io.gpuusher.config.Mode;
import io.gpuusher.decision.message.Code;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Source;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prometheus metrics. Every label value comes from a fixed set, never from a request. */
public final class Metrics {
    private static final String PREFIX = "gpu_usher_";

    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final Counter decisions =
            counter("decisions", "Decisions on objects that ask for an accelerator.", "verdict", "code", "mode");
    private final Counter patches = counter("patches", "Pods that were patched.");
    private final Counter refusals = counter("http_errors", "Requests that got no admission response.", "status");
    private final Histogram latency = Histogram.builder()
            .name(PREFIX + "review_duration_seconds")
            .help("Time from a review's headers to its answer.")
            .labelNames("endpoint")
            .classicOnly()
            .classicUpperBounds(0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2)
            .withoutExemplars()
            .register(registry);

    public Metrics() {
        // A series must exist at zero for an alert to see its first increase.
        refusals.initLabelValues("500");
        Stream.of("mutate", "validate", "record").forEach(latency::initLabelValues);
        for (Mode mode : Mode.values()) {
            decisions.initLabelValues(Verdict.ALLOW.label(), "", mode.label());
            for (Code code : Code.values()) {
                Modes.verdictsIn(mode)
                        .forEach(verdict -> decisions.initLabelValues(verdict.label(), code.name(), mode.label()));
            }
        }
    }

    private Counter counter(String name, String help, String... labels) {
        return Counter.builder()
                .name(PREFIX + name + "_total")
                .help(help)
                .labelNames(labels)
                .withoutExemplars()
                .register(registry);
    }

    void decided(Outcome outcome) {
        decisions
                .labelValues(
                        outcome.verdict().label(),
                        outcome.codeLabel(),
                        outcome.mode().label())
                .inc();
    }

    void patched() {
        patches.inc();
    }

    public void refused(int status) {
        refusals.labelValues(Integer.toString(status)).inc();
    }

    public void answered(String endpoint, long nanos) {
        latency.labelValues(endpoint).observe(nanos / 1e9);
    }

    public void reportInventory(Set<Source> sources, Supplier<Snapshot> snapshots, Supplier<Duration> age) {
        gauge(
                "inventory_age_seconds",
                "Time since the nodes were last confirmed to be current.",
                () -> age.get().toMillis() / 1e3);
        gauge(
                "inventory_blind_spots",
                "Sources that cannot be read. Above zero, only wrong names are denied.",
                () -> snapshots.get().inventory().blindSpots().size());
        GaugeWithCallback.builder()
                .name(PREFIX + "candidates")
                .help("Things that a pod could run on.")
                .labelNames("source")
                .callback(report -> {
                    Map<Source, Long> counts = snapshots.get().inventory().index().candidates().stream()
                            .collect(Collectors.groupingBy(Candidate::source, Collectors.counting()));
                    for (Source source : sources) {
                        report.call(counts.getOrDefault(source, 0L).doubleValue(), source.label());
                    }
                })
                .register(registry);
    }

    public void reportCertificate(Supplier<Optional<Instant>> expiry) {
        gauge(
                "certificate_expiry_timestamp_seconds",
                "When the serving certificate expires; 0 without one.",
                () -> expiry.get().orElse(Instant.EPOCH).toEpochMilli() / 1e3);
    }

    public void reportPolicy(IntSupplier unknownNames) {
        gauge(
                "policy_unknown_names",
                "Pools and models in the policy that are not live, remembered, declared or in the catalog.",
                unknownNames::getAsInt);
    }

    public void reportWebhookConfigurations(IntSupplier missing) {
        gauge(
                "webhook_configurations_missing",
                "How many of the two webhook configurations do not exist.",
                missing::getAsInt);
    }

    public void reportConfig(Optional<ConfigFile> file, Supplier<String> hash) {
        GaugeWithCallback.builder()
                .name(PREFIX + "config_live")
                .help("1 for the hash of the configuration that is in use.")
                .labelNames("hash")
                .callback(report -> report.call(1, hash.get()))
                .register(registry);
        gauge(
                "config_valid",
                "0 while the configuration file holds an edit that was refused.",
                () -> file.map(ConfigFile::isValid).orElse(true) ? 1 : 0);
        CounterWithCallback.builder()
                .name(PREFIX + "config_reloads_total")
                .help("Edits to the configuration file.")
                .labelNames("result")
                .callback(report -> {
                    report.call(file.map(ConfigFile::reloads).orElse(0L).doubleValue(), "success");
                    report.call(file.map(ConfigFile::failures).orElse(0L).doubleValue(), "failure");
                })
                .register(registry);
    }

    public void reportHistory(IntSupplier unwritable) {
        gauge(
                "history_unwritable",
                "The history's ConfigMaps that could not be written at the last attempt.",
                unwritable::getAsInt);
    }

    public void reportHeap(DoubleSupplier share) {
        gauge("heap_used_ratio", "The share of the heap that lasting objects fill.", share);
    }

    public void reportPoolMemory(BooleanSupplier lost) {
        gauge(
                "pool_memory_overflowed",
                "1 while a pool without nodes has been forgotten for want of room.",
                () -> lost.getAsBoolean() ? 1 : 0);
    }

    public void reportLosses(LongSupplier logLines, LongSupplier events, LongSupplier history) {
        CounterWithCallback.builder()
                .name(PREFIX + "audit_records_dropped_total")
                .help("Log lines, Events and counts for the history that there was no room for.")
                .labelNames("kind")
                .callback(report -> {
                    report.call((double) logLines.getAsLong(), "log");
                    report.call((double) events.getAsLong(), "event");
                    report.call((double) history.getAsLong(), "history");
                })
                .register(registry);
    }

    private void gauge(String name, String help, DoubleSupplier value) {
        GaugeWithCallback.builder()
                .name(PREFIX + name)
                .help(help)
                .callback(report -> report.call(value.getAsDouble()))
                .register(registry);
    }

    public String scrape() {
        return text(registry);
    }

    public static String text(PrometheusRegistry registry) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(text, registry.scrape());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString(UTF_8);
    }
}
