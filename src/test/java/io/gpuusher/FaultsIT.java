package io.gpuusher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.gpuusher.kube.Api;
import io.gpuusher.kube.ApiException;
import io.gpuusher.kube.LiveOwners;
import io.gpuusher.support.Embedded;
import io.gpuusher.support.FaultyProxy;
import io.gpuusher.support.RealCluster;
import io.gpuusher.support.Run;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import io.gpuusher.usage.ObjectRef;
import io.gpuusher.usage.Owners;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Faults between the webhook and a real API server: no wrong denial while they last, and recovery unaided. */
@ExtendWith(VertxExtension.class)
class FaultsIT {
    private static final String LIST_NODES = "GET /api/v1/nodes?limit=500&continue";
    private static final String BINDINGS = "/apis/rbac.authorization.k8s.io/v1/clusterrolebindings";
    private static final JsonNode IN_ZONE_2 = inZone("z2");
    private static final JsonNode NOWHERE = inZone("z9");

    private Vertx vertx;
    private RealCluster cluster;
    private FaultyProxy proxy;

    @TempDir
    Path folder;

    private static JsonNode inZone(String zone) {
        return Yaml.pod("nvidia.com/gpu: 1", "nodeSelector: {topology.kubernetes.io/zone: " + zone + "}");
    }

    @BeforeEach
    void oneGpuNode(Vertx given) throws IOException {
        vertx = given;
        cluster = new RealCluster(vertx);
        cluster.clear();
        cluster.create(Yaml.gpuNode("first", "a", "z1"));
        proxy = new FaultyProxy(vertx, cluster, false);
    }

    private Webhook start() throws IOException {
        return new Embedded(vertx, "--kubeconfig", proxy.kubeconfig(folder));
    }

    @ParameterizedTest
    @EnumSource(names = {"FROZEN", "DOWN", "THROTTLED"})
    void denialsBecomeWarningsAndReturnWithoutAnotherList(FaultyProxy.Fault fault) throws IOException {
        try (Webhook webhook = start().ready()) {
            assertThat(webhook.admit(IN_ZONE_2).verdict()).isEqualTo("deny");
            proxy.cause(fault);
            webhook.awaitVerdict(NOWHERE, "warn");
            cluster.create(Yaml.gpuNode("second", "b", "z2"));
            assertThat(webhook.admit(IN_ZONE_2).patch()).isNotEmpty();
            assertThat(webhook.admit(Yaml.pod("nvidia/gpu: 1", "")).verdict()).isEqualTo("deny");
            assertThat(List.of(
                            webhook.get("/healthz").status(),
                            webhook.get("/readyz").status()))
                    .containsOnly(200);
            proxy.cause(FaultyProxy.Fault.NONE);
            recovers(webhook);
            assertThat(proxy.count(LIST_NODES)).isEqualTo(1);
        }
    }

    /** The pod that only the unseen node can run must never be denied on the way back. */
    private static void recovers(Webhook webhook) {
        await().pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofMinutes(2))
                .until(() -> {
                    assertThat(webhook.admit(IN_ZONE_2).allowed()).isTrue();
                    return webhook.admit(NOWHERE).verdict().equals("deny");
                });
        assertThat(webhook.admit(IN_ZONE_2).verdict()).isEqualTo("allow");
    }

    @Test
    void anExpiredPositionLeadsToANewList() throws IOException {
        try (Webhook webhook = start().ready()) {
            proxy.cause(FaultyProxy.Fault.GONE);
            await().until(() -> proxy.count(LIST_NODES) > 1);
            cluster.create(Yaml.gpuNode("second", "b", "z2"));
            webhook.awaitVerdict(IN_ZONE_2, "allow");
            proxy.cause(FaultyProxy.Fault.NONE);
            recovers(webhook);
        }
    }

    @Test
    void startsWhileTheApiServerIsDown() throws IOException {
        proxy.cause(FaultyProxy.Fault.DOWN);
        cluster.create(Yaml.gpuNode("second", "b", "z2"));
        try (Webhook webhook = start()) {
            await().until(() -> !webhook.logged("out of touch").isEmpty());
            assertThat(List.of(
                            webhook.get("/healthz").status(),
                            webhook.get("/readyz").status()))
                    .containsExactly(200, 503);
            proxy.cause(FaultyProxy.Fault.NONE);
            recovers(webhook);
            webhook.ready();
        }
    }

    @Test
    void outlivesARestartOfTheApiServer() throws IOException {
        cluster.create(Yaml.gpuNode("second", "b", "z2"));
        try (Webhook webhook = new Embedded(vertx, "--kubeconfig", cluster.kubeconfig()).ready()) {
            cluster.killApiServer();
            webhook.awaitVerdict(NOWHERE, "warn");
            recovers(webhook);
            cluster.create(Yaml.gpuNode("third", "c", "z9"));
            webhook.awaitVerdict(NOWHERE, "allow");
        }
    }

    @Test
    void aWithdrawnPermissionIsDoubt() throws IOException {
        JsonNode binding = Yaml.parse(
                "{metadata: {name: limited}, roleRef: {kind: ClusterRole, name: cluster-admin}, subjects: [{kind: User, name: limited}]}");
        cluster.create(BINDINGS, binding);
        proxy = new FaultyProxy(vertx, cluster, true);
        try (Webhook webhook = start().ready()) {
            webhook.awaitVerdict(NOWHERE, "deny");
            cluster.delete(BINDINGS + "/limited");
            await().until(() -> webhook.admit(NOWHERE).warnings().toString().contains("cannot read nodes (forbidden)"));
            cluster.create(Yaml.gpuNode("second", "b", "z2"));
            cluster.create(BINDINGS, binding);
            recovers(webhook);
        } finally {
            cluster.delete(BINDINGS + "/limited");
        }
    }

    @Test
    void aNodePoolTypeInstalledLaterIsUsedAndItsRemovalIsNoError() throws IOException {

        try (Webhook webhook = start().ready()) {
            assertThat(webhook.admit(NOWHERE).verdict()).isEqualTo("deny");
            cluster.install("karpenter.sh", "v1", "NodePool", "Cluster");
            await().untilAsserted(() -> cluster.create("/apis/karpenter.sh/v1/nodepools", Yaml.parse("""
          {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: gpu}, spec: {template: {spec: {requirements: [
           {key: karpenter.k8s.aws/instance-gpu-name, operator: In, values: [l4]}, {key: topology.kubernetes.io/zone, operator: In, values: [z9]}]}}}}""")));
            webhook.awaitVerdict(NOWHERE, "allow");
            cluster.uninstall("nodepools.karpenter.sh");
            await().during(Duration.ofSeconds(4))
                    .atMost(Duration.ofSeconds(40))
                    .until(() -> webhook.admit(NOWHERE).verdict().equals("deny"));
        }
    }

    @Test
    void aFloodOfDenialsIsOneEventWithTheRightCount() throws IOException {
        ObjectNode pod = (ObjectNode) NOWHERE.deepCopy();
        pod.set(
                "metadata",
                Yaml.parse(
                        "{generateName: job-, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: job, uid: '1', controller: true}]}"));
        try (Webhook webhook = start().ready()) {
            IntStream.range(0, 3000)
                    .forEach(attempt ->
                            webhook.response("/validate", pod, request -> request.put("dryRun", attempt % 3 == 0)));
        }
        assertThat(cluster.get("/api/v1/namespaces/default/events").path("items"))
                .filteredOn(event -> event.at("/source/component").asString("").equals("gpu-usher"))
                .singleElement()
                .matches(event -> event.path("count").asInt() == 2000
                        && event.at("/involvedObject/kind").asString().equals("Job"));
        assertThat(proxy.count("POST /api/v1/namespaces/default/events")
                        + proxy.count("PATCH /api/v1/namespaces/default/events"))
                .isLessThan(20);
    }

    @Test
    void noPodMissesTheSettingsOfANamespaceMadeAMomentBefore() throws IOException {
        try (Webhook webhook = start().ready()) {
            for (int at = 0; at < 100; at++) {
                cluster.create(Yaml.gpuNode("joining-" + at, "a", "z1"));
                String name = cluster.create(
                                "/api/v1/namespaces",
                                Yaml.parse("{metadata: {generateName: fresh-, annotations: {gpu-usher/zone: z1}}}"))
                        .at("/metadata/name")
                        .asString();
                assertThat(webhook.admit(Yaml.pod("nvidia.com/gpu: 1", ""), request -> request.put("namespace", name))
                                .patch()
                                .toString())
                        .contains("on namespace " + name);
            }
        }
    }

    /** The test's pace is ten times the real one, so the watches of the nodes are the clock: each stands for 20 s. */
    @Test
    void anIdleReplicaMakesLessThanOneRequestASecond() throws IOException {
        cluster.create(
                "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations",
                Yaml.parse(
                        "{metadata: {name: idle}, webhooks: [{name: idle.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: 'https://127.0.0.1:1'}}]}"));
        try (Webhook webhook = new Embedded(
                        vertx,
                        "--kubeconfig",
                        proxy.kubeconfig(folder),
                        "--ca-secret",
                        "idle",
                        "--webhook-configuration",
                        "idle")
                .ready()) {
            LongSupplier watches = () -> proxy.count("GET /api/v1/nodes?watch");
            LongSupplier polls = () -> proxy.count("GET /api/v1/namespaces/default/secrets/")
                    + proxy.count("GET /apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/");
            long start = watches.getAsLong() + 3;
            await().atMost(Duration.ofMinutes(1)).until(() -> watches.getAsLong() >= start);
            long before = proxy.count("");
            long polled = polls.getAsLong();
            await().atMost(Duration.ofMinutes(1)).until(() -> watches.getAsLong() >= start + 6);
            // The three watches of the Secret and the webhook configurations keep the real pace, of one a minute.
            double rate = (proxy.count("") - before) / 120.0 + 3 / 60.0;
            System.out.printf("note: an idle replica makes %.2f requests a second%n", rate);
            assertThat(rate).isLessThan(1);
            assertThat(polls.getAsLong()).isEqualTo(polled);
        } finally {
            cluster.delete("/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/idle");
        }
    }

    @Test
    void aCommandWaitsOutThrottlingAndStillDenies() throws IOException {
        proxy.throttle("/api/v1/namespaces", 2);
        assertThat(Run.withInput(NOWHERE.toString(), "check", "-f", "-", "--kubeconfig", proxy.kubeconfig(folder))
                        .status())
                .isEqualTo(1);
        proxy.throttle("/api/v1/namespaces", Integer.MAX_VALUE);
        assertThat(Run.withInput(NOWHERE.toString(), "check", "-f", "-", "--kubeconfig", proxy.kubeconfig(folder)))
                .matches(run -> run.status() == 2 && run.err().contains("too busy"));
    }

    @Test
    void aCustomOwnerThatCannotBeReadEndsItsChainAndNothingElse() throws IOException {
        proxy.cause(FaultyProxy.Fault.THROTTLED);
        try (Api api = Api.connect(Path.of(proxy.kubeconfig(folder)), null)) {
            Owners owners = new LiveOwners(api);
            ObjectRef custom = new ObjectRef("ray.io/v1", "RayCluster", "ray", "");

            assertThat(owners.top("default", custom)).isEqualTo(custom);
            assertThatThrownBy(() -> owners.top("default", new ObjectRef("apps/v1", "ReplicaSet", "web", "")))
                    .isInstanceOf(ApiException.class);
        }
    }
}
