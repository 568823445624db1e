package io.gpuusher.policy;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.zjsonpatch.JsonPatch;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.ResponseWriter;
import io.gpuusher.admission.Verdict;
import io.gpuusher.input.Json;
import io.gpuusher.support.Door;
import io.gpuusher.support.Golden;
import io.gpuusher.support.Snapshots;
import io.gpuusher.support.Yaml;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The two replicas take up a new policy at different times, so one may patch a pod and the other judge it. */
class ChangingPolicyTest {
    private static final List<JsonNode> NODES = Stream.of("a", "b", "c")
            .<JsonNode>map(pool -> Yaml.gpuNode(pool, pool, "z1"))
            .toList();
    private static final List<String> POLICIES = List.of(
            "{}",
            "{reservations: [{pools: [a], namespaces: [owner]}]}",
            "{reservations: [{pools: [a, b], namespaces: [owner]}]}",
            "{limits: [{namespaces: [default], pools: [a]}]}",
            "{limits: [{namespaces: [default], pools: [b]}]}");

    private static Outcome admitted(String patchedUnder, String judgedUnder) {
        JsonNode pod = Yaml.pod("nvidia.com/gpu: 1", "");
        JsonNode patch = new Door(Snapshots.of(NODES, "policy: " + patchedUnder))
                .mutate(Snapshots.creating(pod))
                .patch();
        return new Door(Snapshots.of(NODES, "policy: " + judgedUnder))
                .validate(Snapshots.creating(JsonPatch.apply(patch, pod)));
    }

    @Test
    void aPodWithAnOpenPlaceIsAdmittedOrToldToRetry() {
        for (String before : POLICIES) {
            assertThat(admitted(before, before).verdict()).isEqualTo(Verdict.ALLOW);
            assertThat(POLICIES)
                    .extracting(after -> admitted(before, after).codeLabel())
                    .isSubsetOf("", "RETRY");
        }
    }

    @Test
    void theAnswerMakesClientsSendThePodAgain() throws IOException {
        Outcome outcome = admitted(POLICIES.get(0), POLICIES.get(1));
        Golden.check(
                "retry.json",
                Json.MAPPER
                                .writerWithDefaultPrettyPrinter()
                                .writeValueAsString(Json.MAPPER
                                        .readTree(ResponseWriter.write(Snapshots.creating(Json.object()), outcome))
                                        .at("/response/status"))
                        + "\n");
    }
}
