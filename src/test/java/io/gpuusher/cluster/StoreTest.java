package io.gpuusher.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.cluster.usage.Pods;
import io.gpuusher.input.Field;
import io.gpuusher.input.Json;
import io.gpuusher.model.Quantity;
import io.gpuusher.support.Yaml;
import io.gpuusher.usage.LivePod;
import java.time.Clock;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class StoreTest {
    private final Store<Volumes.Claim> store = new Store<>(Volumes.CLAIMS, Clock.systemUTC(), () -> {});

    private static Field claim(String namespace, String name, int length) {
        ObjectNode claim = Json.object();
        claim.putObject("metadata").put("namespace", namespace).put("name", name);
        claim.putObject("spec").put("volumeName", "v".repeat(length));
        return Field.root(claim);
    }

    @Test
    void anObjectThatIsTooLargeIsNamedAndLeftOut() {
        store.changed(claim("a", "large", 40_000));
        assertThat(store.facts()).isEmpty();
        assertThat(store.unreadable()).containsOnlyKeys("a/large");
        store.changed(claim("a", "large", 10));
        assertThat(store.unreadable()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {30_000, 40_000})
    void aFullNamespaceCostsNoOtherAndRecoversWhenEmptied(int length) {
        IntStream.range(0, 3000).forEach(at -> store.changed(claim("greedy", "c" + at, length)));
        store.changed(claim("modest", "c", 100));
        assertThat(store.facts().size() + store.unreadable().size()).isLessThan(1100);
        assertThat(store.facts()).containsKey("modest/c");
        assertThat(store.unreadable()).containsKey("greedy/*");
        IntStream.range(0, 3000).forEach(at -> store.deleted(claim("greedy", "c" + at, 0)));
        assertThat(store.unreadable()).isEmpty();
    }

    private static Field pod(String namespace, String name, String node, int length) {
        ObjectNode pod = Yaml.pod("nvidia.com/gpu: 2", "nodeName: '" + node + "'");
        pod.withObject("/metadata")
                .put("namespace", namespace)
                .put("name", name)
                .putObject("labels")
                .put("a", "v".repeat(length));
        pod.putObject("status").put("phase", "Pending");
        return Field.root(pod);
    }

    @Test
    void ofLargePodsOnlyWhatTheyHoldIsKept() {
        Store<LivePod> pods = new Store<>(Pods.PENDING, Clock.systemUTC(), () -> {});
        pods.changed(pod("greedy", "huge", "n1", 40_000));
        IntStream.range(0, 300).forEach(at -> pods.changed(pod("greedy", "large-" + at, "", 30_000)));
        IntStream.range(0, 3000).forEach(at -> pods.changed(pod("greedy", "ordinary-" + at, "", 3000)));
        pods.changed(pod("modest", "large", "", 30_000));

        LivePod huge = pods.facts().get("greedy/huge");
        assertThat(huge.labels()).isEmpty();
        assertThat(huge.node()).isEqualTo("n1");
        assertThat(huge.amounts()).containsEntry("nvidia.com/gpu", 2 * Quantity.ONE);
        assertThat(pods.unreadable().keySet())
                .hasSizeBetween(100, 200)
                .allMatch(key -> key.startsWith("greedy/large-"));
        assertThat(pods.facts().get("modest/large").isWaiting()).isTrue();
    }
}
