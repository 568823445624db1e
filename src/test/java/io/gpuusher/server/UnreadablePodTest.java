package io.gpuusher.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.input.Json;
import io.gpuusher.input.Limits;
import io.gpuusher.support.Costly;
import io.gpuusher.support.Embedded;
import io.gpuusher.support.Webhook;
import io.gpuusher.support.Yaml;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A legal pod can be past the limits of what we read, and under failurePolicy Ignore a 400 admits it. */
@ExtendWith(VertxExtension.class)
class UnreadablePodTest {
    private static final String DEEP = "{\"f:a\":".repeat(5_000) + "{}" + "}".repeat(5_000);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        CREATE | true  | {reservations: [{pools: [research], namespaces: [owner]}]}
        CREATE | true  | {limits: [{namespaces: [default], maxPerPod: 1}]}
        CREATE | true  | {guards: {tolerations: enforce}}
        UPDATE | true  | {guards: {visibleDevices: enforce}}
        CREATE | false | {}
        CREATE | false | {reservations: [{pools: [research], namespaces: [default]}]}
        CREATE | false | {mode: warn, limits: [{namespaces: [default], maxPerPod: 1}]}
        CREATE | false | {guards: {tolerations: warn}}
        CREATE | false | {guards: {tolerations: enforce, exemptNamespaces: [default]}}
        UPDATE | false | {limits: [{namespaces: [default], maxPerPod: 1}]}
        """)
    void itIsDeniedOnlyWhereThePolicyCouldRefuseIt(
            String operation, boolean denied, String policy, Vertx vertx, @TempDir Path folder) throws IOException {
        Path config = Files.writeString(folder.resolve("config.yaml"), "policy: " + policy);
        ObjectNode nested = Yaml.pod("nvidia.com/gpu: 1", "");
        nested.withObject("/spec/affinity").put("nodeAffinity", "DEEP");
        Map<String, JsonNode> pods = Map.of(
                "more than 50000 values",
                Costly.pod(Limits.KEPT_VALUES, ""),
                "nested more than 200",
                nested,
                "limits.cpu",
                Yaml.pod("nvidia.com/gpu: 1, cpu: '" + "1".repeat(200) + "'", ""));
        try (Embedded webhook =
                new Embedded(vertx, "--cluster", "examples/cluster.yaml", "--config", config.toString())) {
            pods.forEach((limit, pod) -> {
                ObjectNode review = Webhook.review(pod);
                review.withObject("/request").put("operation", operation);
                String body = review.toString().replace("\"DEEP\"", DEEP);
                assertThat(webhook.post("/mutate", body).status()).isEqualTo(denied ? 200 : 400);
                Webhook.Reply reply = webhook.post("/validate", body);
                assertThat(reply.status()).isEqualTo(denied ? 200 : 400);
                assertThat(reply.body()).contains(limit);
                if (denied) {
                    JsonNode response = Json.MAPPER.readTree(reply.body()).path("response");
                    assertThat(response.path("uid")).isEqualTo(review.at("/request/uid"));
                    assertThat(response.path("allowed").asBoolean()).isFalse();
                    assertThat(response.at("/status/message").asString()).startsWith("[NOT_PERMITTED]");
                }
            });
        }
    }
}
