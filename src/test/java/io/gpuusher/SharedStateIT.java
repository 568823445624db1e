package io.gpuusher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gpuusher.cluster.Cluster;
import io.gpuusher.cluster.SnapshotSource;
import io.gpuusher.cluster.memory.PoolMemory;
import io.gpuusher.cluster.memory.PoolMemoryMap;
import io.gpuusher.config.ConfigReader;
import io.gpuusher.input.Field;
import io.gpuusher.input.Json;
import io.gpuusher.input.TextFile;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.Rollout;
import io.gpuusher.support.Answered;
import io.gpuusher.support.Embedded;
import io.gpuusher.support.RealCluster;
import io.gpuusher.support.TestClock;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import io.gpuusher.tls.AuthoritySecret;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What replicas share through a real API server: pool memory and the CA. */
@ExtendWith(VertxExtension.class)
class SharedStateIT {
    private static final String MEMORY = "/api/v1/namespaces/default/configmaps/gpu-usher-pools";
    private static final String SLICES = "/apis/discovery.k8s.io/v1/namespaces/default/endpointslices";
    private static final JsonNode GPU_POD = Yaml.pod("nvidia.com/gpu: 1", "");

    private RealCluster cluster;

    @BeforeEach
    void connect(Vertx vertx) throws IOException {
        cluster = new RealCluster(vertx);
        cluster.clear();
    }

    private Webhook start(Vertx vertx) {
        return new Embedded(vertx, "--kubeconfig", cluster.kubeconfig()).ready();
    }

    private String stored() {
        return cluster.get(MEMORY).at("/data/pools.json").asString();
    }

    @Test
    void aPoolOutlivesItsLastNodeAndOurRestart(Vertx vertx) {
        cluster.create(Yaml.gpuNode("only", "a", "z1"));
        try (Webhook webhook = start(vertx)) {
            cluster.delete("/api/v1/nodes/only");
            webhook.awaitVerdict(GPU_POD, "warn");
        }
        try (Webhook webhook = start(vertx)) {
            Answered answer = webhook.admit(GPU_POD);
            assertThat(answer.warnings()).first().asString().contains("pool a");
            assertThat(answer.patched().at("/spec/tolerations/0/key").asString())
                    .isEqualTo("nvidia.com/gpu");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"version\": 1, \"pools\": [", "{\"version\": 3, \"pools\": []}"})
    void unreadableMemoryIsReportedAndLeftAlone(String text, Vertx vertx) {
        ObjectNode map = Yaml.object("{apiVersion: v1, kind: ConfigMap, metadata: {name: gpu-usher-pools}}");
        map.putObject("data").put("pools.json", text);
        cluster.create(map);
        cluster.create(Yaml.gpuNode("only", "a", "z1"));
        try (Webhook webhook = start(vertx)) {
            await().until(() -> !webhook.logged("pool memory not saved").isEmpty());
            assertThat(webhook.admit(Yaml.pod("amd.com/gpu: 1", "")).warnings())
                    .first()
                    .asString()
                    .contains("gpu-usher-pools cannot be understood");
        }
        assertThat(stored()).isEqualTo(text);
    }

    @Test
    void memoryIsMigratedOnlyOnceNoReplicaOfAnEarlierRolloutCanAnswer() {
        String released = TextFile.resource("released/pools.json");
        ObjectNode old = Yaml.object("{apiVersion: v1, kind: ConfigMap, metadata: {name: gpu-usher-pools}}");
        old.putObject("data").put("pools.json", released);
        cluster.create(old);
        cluster.create(SLICES, Yaml.parse("""
            {metadata: {name: usher, labels: {kubernetes.io/service-name: usher}}, addressType: IPv4}"""));
        TestClock clock = new TestClock();
        Cluster view = new Cluster(clock);
        view.add(Field.root(Yaml.gpuNode("n", "added-meanwhile", "z1")));
        PoolMemory memory = new PoolMemory(clock);
        new SnapshotSource(view, memory).next(ConfigReader.defaults());

        try (Api api = Api.connect(Path.of(cluster.kubeconfig()), null)) {
            Rollout rollout = new Rollout(api, "default", "usher", "usher-new-aaaaa", clock);
            PoolMemoryMap map = new PoolMemoryMap(api, "default", PoolMemoryMap.DEFAULT_NAME, rollout::isUnderWay);
            for (String conditions :
                    List.of("{serving: true}", "{serving: false}", "{serving: true, terminating: true}")) {
                serve("usher-old-bbbbb", conditions);
                clock.advance(Duration.ofHours(1));
                map.save(memory);
                assertThat(stored()).as(conditions).isEqualTo(released);
            }
            serve("usher-new-bbbbb", "{serving: true}");
            assertThat(rollout.isUnderWay()).as("its own ReplicaSet").isFalse();
            serve("usher-old-bbbbb", "{serving: false, terminating: true}");
            assertThat(rollout.isUnderWay()).as("within the grace period").isTrue();
            clock.advance(Duration.ofSeconds(30));
            map.save(memory);
        }

        assertThat(stored()).contains("\"version\":2", "added-meanwhile");
    }

    private void serve(String pod, String conditions) {
        cluster.patch(
                SLICES + "/usher",
                Yaml.parse("{endpoints: [{addresses: [10.0.0.1], targetRef: {name: %s}, conditions: %s}]}"
                                .formatted(pod, conditions))
                        .toString());
    }

    @Test
    void racingWritersLoseNoPool() {
        race(at -> api -> {
            Cluster view = new Cluster(Clock.systemUTC());
            view.add(Field.root(Yaml.gpuNode("n", "pool" + at, "z1")));
            PoolMemory memory = new PoolMemory(Clock.systemUTC());
            new SnapshotSource(view, memory).next(ConfigReader.defaults());
            return new PoolMemoryMap(api, "default", PoolMemoryMap.DEFAULT_NAME).save(memory);
        });
        assertThat(Json.MAPPER.readTree(stored()).path("templates")).hasSize(6);
    }

    @Test
    void racingReplicasAgreeOnOneAuthorityAndOnItsSuccessor() {
        TestClock clock = new TestClock();
        IntFunction<Function<Api, Object>> fetch =
                at -> api -> new AuthoritySecret(api, "default", "raced", Duration.ofDays(3), clock)
                        .get()
                        .own()
                        .leaf();
        Set<Object> first = race(fetch);
        clock.advance(Duration.ofDays(2));
        assertThat(first).hasSize(1);
        assertThat(race(fetch)).hasSize(1).isNotEqualTo(first);
    }

    private Set<Object> race(IntFunction<Function<Api, Object>> racer) {
        try (Api api = Api.connect(Path.of(cluster.kubeconfig()), null)) {
            List<CompletableFuture<Object>> running = IntStream.range(0, 6)
                    .mapToObj(at -> CompletableFuture.supplyAsync(
                            () -> racer.apply(at).apply(api), task -> new Thread(task).start()))
                    .toList();
            return running.stream().map(CompletableFuture::join).collect(Collectors.toSet());
        }
    }

    @Test
    void aClockThatIsSetBackDoesNotStopTheWrites() {
        TestClock clock = new TestClock();
        Cluster view = new Cluster(clock);
        PoolMemory memory = new PoolMemory(clock);
        SnapshotSource builder = new SnapshotSource(view, memory);
        try (Api api = Api.connect(Path.of(cluster.kubeconfig()), null)) {
            PoolMemoryMap map = new PoolMemoryMap(api, "default", PoolMemoryMap.DEFAULT_NAME);
            for (String pool : List.of("before", "after")) {
                view.add(Field.root(Yaml.gpuNode(pool, pool, "z1")));
                builder.next(ConfigReader.defaults());
                map.saveIfDue(memory, clock.instant());
                clock.advance(Duration.ofDays(-1));
            }
        }
        assertThat(stored()).contains("before", "after");
    }
}
