package io.gpuusher.cluster.pool;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.admission.Verdict;
import io.gpuusher.cluster.Cluster;
import io.gpuusher.cluster.SnapshotSource;
import io.gpuusher.cluster.memory.PoolMemory;
import io.gpuusher.cluster.memory.StoredMemory;
import io.gpuusher.config.ConfigReader;
import io.gpuusher.input.Field;
import io.gpuusher.input.Json;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.support.Door;
import io.gpuusher.support.Golden;
import io.gpuusher.support.Snapshots;
import io.gpuusher.support.TestClock;
import io.gpuusher.support.Yaml;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a pool's past says about it, across saves and restarts. */
class PoolHistoryTest {
    private final TestClock clock = new TestClock();
    private ObjectNode stored = Yaml.object("{apiVersion: v1, kind: ConfigMap, metadata: {name: gpu-usher-pools}}");
    private Snapshot snapshot;

    /** A new replica sees these objects, a minute after the last, and saves what it has seen. */
    private void see(JsonNode... objects) {
        clock.advance(Duration.ofMinutes(1));
        Cluster cluster = new Cluster(clock);
        Stream.concat(Stream.of(objects), Stream.of(stored, gke("system", "ml-system-00000000", "a", 0)))
                .forEach(object -> cluster.add(Field.root(object)));
        cluster.complete();
        PoolMemory memory = new PoolMemory(clock);
        snapshot = new SnapshotSource(cluster, memory).next(ConfigReader.defaults());
        stored = StoredMemory.after(memory, stored);
    }

    private static ObjectNode node(String name, String labels, int gpus) {
        return Yaml.object(
                "{apiVersion: v1, kind: Node, metadata: {name: %s, labels: {kubernetes.io/hostname: %s, kubernetes.io/os: linux, %s}}, status: {allocatable: {cpu: '8', nvidia.com/gpu: '%d'}}}"
                        .formatted(name, name, labels, gpus)
                        .replace(", nvidia.com/gpu: '0'", ""));
    }

    private static ObjectNode gke(String pool, String group, String zone, int gpus) {
        return node(
                "gke-" + group + "-x1y2",
                "cloud.google.com/gke-nodepool: " + pool + ", topology.kubernetes.io/zone: us-east1-" + zone,
                gpus);
    }

    private static ObjectNode eks(int gpus, String more) {
        return node(
                "ip-10-0-0-1",
                "eks.amazonaws.com/nodegroup: gpu, topology.kubernetes.io/zone: us-east-1a, " + more,
                gpus);
    }

    /** Each group as "ZONE NAME NODES". */
    private static ObjectNode status(String... groups) {
        ObjectNode map = Yaml.object(
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-autoscaler-status, namespace: kube-system}}");
        map.putObject("data")
                .put(
                        "status",
                        Stream.of(groups)
                                .map(group ->
                                        "{name: zones/us-east1-%s/instanceGroups/gke-%s-grp, health: {maxSize: 3, nodeCounts: {registered: {total: %s}}}}"
                                                .formatted((Object[]) group.split(" ")))
                                .collect(Collectors.joining(",", "nodeGroups: [", "]")));
        return map;
    }

    private String verdict(int gpus, String selector) {
        return new Door(snapshot)
                .preview(Snapshots.creating(Yaml.pod("nvidia.com/gpu: " + gpus, "nodeSelector: {" + selector + "}")))
                .verdict()
                .label();
    }

    @Test
    void aPoolWithoutAcceleratorsIsRememberedAsSuch() {
        see(gke("web", "ml-web-11111111", "a", 0), status("a ml-web-11111111 1"));
        see(status("a ml-web-11111111 0"));
        assertThat(verdict(1, "")).isEqualTo("deny");
    }

    @Test
    void aPoolUnderANewGroupWasMadeAnew() {
        see(gke("t4", "ml-t4-11111111", "a", 1), status("a ml-t4-11111111 1"));
        see(status("a ml-t4-11111111 0"));
        assertThat(List.of(verdict(1, ""), verdict(4, ""))).containsExactly("allow", "deny");
        see(status("a ml-t4-22222222 0"));
        assertThat(List.of(verdict(1, ""), verdict(4, ""))).containsExactly("warn", "warn");
    }

    @Test
    void aNewZoneOfAKnownPoolIsLikeTheOthers() {
        see(gke("t4", "ml-t4-11111111", "a", 1), status("a ml-t4-11111111 1"));
        see(status("a ml-t4-11111111 0", "b ml-t4-22222222 0"));
        assertThat(List.of(verdict(1, "topology.kubernetes.io/zone: us-east1-b"), verdict(2, "")))
                .containsExactly("allow", "deny");
    }

    @Test
    void aPoolWhoseNameEndsLikeAnothersIsNotThatOne() {
        see(gke("a100", "ml-a100-11111111", "a", 1), status("a ml-a100-11111111 1", "b ml-big-a100-22222222 0"));
        assertThat(verdict(8, "cloud.google.com/gke-nodepool: big-a100")).isEqualTo("warn");
    }

    @Test
    void nodesTellTwoCutNamesApartAndMemoryKeepsThemSo() {
        String cut = "analytics-prod-e-training-gpu-poo-";
        see(
                gke("training-gpu-pool-small", cut + "11111111", "a", 1),
                gke("training-gpu-pool-large", cut + "22222222", "a", 4),
                status("a " + cut + "11111111 1", "a " + cut + "22222222 1"));
        see(status("a " + cut + "11111111 0", "a " + cut + "22222222 0"));
        assertThat(List.of(
                        verdict(4, ""),
                        verdict(4, "cloud.google.com/gke-nodepool: training-gpu-pool-small"),
                        verdict(8, "")))
                .containsExactly("allow", "deny", "deny");
    }

    @Test
    void aStatusThatATenantWroteOnlyAddsDoubt() {
        see(gke("t4", "ml-t4-11111111", "a", 1));
        ObjectNode forged = status("a ml-t4-11111111 0");
        forged.withObject("/metadata").put("namespace", "team-a");
        see(forged);
        assertThat(List.of(verdict(1, ""), verdict(4, ""))).containsOnly("warn");
    }

    @Test
    void aPoolAtZeroMayHaveBeenRelabelledButALiveOneShowsAll() {
        see(gke("t4", "ml-t4-11111111", "a", 1), status("a ml-t4-11111111 1"));
        assertThat(verdict(1, "team: ml")).isEqualTo("deny");
        see(status("a ml-t4-11111111 0"));
        assertThat(List.of(
                        verdict(1, "team: ml"),
                        verdict(1, "cloud.google.com/gke-spot: 'true'"),
                        verdict(1, "kubernetes.io/hostname: gke-ml-system-00000000-x1y2")))
                .containsExactly("warn", "deny", "deny");
    }

    @Test
    void anEarlierLargerSizeIsMaybeUnlessAPoolHasOneMachineType() {
        see(eks(4, ""), gke("t4", "ml-t4-11111111", "a", 4));
        see(eks(1, ""), gke("t4", "ml-t4-11111111", "a", 1));
        see(eks(1, ""), gke("t4", "ml-t4-11111111", "a", 1));
        assertThat(List.of(
                        verdict(4, "eks.amazonaws.com/nodegroup: gpu"),
                        verdict(4, "cloud.google.com/gke-nodepool: t4"),
                        verdict(5, "")))
                .containsExactly("warn", "deny", "deny");
        assertThat(Json.MAPPER
                        .readTree(stored.at("/data/pools.json").asString())
                        .path("templates")
                        .findValuesAsString("nvidia.com/gpu"))
                .containsExactly("1", "1");
    }

    @Test
    void aNodeThatHasJustJoinedErasesNothing() {
        ObjectNode settled = eks(8, "nvidia.com/gpu.product: NVIDIA-H200");
        settled.withObject("/status/allocatable").put("vpc.amazonaws.com/efa", "4");
        see(settled);
        see(eks(8, ""));
        assertThat(verdict(1, "nvidia.com/gpu.product: NVIDIA-H200")).isEqualTo("warn");
        assertThat(new Door(snapshot)
                        .preview(Snapshots.creating(Yaml.pod("nvidia.com/gpu: 1, vpc.amazonaws.com/efa: 4", "")))
                        .verdict())
                .isEqualTo(Verdict.WARN);
    }

    @Test
    void theStoredFormatStaysAsItIs() throws IOException {
        ObjectNode tainted = gke("t4", "ml-t4-11111111", "a", 1);
        tainted.withObject("/metadata/annotations").put("node.gke.io/last-applied-node-taints", "team=ml:NoSchedule");
        tainted.withArray("/spec/taints").add(Yaml.parse("{key: team, value: ml, effect: NoSchedule}"));
        see(eks(4, ""), tainted, status("a ml-t4-11111111 1"));
        see(eks(1, ""));

        assertThat(stored.path("data").propertyNames()).containsExactly("pools.json");
        Golden.check("pool-memory.json", stored.at("/data/pools.json").asString() + "\n");
    }

    @Test
    void theAutoscalersLastGroupsAreDoubtForHalfAnHourAfterItsStatusGoes() {
        ObjectNode t4 = gke("t4", "ml-t4-11111111", "a", 1);
        String unseen = "cloud.google.com/gke-nodepool: big";
        see(t4, status("a ml-t4-11111111 1", "a ml-big-22222222 0"));
        clock.advance(Duration.ofHours(3));

        see(t4);
        assertThat(List.of(verdict(8, unseen), verdict(1, ""), verdict(1, "cloud.google.com/gke-nodepool: other")))
                .containsExactly("warn", "allow", "deny");
        clock.advance(Duration.ofMinutes(28));
        see(t4);
        assertThat(verdict(8, unseen)).isEqualTo("warn");
        clock.advance(Duration.ofMinutes(3));
        see(t4);
        assertThat(verdict(8, unseen)).isEqualTo("deny");
        see(t4);
        assertThat(verdict(8, unseen)).isEqualTo("deny");

        see(t4, status("a ml-t4-11111111 1", "a ml-big-22222222 0"));
        see(t4);
        assertThat(verdict(8, unseen)).as("the next restart").isEqualTo("warn");
    }

    private ObjectNode joining(String name, String... taints) {
        ObjectNode node = node(name, "eks.amazonaws.com/nodegroup: gpu, topology.kubernetes.io/zone: us-east-1a", 1);
        node.withObject("/metadata").put("creationTimestamp", clock.instant().toString());
        return tainted(node, taints);
    }

    private static ObjectNode tainted(ObjectNode node, String... taints) {
        ObjectNode copy = node.deepCopy();
        Stream.of(taints)
                .forEach(key -> copy.withArray("/spec/taints")
                        .addObject()
                        .put("key", key)
                        .put("effect", "NoSchedule"));
        return copy;
    }

    private boolean isToleratedInThePool(String taint) {
        return new Door(snapshot)
                .preview(Snapshots.creating(
                        Yaml.pod("nvidia.com/gpu: 1", "nodeSelector: {eks.amazonaws.com/nodegroup: gpu}")))
                .patch()
                .findValuesAsString("key")
                .contains(taint);
    }

    @ParameterizedTest
    @CsvSource({"x7, warn", "bad-gpu, allow"})
    void aTaintThatIsAddedLaterIsAFenceAndLeavesNoTrace(String taint, String verdict) {
        ObjectNode only = joining("a");
        see(only);

        see(tainted(only, taint));
        see(tainted(only, taint));
        assertThat(isToleratedInThePool(taint)).isFalse();
        assertThat(verdict(1, "")).isEqualTo(verdict);

        see();
        assertThat(verdict(1, "")).isEqualTo("warn");
        assertThat(stored.toString()).doesNotContain(taint);
    }

    @Test
    void aNodeThatJoinsWithATaintMakesItThePoolsOwnOnceAllHaveIt() {
        ObjectNode old = joining("a");
        see(old);
        ObjectNode fresh = joining("b", "x7");

        see(old, fresh);
        assertThat(isToleratedInThePool("x7")).isFalse();

        see(fresh);
        assertThat(isToleratedInThePool("x7")).isTrue();
        assertThat(verdict(1, "")).isEqualTo("deny");
    }

    @Test
    void aTaintThatWasTakenOffAndPutBackIsAFence() {
        ObjectNode only = joining("a");
        see(tainted(only, "x7"));
        assertThat(isToleratedInThePool("x7")).isTrue();

        see(only);
        see(tainted(only, "x7"));
        assertThat(isToleratedInThePool("x7")).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"x7, warn", "dedicated, deny"})
    void aRememberedTaintDeniesOnlyIfMoreThanItsNodesSpeakForIt(String taint, String verdict) {
        see(joining("a", taint));
        see();

        assertThat(verdict(1, "")).isEqualTo(verdict);
        assertThat(isToleratedInThePool(taint)).isTrue();
    }

    @Test
    void aStateIsNotRemembered() {
        see(eks(1, "example.com/weights: Ready, nvidia.com/mig.config.state: pending, team: ml"));

        assertThat(stored.toString()).contains("team").doesNotContain("weights", "mig.config");
    }
}
