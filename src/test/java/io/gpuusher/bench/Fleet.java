package io.gpuusher.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gpuusher.input.Json;
import io.gpuusher.support.Devices;
import io.gpuusher.support.RealCluster;
import io.gpuusher.support.Yaml;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Nodes and volumes of realistic size in the real API server: 25 nodes to a pool, 80 labels and 50 images to a node. */
public final class Fleet {
    private static final List<String> ZONES = List.of("us-east1-b", "us-east1-c", "us-east1-d");
    private static final int MODELS = 10;
    private static final String DRA = "/apis/resource.k8s.io/v1";

    private static final int EXTRA_NODES = 25;

    /** Above any size that the fleet grows to, since some may be left when a churn ends. */
    private static final int FIRST_EXTRA = 100_000;

    private static final String DISK = "accessModes: [ReadWriteOnce], storageClassName: standard";
    private static final String VOLUME = Yaml.parse("""
        {apiVersion: v1, kind: PersistentVolume, metadata: {name: pvc-ID}, spec: {%s, capacity: {storage: 100Gi}, csi: {driver: pd.csi.storage.gke.io, volumeHandle: pvc-ID},
         claimRef: {namespace: default, name: data-ID}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.gke.io/zone, operator: In, values: [ZONE]}]}]}}}}""".formatted(DISK)).toString();
    private static final String CLAIM = Yaml.parse(
                    "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-ID}, spec: {%s, volumeName: pvc-ID, resources: {requests: {storage: 100Gi}}}}"
                            .formatted(DISK))
            .toString();

    /** What the one update in ten does that is more than a heartbeat. */
    enum Churn {
        RELABELLING,
        REPLACING,
        /** Nodes join for five seconds and leave for the next five, so that the count differs at every rebuild. */
        SCALING,
        /** A node's slice loses a device, or gets it back. */
        DEVICES
    }

    private final RealCluster cluster;
    private int nodes;
    private int scalings;
    private long updatesMade;
    private long nanosChurned;

    Fleet(RealCluster cluster) {
        this.cluster = cluster;
    }

    /** Each model is missing from one zone; model 1 from us-east1-d. */
    private static String zone(int node) {
        return ZONES.get((pool(node) % MODELS + 2 + node % 2) % ZONES.size());
    }

    private static int pool(int node) {
        return node < 60 ? node / 6 : node % 200;
    }

    public static ObjectNode node(int at) {
        ObjectNode node = Yaml.gpuNode("node-" + at, "unused", zone(at));
        ObjectNode labels = node.withObject("/metadata/labels").without("gpu-usher/pool");
        labels.put("cloud.google.com/gke-nodepool", "pool-" + pool(at))
                .put("cloud.google.com/gke-accelerator", "nvidia-model-" + pool(at) % MODELS)
                .put("example.com/instance-id", "i-" + (1_000_000_007L * at));
        while (labels.size() < 80) {
            labels.put(
                    "feature.node.kubernetes.io/cpu-cpuid.FEATURE" + labels.size(),
                    labels.size() % 8 == 0 ? "v" + pool(at) : "true");
        }
        if (pool(at) % 7 == 6) {
            node.withArray("/spec/taints")
                    .addObject()
                    .put("key", "dedicated")
                    .put("value", "team-" + pool(at))
                    .put("effect", "NoSchedule");
        }
        node.withObject("/status/allocatable")
                .put("cpu", "95690m")
                .put("memory", (1_300_000_000L + at) + "Ki")
                .put("nvidia.com/gpu", "8")
                .put("ephemeral-storage", "900Gi")
                .put("hugepages-2Mi", "0");
        for (int image = 0; image < 50; image++) {
            node.withArray("/status/images")
                    .addObject()
                    .put("sizeBytes", 1_000_000_000L + image)
                    .putArray("names")
                    .add("example.com/team/image-" + image + "@sha256:" + "ab".repeat(32))
                    .add("example.com/team/image-" + image + ":1.0");
        }
        return node;
    }

    /** What OPA's policy looks up: taints by model and zone. */
    static JsonNode opaData() {
        ObjectNode data = Json.object();
        IntStream.range(0, 60)
                .forEach(at -> data.withObject("/pools/nvidia-model-" + pool(at) % MODELS)
                        .set(zone(at), node(at).at("/spec/taints")));
        return data;
    }

    void growTo(int count) {
        inParallel(nodes, count, at -> cluster.create(node(at)));
        nodes = count;
    }

    /** Until closed. Each is open to every machine type, in three zones. */
    AutoCloseable addNodePools(int count) {
        String definitions = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
        cluster.create(definitions, Yaml.parse("""
    {metadata: {name: nodepools.karpenter.sh}, spec: {group: karpenter.sh, scope: Cluster, names: {kind: NodePool, plural: nodepools},
     versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}"""));
        await().until(() ->
                cluster.get(definitions + "/nodepools.karpenter.sh").toString().contains("InitialNamesAccepted"));
        inParallel(
                0,
                count,
                at -> cluster.create("/apis/karpenter.sh/v1/nodepools", Yaml.parse("""
    {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: open-%d}, spec: {template: {spec: {nodeClassRef: {group: karpenter.k8s.aws},
     requirements: [{key: topology.kubernetes.io/zone, operator: In, values: %s}], taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}}}}""".formatted(at, ZONES))));
        return () -> cluster.delete(definitions + "/nodepools.karpenter.sh");
    }

    /** Until closed, a slice of 8 devices for each node. */
    AutoCloseable addSlices() {
        cluster.create(DRA + "/deviceclasses", Devices.CLASS);
        cluster.create(DRA + "/namespaces/default/resourceclaimtemplates", Devices.template("model-1", 2));
        inParallel(0, nodes, at -> cluster.create(DRA + "/resourceslices", slice(at, 8)));
        return () -> {
            cluster.delete(DRA + "/deviceclasses");
            inParallel(0, nodes, at -> cluster.delete(DRA + "/resourceslices/node-" + at));
        };
    }

    private static ObjectNode slice(int at, int devices) {
        return Devices.slice("node-" + at, "model-" + pool(at) % MODELS, devices);
    }

    void addVolumes(int count) {
        inParallel(0, count, at -> volumeAndClaim(at).forEach(cluster::create));
    }

    public static Stream<JsonNode> volumeAndClaim(int at) {
        return Stream.of(VOLUME, CLAIM)
                .map(text -> Json.MAPPER.readTree(
                        text.replace("ID", new UUID(at, at).toString()).replace("ZONE", ZONES.get(at % 3))));
    }

    /** Fifty updates a second until closed. */
    AutoCloseable churn(Churn churn) {
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        AtomicInteger updates = new AtomicInteger();
        long start = System.nanoTime();
        var running =
                timer.scheduleAtFixedRate(() -> update(updates.incrementAndGet(), churn), 0, 20, TimeUnit.MILLISECONDS);
        return () -> {
            boolean failed = running.isDone();
            timer.shutdown();
            if (failed) {
                running.get();
            }
            assertThat(timer.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
            updatesMade += updates.get();
            nanosChurned += System.nanoTime() - start;
        };
    }

    /** What the API server really took, over the churns that have ended since this was last called. */
    double takeUpdatesPerSecond() {
        double rate = updatesMade * 1e9 / nanosChurned;
        updatesMade = 0;
        nanosChurned = 0;
        return rate;
    }

    private void update(int number, Churn churn) {
        int at = 60 + number * 37 % (nodes - 60);
        String path = "/api/v1/nodes/node-" + at;
        if (number % 10 != 0) {
            cluster.patch(
                    path + "/status",
                    "{\"status\":{\"conditions\":[{\"type\":\"Ready\",\"status\":\"True\",\"message\":\"beat "
                            + System.nanoTime() + "\"}]}}");
        } else if (churn == Churn.SCALING) {
            scale();
        } else if (churn == Churn.DEVICES) {
            cluster.patch(
                    DRA + "/resourceslices/node-" + at,
                    slice(at, 7 + number / 10 % 2).retain("spec").toString());
        } else if (churn == Churn.REPLACING) {
            cluster.delete(path);
            ObjectNode fresh = node(at);
            fresh.withObject("/metadata/labels").put("kubernetes.io/hostname", "host-" + number);
            cluster.create(fresh);
        } else {
            cluster.patch(
                    path, "{\"metadata\":{\"labels\":{\"example.com/instance-id\":\"i-" + System.nanoTime() + "\"}}}");
        }
    }

    private void scale() {
        int extra = FIRST_EXTRA + scalings % EXTRA_NODES;
        if (scalings++ / EXTRA_NODES % 2 == 0) {
            cluster.create(node(extra));
        } else {
            cluster.delete("/api/v1/nodes/node-" + extra);
        }
    }

    static void inParallel(int from, int to, IntConsumer work) {
        IntStream.range(0, 8)
                .mapToObj(lane -> CompletableFuture.runAsync(
                        () -> IntStream.range(from, to)
                                .filter(at -> at % 8 == lane)
                                .forEach(work),
                        task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }
}
