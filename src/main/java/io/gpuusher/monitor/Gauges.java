package io.gpuusher.monitor;

import com.google.common.collect.ImmutableList;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.ScaleUp;
import io.gpuusher.model.Quantity;
import io.gpuusher.telemetry.Metrics;
import io.gpuusher.usage.CardCount;
import io.gpuusher.usage.NodeUsage;
import io.gpuusher.usage.Usage;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The monitor's metrics. A scrape reads the last round's, whole. */
public final class Gauges {
    private enum Gauge {
        GPUS("Accelerators on live nodes: used, free or unavailable.", "pool", "model", "state"),
        GPUS_UNHEALTHY("Accelerators that a node has, and its device plugin does not offer.", "pool"),
        GPUS_HELD("Accelerators that a namespace's pods hold.", "namespace", "pool"),
        PODS_WAITING("Accelerator pods that have not started, by their main cause.", "namespace", "cause"),
        SCALE_UP_FAILING("1 while a pool cannot get nodes in a zone.", "pool", "zone"),
        MONITOR_LAST_ROUND_TIMESTAMP_SECONDS("When the monitor last saw the nodes and the pods as they are.");

        private final String help;
        private final ImmutableList<String> labels;

        Gauge(String help, String... labels) {
            this.help = help;
            this.labels = ImmutableList.copyOf(labels);
        }
    }

    private record Sample(Gauge family, List<String> labels) {}

    private final PrometheusRegistry registry = new PrometheusRegistry();
    private volatile Map<Sample, Long> samples = Map.of();

    /** @param hidden the labels whose metrics are not served */
    public Gauges(Set<String> hidden) {
        Stream.of(Gauge.values())
                .filter(family -> Collections.disjoint(family.labels, hidden))
                .forEach(family -> GaugeWithCallback.builder()
                        .name("gpu_usher_" + family.name().toLowerCase(Locale.ROOT))
                        .help(family.help)
                        .labelNames(family.labels.toArray(String[]::new))
                        .callback(report -> samples.forEach((sample, value) -> {
                            if (sample.family == family) {
                                report.call(value.doubleValue(), sample.labels.toArray(String[]::new));
                            }
                        }))
                        .register(registry));
    }

    public void update(Usage usage, Vocabulary vocabulary, Waits waits, Instant now) {
        Map<Sample, Long> next = new HashMap<>();
        usage.nodes().values().stream()
                .filter(node -> !node.units(vocabulary).isEmpty())
                .forEach(node -> count(node, vocabulary, next));
        waits.counts()
                .forEach((key, pods) -> add(
                        next,
                        Gauge.PODS_WAITING,
                        pods,
                        key.namespace(),
                        key.cause().label()));
        usage.scaleUps().values().stream()
                .flatMap(List::stream)
                .forEach(each -> next.merge(
                        new Sample(Gauge.SCALE_UP_FAILING, List.of(each.pool(), each.zone())),
                        each.state() == ScaleUp.Standing.FAILING ? 1L : 0L,
                        Math::max));
        add(next, Gauge.MONITOR_LAST_ROUND_TIMESTAMP_SECONDS, now.getEpochSecond());
        samples = next;
    }

    private static void count(NodeUsage node, Vocabulary vocabulary, Map<Sample, Long> samples) {
        String pool = node.node().pool(vocabulary);
        String model = node.model(vocabulary);
        CardCount cards = CardCount.of(node, true, vocabulary);
        add(samples, Gauge.GPUS, cards.used(), pool, model, "used");
        add(samples, Gauge.GPUS, cards.free(), pool, model, "free");
        add(samples, Gauge.GPUS, cards.unavailable(), pool, model, "unavailable");
        for (String unit : node.units(vocabulary)) {
            add(
                    samples,
                    Gauge.GPUS_UNHEALTHY,
                    Math.max(0, node.node().capacity().amount(unit) - node.allocatable(unit)) / Quantity.ONE,
                    pool);
            node.holders(unit).forEach((namespace, held) -> add(samples, Gauge.GPUS_HELD, held, namespace, pool));
        }
    }

    /** What is unknown is left out. */
    private static void add(Map<Sample, Long> samples, Gauge family, @Nullable Long value, String... labels) {
        if (value != null) {
            samples.merge(new Sample(family, List.of(labels)), value, Long::sum);
        }
    }

    public String scrape() {
        return Metrics.text(registry);
    }
}
