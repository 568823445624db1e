package io.gpuusher.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gpuusher.input.Json;
import io.gpuusher.input.Text;
import io.gpuusher.input.TextFile;
import io.gpuusher.support.Answered;
import io.gpuusher.support.Costly;
import io.gpuusher.support.Devices;
import io.gpuusher.support.RealCluster;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The measurements of docs/benchmarks.md, in order. Started by {@code e2e/bench}. */
public final class Benchmark {
    private static final String WEBHOOKS = "/apis/admissionregistration.k8s.io/v1/%swebhookconfigurations";

    private final Vertx vertx = Vertx.vertx(new VertxOptions().setUseDaemonThread(true));
    private final RealCluster cluster;
    private final Fleet fleet;
    private final ObjectNode pod = Yaml.object(TextFile.resource("bench/pod.yaml"));
    private final JsonNode misplaced = Json.MAPPER.readTree(pod.toString().replace("us-east1-b", "us-east1-d"));

    /** Where the machine could not keep up the stated load. That fails the run, but after its other figures. */
    private final SoftAssertions conditions = new SoftAssertions();

    private Benchmark() throws IOException {
        cluster = new RealCluster(vertx);
        fleet = new Fleet(cluster);
    }

    public static void main(String[] args) throws Exception {
        Benchmark benchmark = new Benchmark();
        if (args.length > 1) {
            benchmark.compare(List.of(System.getenv("BENCH_ROOTS").split(" ")));
        } else if (args.length > 0 && args[0].equals("usage")) {
            new BusyCluster(benchmark.vertx, benchmark.cluster, benchmark.fleet).measure();
        } else if (args.length > 0) {
            benchmark.soak();
        } else {
            benchmark.smallCluster();
            benchmark.largeCluster();
            benchmark.devices();
            benchmark.largestCluster();

            Commands.measure(benchmark.pod);
            benchmark.conditions.assertAll();
        }
    }

    private void smallCluster() throws Exception {
        fleet.growTo(60);
        Path review = body(pod);
        report("review size", "%d bytes", Files.size(review));
        startUp();
        coldReplica();
        try (Subject webhook = new Subject(vertx, cluster)) {
            report(
                    "first five seconds under full load",
                    "%.0f a second",
                    load(webhook, "/mutate", pod).rate(5));
            List<Load> ours = warmLoads(webhook);
            try (Peers peers = new Peers(vertx, review)) {
                double[] rates = Load.perSecond(
                        ours.get(0),
                        ours.get(1),
                        ours.get(2),
                        peers.floor().warmedUp(25),
                        peers.opa().warmedUp(5));
                throughput("60 nodes", rates, webhook);
                report("no-work floor", "%.0f a second; /mutate is %.0f%% of it", rates[3], 100 * rates[0] / rates[3]);
                report("OPA", "%.0f a second; /mutate is %.1f times it", rates[4], rates[0] / rates[4]);
            }

            podCreation(webhook);
            nodePools(webhook);
        }
    }

    /** A second server, whose cluster has the same nodes and 400 NodePools that are open to every machine type, in turns with the first. */
    private void nodePools(Subject plain) throws Exception {
        RealCluster other = new RealCluster(vertx, Subject.WORK.resolve("idle"));
        Fleet karpenter = new Fleet(other);
        karpenter.growTo(60);
        try (AutoCloseable pools = karpenter.addNodePools(400);
                Subject webhook = Subject.beside(vertx, other)) {
            report(
                    "400 NodePools: candidates",
                    "%.0f, ready in %.1f s",
                    webhook.metric("gpu_usher_candidates{source=\"karpenter\"}"),
                    webhook.secondsToReady());
            ObjectNode anyModel = pod.deepCopy();
            anyModel.withObject("/spec/nodeSelector").remove("cloud.google.com/gke-accelerator");
            assertThat(webhook.admit(anyModel))
                    .matches(answer ->
                            answer.verdict().equals("allow") && !answer.patch().isEmpty());
            double[] rates = Load.perSecond(
                    load(plain, "/mutate", anyModel).warmedUp(5),
                    load(webhook, "/mutate", anyModel).warmedUp());
            report(
                    "400 NodePools: /mutate",
                    "%.0f a second; %.0f%% of the rate without them",
                    rates[1],
                    100 * rates[1] / rates[0]);
            report("400 NodePools: peak resident memory", "%.0f MiB", webhook.mebibytes("VmHWM"));
        }
    }

    /** Several images on one cluster, in turns. Each line has a figure for each, in the order given. */
    private void compare(List<String> roots) throws Exception {
        fleet.growTo(60);
        double[][] ready = new double[roots.size()][5];
        for (int turn = 0; turn < 5; turn++) {
            for (int at = 0; at < roots.size(); at++) {
                try (Subject webhook = start(roots, at)) {
                    ready[at][turn] = webhook.secondsToReady();
                }
            }
        }
        report(
                "start to ready at 60 nodes, s",
                "%s",
                figures("%.2f", Arrays.stream(ready).mapToDouble(each -> percentile(each, 50))));
        List<Subject> running = new ArrayList<>();
        List<Load> loads = new ArrayList<>();
        for (int at = 0; at < roots.size(); at++) {
            running.add(start(roots, at));
            loads.add(load(running.get(at), "/mutate", pod).warmedUp());
        }
        report(
                "/mutate at 60 nodes, a second",
                "%s",
                figures("%.0f", Arrays.stream(Load.perSecond(loads.toArray(Load[]::new)))));
        running.forEach(Subject::close);
        Commands.compare(cluster);
        growLarge();
        DoubleStream.Builder peaks = DoubleStream.builder();
        for (int at = 0; at < roots.size(); at++) {
            try (Subject webhook = start(roots, at);
                    AutoCloseable churn = fleet.churn(Fleet.Churn.SCALING)) {
                load(webhook, "/mutate", pod).warmedUp(25);
                load(webhook, "/validate", misplaced).warmedUp(20);
                peaks.add(webhook.mebibytes("VmHWM"));
            }
        }
        report("peak resident memory at 5,000 nodes, MiB", "%s", figures("%.0f", peaks.build()));
    }

    private Subject start(List<String> roots, int at) throws IOException {
        List<String> flags =
                new ArrayList<>(List.of(System.getenv("BENCH_SERVE").split(" ")));
        flags.set(flags.indexOf("--port") + 1, Subject.SPARE_PORTS.get(2 * at));
        flags.set(flags.indexOf("--health-port") + 1, Subject.SPARE_PORTS.get(2 * at + 1));
        return new Subject(vertx, cluster, roots.get(at), flags);
    }

    private static String figures(String format, DoubleStream values) {
        return values.mapToObj(value -> String.format(Locale.ROOT, format, value))
                .collect(Collectors.joining("  "));
    }

    private void startUp() throws IOException {
        double[] ready = new double[9];
        double[] first = new double[ready.length];
        for (int at = 0; at < ready.length; at++) {
            try (Subject webhook = new Subject(vertx, cluster)) {
                ready[at] = webhook.secondsToReady();
                first[at] = millis(() -> webhook.response("/mutate", pod, request -> {}));
            }
        }
        report(
                "start to ready",
                "%.2f s (from %.2f to %.2f s)",
                percentile(ready, 50),
                percentile(ready, 0),
                percentile(ready, 100));
        report("first request, with its handshake", "%.0f ms", percentile(first, 50));
    }

    /** What the first users after a restart feel, before anything is compiled. */
    private void coldReplica() throws IOException, InterruptedException {
        try (Subject webhook = new Subject(vertx, cluster)) {
            double[] times = new double[150];
            for (int at = 0; at < times.length; at++) {
                times[at] = millis(() -> webhook.admit(pod));
                Thread.sleep(Math.max(0, 200 - (long) times[at]));
            }
            report(
                    "a cold replica at 5 pods a second, both routes",
                    "first %.0f ms; p50 %.1f ms, p99 %.1f ms",
                    times[0],
                    percentile(times, 50),
                    percentile(times, 99));
        }
    }

    private void largeCluster() throws Exception {
        growLarge();
        try (Subject webhook = new Subject(vertx, cluster)) {
            report("5,000 nodes: start to ready", "%.1f s", webhook.secondsToReady());
            List<Load> ours = warmLoads(webhook);
            throughput("5,000 nodes", Load.perSecond(ours.toArray(Load[]::new)), webhook);
            refusals("still", webhook);
            Load load = ours.get(0);
            latencies(load);
            try (AutoCloseable churn = fleet.churn(Fleet.Churn.RELABELLING)) {
                load.paced(5);
                refusals("relabelling", webhook);
                ObjectNode newcomer = Yaml.gpuNode("newcomer", "new", "newzone");
                // Without a model it might be the reserved one, and the policy would close it.
                newcomer.withObject("/metadata/labels").put("cloud.google.com/gke-accelerator", "nvidia-model-1");
                cluster.create(newcomer);
                report(
                        "  a new node shows in decisions after",
                        "%.0f ms",
                        millis(() -> webhook.awaitVerdict(
                                Yaml.pod("nvidia.com/gpu: 1", "nodeSelector: {gpu-usher/pool: new}"), "allow")));
            }
            reportChurn();
            report("peak resident memory", "%.0f MiB", webhook.mebibytes("VmHWM"));
            cluster.killApiServer();
            do {
                load.paced(10);
            } while (webhook.metric("gpu_usher_inventory_blind_spots") > 0
                    || webhook.admit(misplaced).allowed());
            assertThat(cluster.metrics())
                    .as("a relist")
                    .containsPattern(
                            "apiserver_request_total\\{code=\"200\".*resource=\"persistentvolumes\".*verb=\"LIST\".*} [1-9]\\d");
            report(
                    "peak resident memory, after a relist",
                    "%.0f MiB (%.0f MiB of it mapped files)",
                    webhook.mebibytes("VmHWM"),
                    webhook.mebibytes("RssFile"));
            othersBeside(costliest(webhook), webhook, load);
            largestBodies(webhook);
        }
    }

    private void refusals(String nodes, Subject webhook) {
        latency(
                "  a refusal, both routes, " + nodes,
                IntStream.range(0, 9)
                        .mapToDouble(at -> millis(() ->
                                assertThat(webhook.admit(misplaced).allowed()).isFalse()))
                        .toArray());
    }

    private static void largestBodies(Subject webhook) throws IOException {
        for (Buffer largest : Costly.largestBodies()) {
            assertThat(IntStream.range(0, 40).mapToObj(at -> webhook.send("/validate", largest)).toList().stream()
                            .map(reply -> reply.await().status()))
                    .contains(200)
                    .isSubsetOf(200, 503);
        }
        report("peak resident memory, after 40 7-MiB bodies", "%.0f MiB", webhook.mebibytes("VmHWM"));
    }

    /** The slowest of the pods that are just within the budget. */
    private static JsonNode costliest(Subject webhook) {
        Map<Double, JsonNode> byTime = new TreeMap<>(Comparator.reverseOrder());
        for (IntFunction<ObjectNode> shape : Costly.shapes()) {
            JsonNode costly = Costly.withinBudget(shape, each -> Costly.isJudged(webhook.admit(each)));
            byTime.put(
                    percentile(
                            IntStream.range(0, 9)
                                    .mapToDouble(at -> millis(() -> webhook.admit(costly)))
                                    .toArray(),
                            50),
                    costly);
        }
        Map.Entry<Double, JsonNode> slowest = byTime.entrySet().iterator().next();
        report(
                "the costliest pod, through both routes",
                "%.0f ms (each shape: %s)",
                slowest.getKey(),
                figures("%.0f", byTime.keySet().stream().mapToDouble(each -> each)));
        return slowest.getValue();
    }

    /** What ordinary pods wait while a costly one is sent over and over. */
    private static void othersBeside(JsonNode costly, Subject webhook, Load ordinary) throws Exception {
        AtomicBoolean sending = new AtomicBoolean(true);
        CompletableFuture<Void> sender = CompletableFuture.runAsync(() -> {
            while (sending.get()) {
                webhook.admit(costly);
            }
        });
        double[] times = ordinary.paced(15);
        sending.set(false);
        sender.join();
        report(
                "  other pods meanwhile",
                "p50 %.1f ms, p99 %.1f ms, at most %.0f ms",
                percentile(times, 50),
                percentile(times, 99),
                percentile(times, 100));
    }

    private void devices() throws Exception {
        try (AutoCloseable slices = fleet.addSlices();
                Subject webhook = new Subject(vertx, cluster);
                AutoCloseable churn = fleet.churn(Fleet.Churn.DEVICES)) {
            underChurn("5,000 slices", webhook, Yaml.pod("", Devices.CLAIMING));
        }
        reportChurn();
    }

    private void largestCluster() throws Exception {
        fleet.growTo(15_000);
        try (Subject webhook = new Subject(vertx, cluster);
                AutoCloseable churn = fleet.churn(Fleet.Churn.SCALING)) {
            ObjectNode onHost = pod.deepCopy();
            onHost.withObject("/spec/nodeSelector").put("kubernetes.io/hostname", "node-6");
            underChurn("15,000 nodes", webhook, onHost);
            costliest(webhook);
            largestBodies(webhook);
        }
        reportChurn();
    }

    private double reportChurn() {
        double rate = fleet.takeUpdatesPerSecond();
        report("  updates a second meanwhile", "%.0f", rate);
        return rate;
    }

    private static void underChurn(String name, Subject webhook, JsonNode object) throws Exception {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(webhook.admit(object))
                        .matches(answer -> answer.verdict().equals("allow")
                                && !answer.patch().isEmpty()));
        double rate = Load.perSecond(load(webhook, "/mutate", object).warmedUp())[0];
        report(
                name + ", changing: /mutate",
                "%.0f a second; %.0f MiB; ready in %.1f s",
                rate,
                webhook.mebibytes("VmHWM"),
                webhook.secondsToReady());
    }

    /** Against a second server on an idle cluster, in turns, so that the machine's own hiccups fall on both alike. */
    private void latencies(Load large) throws Exception {
        RealCluster quiet = new RealCluster(vertx, Subject.WORK.resolve("idle"));

        try (Subject small = Subject.beside(vertx, quiet)) {
            assertThat(small.metric("gpu_usher_candidates{source=\"node\"}")).isEqualTo(60);
            Load idle = load(small, "/mutate", pod).warmedUp();
            latencies(large, idle, Fleet.Churn.RELABELLING);
            latencies(large, idle, Fleet.Churn.SCALING);
            conditions.assertThat(reportChurn()).as("updates a second").isGreaterThan(48);
        }
    }

    private void latencies(Load large, Load idle, Fleet.Churn kind) throws Exception {
        DoubleStream.Builder quiet = DoubleStream.builder();
        DoubleStream.Builder churning = DoubleStream.builder();
        // The first turns are for the compilers.
        for (int turn = -3; turn < 6; turn++) {
            double[] times;
            try (AutoCloseable churn = fleet.churn(kind)) {
                times = large.paced(10);
            }
            Thread.sleep(1500);
            double[] idleTimes = idle.paced(turn < 0 ? 3 : 10);
            if (turn >= 0) {
                Arrays.stream(times).forEach(churning);
                Arrays.stream(idleTimes).forEach(quiet);
            }
        }
        latency("60 nodes, idle", quiet.build().toArray());
        latency("5,000 nodes, " + Text.label(kind), churning.build().toArray());
    }

    private void growLarge() {
        fleet.growTo(5_000);
        fleet.addVolumes(20_000);
    }

    private void soak() throws Exception {
        growLarge();
        try (Subject webhook = new Subject(vertx, cluster);
                AutoCloseable churn = fleet.churn(Fleet.Churn.REPLACING)) {
            Load load = load(webhook, "/validate", webhook.admit(pod).patched());
            // Resident memory rises and falls with each compaction, so only its peak compares. A leak inside the heap
            // does not raise that peak, and shows in what a compaction keeps.
            double[] peak = new double[10];
            double[] kept = new double[10];
            for (int minute = 0; minute < peak.length; minute++) {
                load.paced(60);
                peak[minute] = webhook.mebibytes("VmHWM");
                kept[minute] = webhook.metric("gpu_usher_heap_used_ratio");
                report(
                        "after minute " + (minute + 1),
                        "%.0f MiB resident, at most %.0f; %.1f%% of the heap kept",
                        webhook.mebibytes("VmRSS"),
                        peak[minute],
                        100 * kept[minute]);
            }
            assertThat(webhook.metric("gpu_usher_decisions_total{code=\"NO"))
                    .as("denials")
                    .isZero();
            assertThat(peak[9]).as("peak memory stays flat").isLessThan(peak[4] * 1.05);
            assertThat(kept[9]).as("the heap that is kept stays flat").isLessThan(kept[4] * 1.05);
        }
    }

    /** A patch, an admission and a denial. */
    private List<Load> warmLoads(Subject webhook) throws IOException, InterruptedException {
        Answered admitted = webhook.admit(pod);
        assertThat(admitted)
                .matches(answer ->
                        answer.verdict().equals("allow") && !answer.patch().isEmpty());
        Answered denied = webhook.admit(misplaced);
        assertThat(denied.denial()).contains("[NOT_IN_ZONE]", "Fix:");
        return List.of(
                load(webhook, "/mutate", pod).warmedUp(),
                load(webhook, "/validate", admitted.patched()).warmedUp(15),
                load(webhook, "/validate", denied.patched()).warmedUp(25));
    }

    private static void throughput(String name, double[] rates, Subject webhook) {
        report(name + ": /mutate, with a patch", "%.0f a second", rates[0]);
        report(name + ": /validate, each logged", "%.0f a second", rates[1]);
        report(name + ": denial with a fix", "%.0f a second", rates[2]);
        report("  log lines dropped", "%.0f", webhook.metric("gpu_usher_audit_records_dropped_total{kind=\"log\"}"));
    }

    private void podCreation(Subject webhook) throws InterruptedException {
        JsonNode cpuPod = Json.MAPPER.readTree(pod.toString().replace("\"nvidia.com/gpu\":\"2\",", ""));
        // With a model and no GPU, it would be sent for a warning.
        cpuPod.withObject("/spec/nodeSelector").remove("cloud.google.com/gke-accelerator");
        double before = webhook.metric("gpu_usher_review_duration_seconds_count");
        create(cpuPod);
        report(
                "calls made for 1,000 CPU pods",
                "%.0f",
                webhook.metric("gpu_usher_review_duration_seconds_count") - before);
        create(pod);
        latency("pod creation with the webhook", create(pod));
        report("a burst of 1,000 pods with the webhook", "%.1f s", burst());
        Map<String, ObjectNode> configurations = Stream.of("mutating", "validating")
                .map(WEBHOOKS::formatted)
                .collect(Collectors.toMap(path -> path, path -> (ObjectNode) cluster.get(path + "/gpu-usher")));
        configurations.keySet().forEach(cluster::delete);
        Thread.sleep(1000);
        latency("pod creation without", create(pod));
        report("a burst of 1,000 pods without", "%.1f s", burst());
        configurations.forEach((path, configuration) ->
                cluster.create(path, configuration.set("metadata", Json.object().put("name", "gpu-usher"))));
    }

    /** The seconds that eight clients take together. */
    private double burst() {
        double millis = millis(() -> Fleet.inParallel(0, 1000, at -> cluster.create(pod)));
        cluster.delete("/api/v1/namespaces/default/pods");
        return millis / 1000;
    }

    private double[] create(JsonNode object) {
        double[] times = IntStream.range(0, 1000)
                .mapToDouble(at -> millis(() -> cluster.create(object)))
                .toArray();
        cluster.delete("/api/v1/namespaces/default/pods");
        return times;
    }

    private static Load load(Subject webhook, String route, JsonNode object) throws IOException {
        return new Load("https://127.0.0.1:" + webhook.port() + route, body(object));
    }

    private static Path body(JsonNode object) throws IOException {
        return Files.writeString(
                Files.createTempFile(Subject.WORK, "review", ".json"),
                Webhook.review(object).toString());
    }

    private static double millis(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }

    private static void latency(String name, double[] millis) {
        report(name, "p50 %.2f ms, p99 %.2f ms", percentile(millis, 50), percentile(millis, 99));
    }

    static double percentile(double[] values, int percent) {
        return Arrays.stream(values).sorted().toArray()[(values.length - 1) * percent / 100];
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
    static void report(String name, String format, Object... figures) {
        System.out.printf("%-45s %s%n", name, String.format(Locale.ROOT, format, figures));
    }
}
