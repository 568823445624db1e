package io.gpuusher.cluster.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gpuusher.cluster.Cluster;
import io.gpuusher.cluster.SnapshotSource;
import io.gpuusher.config.ConfigReader;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.TextFile;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.support.Snapshots;
import io.gpuusher.support.TestClock;
import io.gpuusher.support.Yaml;
import io.gpuusher.telemetry.JsonLog;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class PoolMemoryTest {
    private static final Duration MONTH = Duration.ofDays(30);

    private final TestClock clock = new TestClock();
    private final PoolMemory memory = new PoolMemory(clock);

    private static List<JsonNode> nodes(JsonNode... nodes) {
        return List.of(nodes);
    }

    /** The places that only memory knows of. */
    private List<String> vacant(List<JsonNode> present, RememberedPools saved) {
        return vacant(present, StoredMemory.holding(saved));
    }

    private List<String> vacant(List<JsonNode> present, JsonNode map) {
        Cluster cluster = new Cluster(clock);
        Stream.concat(present.stream(), Stream.of(map)).forEach(object -> cluster.add(Field.root(object)));
        cluster.complete();
        return new SnapshotSource(cluster, memory)
                .next(ConfigReader.defaults()).inventory().index().candidates().stream()
                        .filter(candidate -> candidate.source().equals(Source.REMEMBERED))
                        .map(candidate ->
                                candidate.name() + " " + candidate.labels().zone())
                        .toList();
    }

    private RememberedPools saved(List<JsonNode> present) {
        vacant(present, RememberedPools.EMPTY);
        return StoredMemory.parse(MemoryFormat.write(memory.mergedInto(RememberedPools.EMPTY)));
    }

    @Test
    void remembersAZoneWithoutNodesUntilThePeriodEnds() {
        RememberedPools saved = saved(nodes(Yaml.gpuNode("a", "p", "z1"), Yaml.gpuNode("b", "p", "z2")));
        clock.advance(MONTH);
        assertThat(vacant(nodes(Yaml.gpuNode("a", "p", "z1")), saved)).containsExactly("p z2");
        clock.advance(Duration.ofHours(7));
        assertThat(vacant(nodes(Yaml.gpuNode("a", "p", "z1")), saved)).isEmpty();
    }

    private static ObjectNode awaitingItsPlugin(String name, String pool, String zone) {
        ObjectNode node = Yaml.gpuNode(name, pool, zone);
        node.withObject("/status/allocatable").remove("nvidia.com/gpu");
        return node;
    }

    @Test
    void remembersAPoolWhosePluginNeverWorkedAsItsVendors() {
        List<JsonNode> present = nodes(awaitingItsPlugin("a", "p", "z1"));
        RememberedPools saved = saved(present);
        assertThat(vacant(present, saved)).isEmpty();
        CandidateIndex recalled = recalled(saved);
        assertThat(recalled.pools(recalled.resource("nvidia.com/gpu").offered().and(recalled.all())))
                .containsExactly("p");
        assertThat(recalled.resource("amd.com/gpu").offered().intersects(recalled.all()))
                .isFalse();
    }

    @Test
    void aNodeThatIsStillStartingLeavesNoDoubtBehind() {
        RememberedPools saved = saved(nodes(awaitingItsPlugin("a", "p", ""), awaitingItsPlugin("b", "", "z1")));
        assertThat(vacant(nodes(Yaml.gpuNode("a", "p", "z1")), saved)).isEmpty();
        assertThat(vacant(List.of(), saved)).containsExactly("p z1");
        assertThat(vacant(nodes(awaitingItsPlugin("c", "p", "z1")), saved)).containsExactly("p z1");
    }

    @Test
    void formatOneIsWrittenAgainAtOnceThoughNothingIsNew() {
        ObjectNode released = StoredMemory.map(Map.of("pools.json", TextFile.resource("released/pools.json")));

        assertThat(vacant(List.of(), released)).containsExactly("p z1");
        assertThat(memory.urgency()).isEqualTo(PoolMemory.Urgency.SOON);

        assertThat(vacant(List.of(), StoredMemory.after(memory, released))).containsExactly("p z1");
        assertThat(memory.urgency()).isEqualTo(PoolMemory.Urgency.NONE);
    }

    @Test
    void keepsNoPerNodeLabelAndNoPassingTaint() {
        ObjectNode draining = Yaml.gpuNode("a", "p", "z1");
        draining.withArray("/spec/taints")
                .addObject()
                .put("key", "ToBeDeletedByClusterAutoscaler")
                .put("effect", "NoSchedule");
        assertThat(MemoryFormat.write(saved(nodes(draining))))
                .contains("nvidia.com/gpu:NoSchedule")
                .doesNotContain("hostname", "ToBeDeleted");
    }

    @Test
    void writesOnlyNewsAndRareRefreshes() {
        List<JsonNode> present = nodes(Yaml.gpuNode("a", "p", "z1"));
        RememberedPools saved = saved(present);
        clock.advance(Duration.ofHours(5));
        vacant(nodes(Yaml.gpuNode("b", "p", "z1"), Yaml.gpuNode("c", "p", "z1")), saved);
        assertThat(memory.urgency()).isEqualTo(PoolMemory.Urgency.NONE);
        clock.advance(Duration.ofHours(2));
        vacant(present, saved);
        assertThat(memory.urgency()).isEqualTo(PoolMemory.Urgency.SOON);
    }

    @Test
    void whatWasRemovedFromTheConfigMapIsNotBroughtBack() {
        assertThat(vacant(List.of(), saved(nodes(Yaml.gpuNode("a", "p", "z1")))))
                .containsExactly("p z1");
        assertThat(vacant(List.of(), RememberedPools.EMPTY)).isEmpty();
    }

    @Test
    void poolsThatHaveNodesCauseNoDoubtHoweverMany() {
        List<JsonNode> present = nodes(IntStream.range(0, 6000)
                .mapToObj(at -> Yaml.gpuNode("n" + at, "p".repeat(50) + at, "z"))
                .toArray(JsonNode[]::new));
        RememberedPools saved = saved(present);
        assertThat(MemoryFormat.write(saved).length()).isBetween(800_000, MemoryTrimmer.MAX_BYTES);
        assertThat(vacant(present, saved)).isEmpty();
        assertThat(List.of(saved.isFull(), memory.hasLost())).containsOnly(false);
        clock.advance(Duration.ofMinutes(10));
        vacant(present, saved);
        assertThat(memory.urgency()).isEqualTo(PoolMemory.Urgency.LEISURELY);
        assertThat(memory.mergedInto(saved)).as("no write").isEqualTo(saved);

        // The last had no room while it had nodes, and gets it now.
        String last = "p".repeat(50) + 999;
        assertThat(vacant(
                        present.stream()
                                .filter(node -> !node.toString().contains(last + '"'))
                                .toList(),
                        saved))
                .containsExactly(last + " z");
        assertThat(memory.urgency()).isEqualTo(PoolMemory.Urgency.SOON);
        assertThat(memory.mergedInto(saved))
                .matches(next -> !next.isFull()
                        && next.rememberedTemplates().get(0).template().pool().equals(last));
    }

    @Test
    void staysUnderTheObjectLimitAndThenDoubts() {
        vacant(
                nodes(IntStream.range(0, 6000)
                        .mapToObj(at -> Yaml.gpuNode("n" + at, "p".repeat(50) + at, "z"))
                        .toArray(JsonNode[]::new)),
                RememberedPools.EMPTY);
        RememberedPools saved = saved(List.of());
        assertThat(MemoryFormat.write(saved).length()).isBetween(800_000, MemoryTrimmer.MAX_BYTES);
        assertThat(recalled(saved).candidates())
                .anyMatch(candidate -> candidate.source().equals(Source.UNSEEN));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (JsonLog log = new JsonLog(out)) {
            vacant(List.of(), saved);
            vacant(List.of(), saved);
        }
        assertThat(out.toString(UTF_8)).containsOnlyOnce("pool memory is full");
        assertThat(memory.hasLost()).isTrue();
    }

    private List<JsonNode> holding(String resource, String amount) {
        ObjectNode node = Yaml.gpuNode("a", "p", "z1");
        node.withObject("/status/allocatable").put(resource, amount);
        return nodes(node);
    }

    @Test
    void aFewKibibytesOfMemoryAreNoNews() {
        RememberedPools saved = saved(holding("memory", "33554432Ki"));
        for (String amount : List.of("33554440Ki", "33554424Ki")) {
            vacant(holding("memory", amount), saved);
            assertThat(memory.urgency()).isEqualTo(PoolMemory.Urgency.LEISURELY);
        }
        vacant(holding("memory", "16Gi"), saved);
        assertThat(memory.urgency()).isEqualTo(PoolMemory.Urgency.SOON);
    }

    @Test
    void whatIsSeenAfterAClockWasSetBackStillWins() {
        RememberedPools saved = saved(holding("nvidia.com/gpu", "8"));
        clock.advance(Duration.ofDays(-1));
        vacant(holding("nvidia.com/gpu", "4"), saved);
        assertThat(memory.urgency()).isEqualTo(PoolMemory.Urgency.SOON);
        assertThat(MemoryFormat.write(memory.mergedInto(saved))).contains("\"nvidia.com/gpu\":\"4\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{",
                "[]",
                "{\"version\":2,\"pools\":[]}",
                "{\"version\":3,\"templates\":[]}",
                "{\"version\":1}",
                "{\"version\":1,\"pools\":[{\"lastSeen\":\"then\"}]}"
            })
    void refusesWhatItCannotReadWhole(String text) {
        assertThatThrownBy(() -> StoredMemory.parse(text)).isInstanceOf(InputException.class);
    }

    private static CandidateIndex recalled(RememberedPools saved) {
        return Snapshots.of(List.of(StoredMemory.holding(saved)), "rememberPools: 36500d")
                .inventory()
                .index();
    }
}
