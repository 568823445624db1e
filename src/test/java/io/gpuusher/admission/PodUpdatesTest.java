package io.gpuusher.admission;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.zjsonpatch.JsonPatch;
import io.gpuusher.admission.json.Review;
import io.gpuusher.input.Field;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.model.Pod;
import io.gpuusher.support.Door;
import io.gpuusher.support.RandomWorld;
import io.gpuusher.support.Snapshots;
import io.gpuusher.support.Yaml;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class PodUpdatesTest {
    private static final Snapshot CLUSTER =
            Snapshots.of(new RandomWorld(3).objects(), "resources: {rename: {amd.com/gpu: nvidia.com/gpu}}");

    private static JsonNode created(JsonNode pod) {
        return JsonPatch.apply(new Door(CLUSTER).mutate(Snapshots.creating(pod)).patch(), pod);
    }

    private static JsonNode updated(JsonNode stored, JsonNode pod) {
        Review review = new Review(
                "", "UPDATE", "", "default", "", false, Field.root(pod), Field.root(stored), Optional.empty());
        assertThat(new Door(CLUSTER).validate(review).verdict()).isEqualTo(Verdict.ALLOW);
        return JsonPatch.apply(new Door(CLUSTER).mutate(review).patch(), pod);
    }

    @Test
    void theSameManifestAgainGivesTheSamePod() {
        RandomWorld world = new RandomWorld(4);
        List<ObjectNode> pods =
                IntStream.range(0, 1500).mapToObj(at -> world.pod("p")).toList();
        // The API server drops empty lists before it calls us.
        pods.forEach(pod -> pod.findParents("values").stream()
                .filter(parent -> parent.path("values").isEmpty())
                .forEach(parent -> ((ObjectNode) parent).remove("values")));
        assertThat(pods)
                .filteredOn(pod -> !created(pod).at("/spec/affinity").equals(pod.at("/spec/affinity")))
                .hasSizeGreaterThan(20);
        assertThat(pods)
                .allSatisfy(pod -> assertThat(updated(created(pod), pod)).isEqualTo(created(pod)));
    }

    @Test
    void whatItsAuthorRemovesOrChangesIsLeftToTheApiServer() {
        ObjectNode first = Yaml.pod(
                "nvidia.com/gpu: 1",
                "tolerations: [{key: own, operator: Exists}], nodeSelector: {kubernetes.io/os: linux}");
        first.withObject("/metadata/annotations")
                .put(Pod.PLACED, "tolerates nvidia.com/gpu:NoSchedule (to reach its pools)");
        ObjectNode second = first.deepCopy();
        second.withObject("/spec").remove(List.of("tolerations", "nodeSelector"));
        assertThat(updated(first, second)).isEqualTo(second);
    }
}
