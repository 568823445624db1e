package io.gpuusher;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gpuusher.support.Embedded;
import io.gpuusher.support.RealCluster;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Warnings on random Deployments and Indexed Jobs, against what the real controllers and scheduler make of them. E2E_SEED chooses which. */
@ExtendWith(VertxExtension.class)
class JobsIT {
    private static final int TRIALS = 120;
    private static final String ZONE = "topology.kubernetes.io/zone";

    /** Each has a namespace and nodes of its own, so that all can run at once. */
    private record Trial(String name, ObjectNode workload, int pods, boolean hasIdleNode) {
        boolean isJob() {
            return workload.path("kind").asString().equals("Job");
        }

        String path() {
            return "/apis/" + workload.path("apiVersion").asString() + "/namespaces/" + name
                    + (isJob() ? "/jobs" : "/deployments");
        }
    }

    private final long seed = Long.parseLong(System.getenv().getOrDefault("E2E_SEED", "1"));
    private final Random random = new Random(seed);

    @Test
    void warnsOfWhatGetsStuckAndOfNothingElse(Vertx vertx) throws IOException {
        RealCluster cluster = new RealCluster(vertx);
        cluster.clear();
        List<Trial> trials = IntStream.range(0, TRIALS)
                .mapToObj(at -> trial("job-" + seed + "-" + at, cluster))
                .toList();
        Map<Trial, List<String>> warnings = new HashMap<>();
        try (Webhook webhook = new Embedded(vertx, "--kubeconfig", cluster.kubeconfig()).ready()) {
            trials.forEach(trial -> warnings.put(
                    trial,
                    webhook.admit(trial.workload, request -> request.put("namespace", trial.name))
                            .warnings()));
        }
        try {
            trials.forEach(trial -> cluster.create(trial.path(), trial.workload));
            settle(cluster);
            trials.stream()
                    .filter(trial -> !trial.isJob())
                    .forEach(trial -> cluster.patch(
                            trial.path() + "/w",
                            "{\"spec\": {\"template\": {\"metadata\": {\"labels\": {\"updated\": \"yes\"}}}}}"));
            Map<String, List<JsonNode>> pods = settle(cluster).stream()
                    .collect(Collectors.groupingBy(
                            pod -> pod.at("/metadata/namespace").asString()));
            Map<Boolean, List<Trial>> ran = trials.stream()
                    .collect(Collectors.partitioningBy(trial -> trial.pods
                            == pods.getOrDefault(trial.name, List.of()).stream()
                                    .filter(pod -> pod.path("spec").has("nodeName")
                                            && (trial.isJob()
                                                    || pod.at("/metadata/labels")
                                                            .has("updated")))
                                    .count()));
            Predicate<Trial> warned = trial -> warnings.getOrDefault(trial, List.of()).stream()
                    .anyMatch(line -> line.matches("\\[(JOB_TOO_LARGE|OVER_QUOTA|WILL_STALL)].*"));
            List<Trial> fine = ran.getOrDefault(true, List.of());
            List<Trial> stuck = ran.getOrDefault(false, List.of());
            long caught = stuck.stream().filter(warned).count();
            System.out.printf(
                    "note: workloads: %d of %d stuck ones warned of, and %d of %d that ran%n",
                    caught, stuck.size(), fine.stream().filter(warned).count(), fine.size());
            assertThat(fine.stream().filter(warned).map(trial -> warnings.get(trial) + " " + trial))
                    .as("false alarms")
                    .isEmpty();
            assertThat(List.of(fine, stuck)).allMatch(some -> some.size() >= TRIALS / 4);
            // A node whose plugin advertises nothing may come back with any number, so no bound is known there.
            assertThat(stuck.stream().filter(warned.negate()))
                    .as("missed")
                    .allMatch(Trial::hasIdleNode)
                    .hasSizeLessThan(stuck.size() / 5);
        } finally {
            trials.forEach(trial -> cluster.delete(trial.path()));
            collectGarbage(cluster);
            cluster.clear();
        }
    }

    /** No garbage collector runs here, and a controller that has not yet seen its owner go makes ReplicaSets and pods again. */
    private static void collectGarbage(RealCluster cluster) {
        await().pollInSameThread()
                .during(Duration.ofSeconds(3))
                .atMost(Duration.ofMinutes(2))
                .until(() -> {
                    List<String> left = Stream.of("/apis/apps/v1/%sreplicasets", "/api/v1/%spods")
                            .flatMap(path -> cluster.get(path.formatted("") + "?labelSelector=app%3Dtrial")
                                    .path("items")
                                    .valueStream()
                                    .filter(item -> !item.path("metadata").has("deletionTimestamp"))
                                    .map(item -> path.formatted("namespaces/"
                                            + item.at("/metadata/namespace").asString() + "/")))
                            .distinct()
                            .toList();
                    left.forEach(cluster::delete);
                    return left.isEmpty();
                });
    }

    /** Plays the kubelets until no pod has changed for longer than the scheduler's longest backoff, and returns the pods. */
    private static List<JsonNode> settle(RealCluster cluster) {
        AtomicReference<List<JsonNode>> last = new AtomicReference<>(List.of());
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(300))
                .during(Duration.ofSeconds(11))
                .atMost(Duration.ofMinutes(4))
                .until(() -> {
                    List<JsonNode> pods = cluster.get("/api/v1/pods?labelSelector=app%3Dtrial")
                            .path("items")
                            .valueStream()
                            .toList();
                    pods.stream()
                            .filter(pod -> pod.path("spec").has("nodeName")
                                    && pod.at("/status/phase").asString().equals("Pending"))
                            .forEach(cluster::markReady);
                    return last.getAndSet(pods).equals(pods);
                });
        return requireNonNull(last.get());
    }

    private Trial trial(String name, RealCluster cluster) {
        cluster.create("/api/v1/namespaces", Yaml.parse("{metadata: {name: %s}}".formatted(name)));
        int gpus = 1 + random.nextInt(2);
        boolean hasIdleNode = false;
        for (int at = 1 + random.nextInt(4); at > 0; at--) {
            JsonNode node = cluster.create(Yaml.parse("""
          {apiVersion: v1, kind: Node, metadata: {name: %s-%d, labels: {trial: %s, kubernetes.io/hostname: %s-%d, %s: z%d}},
            status: {allocatable: {pods: '110', cpu: '%s', nvidia.com/gpu: '%s'}}}""".formatted(
                            name,
                            at,
                            name,
                            name,
                            at,
                            ZONE,
                            random.nextInt(3),
                            pick(4, 16),
                            at == 1 ? 2 : pick(0, 1, 2, 4, 4))));
            hasIdleNode |= node.at("/status/allocatable/nvidia.com~1gpu").asInt() == 0;
        }
        if (random.nextInt(3) == 0) {
            cluster.create(
                    "/api/v1/namespaces/" + name + "/resourcequotas",
                    Yaml.parse("{metadata: {name: q}, spec: {hard: {%s: '%d'}}}"
                            .formatted(
                                    pick("requests.nvidia.com/gpu", "requests.cpu", "pods"), 2 + random.nextInt(6))));
        }
        String rule =
                "topologyKey: " + pick(ZONE, "kubernetes.io/hostname") + ", labelSelector: {matchLabels: {app: trial}}";
        String apart = pick(
                "",
                "",
                "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{" + rule + "}]}}",
                "topologySpreadConstraints: [{" + rule + ", maxSkew: " + pick(1, 1, 2) + ", whenUnsatisfiable: "
                        + pick("DoNotSchedule", "DoNotSchedule", "ScheduleAnyway") + "}]");
        int pods = 1 + random.nextInt(4);
        boolean job = random.nextInt(3) == 0;
        ObjectNode workload = Yaml.object(
                job
                        ? "{apiVersion: batch/v1, kind: Job, metadata: {name: w}, spec: {completionMode: Indexed, parallelism: %d, completions: %d}}"
                                .formatted(pods, pods)
                        : "{apiVersion: apps/v1, kind: Deployment, metadata: {name: w}, spec: {replicas: %d, selector: {matchLabels: {app: trial}}, strategy: {%s}}}"
                                .formatted(
                                        pods,
                                        pick(
                                                "",
                                                "",
                                                "type: Recreate",
                                                "rollingUpdate: {maxUnavailable: 1}",
                                                "rollingUpdate: {maxUnavailable: 0}",
                                                "rollingUpdate: {maxSurge: 0}")));
        ObjectNode template = Yaml.pod(
                "nvidia.com/gpu: '%d', cpu: '%s'".formatted(gpus, pick(1, 1, 2)),
                "terminationGracePeriodSeconds: 0, restartPolicy: %s, nodeSelector: {trial: %s}, %s"
                        .formatted(job ? "Never" : "Always", name, apart));
        workload.withObject("/spec/template")
                .setAll(template.retain("spec"))
                .withObject("/metadata/labels")
                .put("app", "trial");
        return new Trial(name, workload, pods, hasIdleNode);
    }

    @SafeVarargs
    private <T> T pick(T... options) {
        return options[random.nextInt(options.length)];
    }
}
