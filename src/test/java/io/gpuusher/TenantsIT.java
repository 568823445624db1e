package io.gpuusher;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.input.Limits;
import io.gpuusher.support.Answered;
import io.gpuusher.support.Embedded;
import io.gpuusher.support.Forked;
import io.gpuusher.support.RealCluster;
import io.gpuusher.support.Run;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What one tenant stores costs no other anything. The replica has the image's settings and the chart's memory limit. */
@ExtendWith(VertxExtension.class)
class TenantsIT {
    private static final String CLAIMS = "/apis/resource.k8s.io/v1/namespaces/greedy/resourceclaims";
    private static final List<JsonNode> PODS =
            List.of(Yaml.pod("nvidia.com/gpu: 1", ""), Yaml.pod("nvidia.com/gpu: 9", ""));

    private RealCluster cluster;

    @TempDir
    Path folder;

    @BeforeEach
    void oneGpuNode(Vertx vertx) throws IOException {
        cluster = new RealCluster(vertx);
        cluster.clear();
        cluster.create(Yaml.gpuNode("first", "a", "z1"));
    }

    private ObjectNode namespace(String name) {
        return Yaml.object("{metadata: {name: " + name + "}}");
    }

    private void status(String namespace, String text) {
        ObjectNode map = Yaml.object("{metadata: {name: cluster-autoscaler-status}}");
        map.putObject("data").put("status", text);
        cluster.create("/api/v1/namespaces/" + namespace + "/configmaps", map);
    }

    private static ObjectNode largeClaim(int number) {
        ObjectNode claim = Yaml.object("{metadata: {name: large-" + number + "}}");
        for (int request = 0; request < 4; request++) {
            ArrayNode selectors = claim.withArray("/spec/devices/requests")
                    .addObject()
                    .put("name", "r" + request)
                    .putObject("exactly")
                    .put("deviceClassName", "gpu.nvidia.com")
                    .putArray("selectors");
            for (int at = 0; at < 32; at++) {
                selectors
                        .addObject()
                        .putObject("cel")
                        .put("expression", "true // " + number + " " + at + "x".repeat(10_000));
            }
        }
        return claim;
    }

    @Test
    void largeClaimsAndStatusesChangeNothingForOthers(Vertx vertx) throws IOException {
        List<String> others =
                IntStream.range(0, 10).mapToObj(at -> "forger-" + at).toList();
        Stream.concat(Stream.of("greedy"), others.stream())
                .forEach(name -> cluster.create("/api/v1/namespaces", namespace(name)));
        status("kube-system", "{autoscalerStatus: Running, nodeGroups: []}");
        try {
            List<Answered> before;
            try (Webhook webhook = new Embedded(vertx, "--kubeconfig", cluster.kubeconfig()).ready()) {
                before = PODS.stream().map(webhook::admit).toList();
            }
            IntStream.range(0, 200).forEach(at -> cluster.create(CLAIMS, largeClaim(at)));
            List<String> forms = List.of(
                    "NodeGroups:\n" + "Name: g Health: registered=1 ".repeat(34_000),
                    "nodeGroups: [" + "{name: g},".repeat(99_000) + "]",
                    "nodeGroups:\n" + "- name: eks-group\n".repeat(55_000));
            IntStream.range(0, others.size()).forEach(at -> status(others.get(at), forms.get(at % forms.size())));
            try (Webhook webhook = new Forked(vertx, folder, "--kubeconfig", cluster.kubeconfig()).ready()) {
                assertThat(PODS.stream().map(webhook::admit))
                        .containsExactlyElementsOf(before)
                        .extracting(Answered::verdict)
                        .containsExactly("allow", "deny");
                assertThat(webhook.admit(
                                        Yaml.pod("", "resourceClaims: [{name: g, resourceClaimName: large-7}]"),
                                        request -> request.put("namespace", "greedy"))
                                .warnings())
                        .first()
                        .asString()
                        .contains("large-7", "32 KiB");
            }
        } finally {
            cluster.delete(CLAIMS);
            Stream.concat(Stream.of("kube-system"), others.stream())
                    .forEach(name -> cluster.delete("/api/v1/namespaces/" + name
                            + "/configmaps?fieldSelector=metadata.name=cluster-autoscaler-status"));
        }
    }

    @Test
    void oneObjectPastTheLimitsCostsThatObjectAndIsNamed(Vertx vertx) {
        ObjectNode labelled = namespace("labelled");
        IntStream.rangeClosed(0, Limits.KEPT_VALUES)
                .forEach(at -> labelled.withObject("/metadata/labels").put("l" + at, ""));
        cluster.create("/api/v1/namespaces", labelled);
        ObjectNode tolerant = Yaml.pod("", "schedulerName: none");
        IntStream.range(0, 17_000)
                .forEach(at -> tolerant.withArray("/spec/tolerations")
                        .addObject()
                        .put("key", "k" + at)
                        .put("operator", "Exists"));
        cluster.create(tolerant);
        try (Webhook webhook = new Embedded(vertx, "--kubeconfig", cluster.kubeconfig()).ready()) {
            assertThat(PODS.stream().map(pod -> webhook.admit(pod).verdict())).containsExactly("allow", "deny");
            assertThat(webhook.admit(PODS.get(1), request -> request.put("namespace", "labelled"))
                            .warnings()
                            .toString())
                    .contains("[TOO_LARGE]", "namespace labelled cannot be read");
            assertThat(webhook.logged("an object is left out").toString()).contains("labelled");
            assertThat(Run.of("pools", "--kubeconfig", cluster.kubeconfig()).status())
                    .isZero();
            assertThat(Run.of("audit", "--kubeconfig", cluster.kubeconfig()))
                    .matches(run -> run.status() == 0 && run.err().contains("Pod default/p is left out"));
        } finally {
            cluster.patch("/api/v1/namespaces/labelled", "{\"metadata\": {\"labels\": null}}");
        }
    }

    @Test
    void aTenantsConfigMapWithOurLabelIsNotOurs() {
        cluster.create("/api/v1/namespaces", namespace("impostor"));
        cluster.create(
                "/api/v1/namespaces/impostor/configmaps",
                Yaml.parse(
                        "{metadata: {name: fake, labels: {app.kubernetes.io/name: gpu-usher}}, data: {config.yaml: 'mode: nonsense', pools.json: '{'}}"));
        assertThat(Run.of("pools", "--kubeconfig", cluster.kubeconfig()))
                .matches(run -> run.status() == 0 && run.err().isEmpty());
    }
}
