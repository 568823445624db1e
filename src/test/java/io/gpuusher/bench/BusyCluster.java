package io.gpuusher.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gpuusher.support.RealCluster;
import io.gpuusher.support.Yaml;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.DoubleSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The monitor, {@code explain} and {@code pools} on clusters full of pods: for every 5 nodes, 150 pods, of which 20 have GPUs and 2 of those wait. */
final class BusyCluster {
    private static final int NAMESPACES = 100;
    private static final Pattern DISPATCHED = Pattern.compile(
            "apiserver_flowcontrol_dispatched_requests_total\\{flow_schema=\"service-accounts\".*} (\\S+)");

    private final Vertx vertx;
    private final RealCluster cluster;
    private final Fleet fleet;
    private int nodes;

    BusyCluster(Vertx vertx, RealCluster cluster, Fleet fleet) {
        this.vertx = vertx;
        this.cluster = cluster;
        this.fleet = fleet;
    }

    void measure() throws Exception {
        // The pods are made as the webhook would have left them.
        Stream.of("mutating", "validating")
                .forEach(kind ->
                        cluster.delete("/apis/admissionregistration.k8s.io/v1/" + kind + "webhookconfigurations"));
        Fleet.inParallel(
                0,
                NAMESPACES,
                at -> cluster.create("/api/v1/namespaces", Yaml.parse("{metadata: {name: team-" + at + "}}")));
        growTo(60);
        try (Subject monitor = Subject.monitor(vertx, cluster)) {
            awaitWaiting(monitor, 24);
            Thread.sleep(15_000);
            Benchmark.report("monitor, 60 nodes: API requests when idle", "%.2f a second", requestsPerSecond(40));
            Fleet.inParallel(0, 1000, at -> create(1_000_000 + at, 4, ""));
            // They are left to start for 30 s.
            Thread.sleep(25_000);
            Benchmark.report("monitor, 60 nodes: after 1,000 new waiting pods", "%.1f a second", requestsPerSecond(30));
            awaitWaiting(monitor, 1024);
            Benchmark.report("monitor, 60 nodes: peak resident memory", "%.0f MiB", monitor.mebibytes("VmHWM"));
        }
        Fleet.inParallel(0, 1000, at -> cluster.delete(path(1_000_000 + at) + "/pod-" + (1_000_000 + at)));
        growTo(500);
        Commands.prepare("explain", "-A", "--kubeconfig", cluster.kubeconfig());
        commands();
        growTo(5_000);
        commands();
        try (Subject monitor = Subject.monitor(vertx, cluster);
                AutoCloseable churn = fleet.churn(Fleet.Churn.RELABELLING)) {
            awaitWaiting(monitor, 2_000);
            Benchmark.report(
                    "monitor, 5,000 nodes: API requests while it announces", "%.1f a second", requestsPerSecond(60));
            Benchmark.report(
                    "monitor, 5,000 nodes: peak resident memory",
                    "%.0f MiB; ready in %.0f s; its last round ended %.0f s ago",
                    monitor.mebibytes("VmHWM"),
                    monitor.secondsToReady(),
                    Instant.now().getEpochSecond() - monitor.metric("gpu_usher_monitor_last_round_timestamp_seconds"));
        }
        Benchmark.report("  updates a second meanwhile", "%.0f", fleet.takeUpdatesPerSecond());
    }

    private void commands() throws IOException, InterruptedException {
        Commands.time("explain -A, " + nodes + " nodes", 0, "explain", "-A", "--kubeconfig", cluster.kubeconfig());
        Commands.time("pools, " + nodes + " nodes", 0, "pools", "--kubeconfig", cluster.kubeconfig());
    }

    /** Every node has 6 or 8 of its GPUs taken, so pods that ask for 4 wait. Only the GPU pods are marked as running. */
    private void growTo(int count) {
        fleet.growTo(count);
        Fleet.inParallel(nodes * 30, count * 30, at -> {
            int node = at / 30;
            boolean waits = at % 30 == 3 && node % 5 < 2;
            JsonNode pod = create(at, waits ? 4 : at % 30 < 4 ? 2 : 0, waits ? "" : "node-" + node);
            if (at % 30 < 4 && !waits) {
                cluster.markReady(pod);
            }
        });
        nodes = count;
    }

    private JsonNode create(int at, int gpus, String node) {
        ObjectNode pod = Yaml.pod(
                (gpus == 0 ? "" : "nvidia.com/gpu: " + gpus + ", ") + "cpu: 1, memory: 2Gi",
                "tolerations: [{key: nvidia.com/gpu, operator: Exists}]");
        pod.withObject("/metadata")
                .put("name", "pod-" + at)
                .putObject("labels")
                .put("app", "app-" + at % 5_000)
                .put("pod-template-hash", "h" + at % 5_000);
        if (node.isEmpty()) {
            pod.withObject("/spec/nodeSelector")
                    .put("cloud.google.com/gke-accelerator", "nvidia-model-" + at / 30 % 10);
        } else {
            pod.withObject("/spec").put("nodeName", node);
        }
        return cluster.create(path(at), pod);
    }

    private static String path(int pod) {
        return "/api/v1/namespaces/team-" + pod / 30 % NAMESPACES + "/pods";
    }

    private static void awaitWaiting(Subject monitor, int pods) {
        await().atMost(Duration.ofMinutes(5))
                .pollInterval(Duration.ofSeconds(2))
                .untilAsserted(() ->
                        assertThat(monitor.metric("gpu_usher_pods_waiting")).isEqualTo(pods));
    }

    /** Only the monitor has a service account here. */
    private double requestsPerSecond(int seconds) throws InterruptedException {
        DoubleSupplier sent = () -> DISPATCHED
                .matcher(cluster.metrics())
                .results()
                .mapToDouble(line -> Double.parseDouble(line.group(1)))
                .sum();
        double before = sent.getAsDouble();
        Thread.sleep(seconds * 1000L);
        return (sent.getAsDouble() - before) / seconds;
    }
}
