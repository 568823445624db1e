package io.gpuusher.cluster.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.NodeTemplate;
import io.gpuusher.config.ConfigReader;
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
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class PoolMemoryTest {
    private static final Duration MONTH = Duration.ofDays(30);

    private final TestClock clock = new TestClock();
    private final PoolMemory memory = new PoolMemory(clock);
    private final Vocabulary vocabulary =
            new Vocabulary(Snapshots.CATALOG, ConfigReader.defaults().overrides(), Vocabulary.Learned.NOTHING);

    private List<NodeTemplate> templates(JsonNode... nodes) {
        return NodeTemplate.of(
                Snapshots.of(List.of(nodes), "").inventory().index().candidates(), vocabulary);
    }

    private List<String> vacant(List<NodeTemplate> present, RememberedPools saved) {
        return memory.observe(present, List.of(saved), MONTH, vocabulary).sightings().stream()
                .map(sighting -> sighting.template().place())
                .toList();
    }

    private RememberedPools saved(List<NodeTemplate> present) {
        vacant(present, RememberedPools.EMPTY);
        return RememberedPools.parse(memory.mergedInto(RememberedPools.EMPTY).toJson());
    }

    @Test
    void remembersAZoneWithoutNodesUntilThePeriodEnds() {
        RememberedPools saved = saved(templates(Yaml.gpuNode("a", "p", "z1"), Yaml.gpuNode("b", "p", "z2")));
        clock.advance(MONTH);
        assertThat(vacant(templates(Yaml.gpuNode("a", "p", "z1")), saved)).containsExactly("p z2");
        clock.advance(Duration.ofHours(7));
        assertThat(vacant(templates(Yaml.gpuNode("a", "p", "z1")), saved)).isEmpty();
    }

    private static ObjectNode awaitingItsPlugin(String name, String pool, String zone) {
        ObjectNode node = Yaml.gpuNode(name, pool, zone);
        node.withObject("/status/allocatable").remove("nvidia.com/gpu");
        return node;
    }

    @Test
    void remembersAPoolWhosePluginNeverWorkedAsItsVendors() {
        List<NodeTemplate> present = templates(awaitingItsPlugin("a", "p", "z1"));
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
        RememberedPools saved = saved(templates(awaitingItsPlugin("a", "p", ""), awaitingItsPlugin("b", "", "z1")));
        assertThat(vacant(templates(Yaml.gpuNode("a", "p", "z1")), saved)).isEmpty();
        assertThat(vacant(List.of(), saved)).containsExactly("p z1");
        assertThat(vacant(templates(awaitingItsPlugin("c", "p", "z1")), saved)).containsExactly("p z1");
    }

    @Test
    void readsAndWritesFormatOneAsReleased() {
        String released = TextFile.resource("released/pools.json").strip();
        assertThat(saved(templates(Yaml.gpuNode("a", "p", "z1"))).toJson()).isEqualTo(released);
        String full = released.replace("\"pools\"", "\"forgottenAt\":\"2029-12-31T00:00:00Z\",\"pools\"");
        assertThat(RememberedPools.parse(full).toJson()).isEqualTo(full);
    }

    @Test
    void keepsNoPerNodeLabelAndNoPassingTaint() {
        ObjectNode draining = Yaml.gpuNode("a", "p", "z1");
        draining.withArray("/spec/taints")
                .addObject()
                .put("key", "ToBeDeletedByClusterAutoscaler")
                .put("effect", "NoSchedule");
        assertThat(saved(templates(draining)).toJson())
                .contains("nvidia.com/gpu:NoSchedule")
                .doesNotContain("hostname", "ToBeDeleted");
    }

    @Test
    void writesOnlyNewsAndRareRefreshes() {
        List<NodeTemplate> present = templates(Yaml.gpuNode("a", "p", "z1"));
        RememberedPools saved = saved(present);
        clock.advance(Duration.ofHours(5));
        vacant(templates(Yaml.gpuNode("b", "p", "z1"), Yaml.gpuNode("c", "p", "z1")), saved);
        assertThat(memory.urgency()).isEqualTo(PoolMemory.Urgency.NONE);
        clock.advance(Duration.ofHours(2));
        vacant(present, saved);
        assertThat(memory.urgency()).isEqualTo(PoolMemory.Urgency.SOON);
    }

    @Test
    void whatWasRemovedFromTheConfigMapIsNotBroughtBack() {
        assertThat(vacant(List.of(), saved(templates(Yaml.gpuNode("a", "p", "z1")))))
                .containsExactly("p z1");
        assertThat(vacant(List.of(), RememberedPools.EMPTY)).isEmpty();
    }

    @Test
    void poolsThatHaveNodesCauseNoDoubtHoweverMany() {
        List<NodeTemplate> present = templates(IntStream.range(0, 6000)
                .mapToObj(at -> Yaml.gpuNode("n" + at, "p".repeat(50) + at, "z"))
                .toArray(JsonNode[]::new));
        RememberedPools saved = saved(present);
        assertThat(saved.toJson().length()).isBetween(800_000, RememberedPools.MAX_BYTES);
        assertThat(vacant(present, saved)).isEmpty();
        assertThat(List.of(saved.isFull(), memory.hasLost())).containsOnly(false);
        clock.advance(Duration.ofMinutes(10));
        vacant(present, saved);
        assertThat(memory.urgency()).isEqualTo(PoolMemory.Urgency.LEISURELY);
        assertThat(memory.mergedInto(saved)).as("no write").isEqualTo(saved);

        // The last had no room while it had nodes, and gets it now.
        NodeTemplate last = present.get(5999);
        assertThat(vacant(present.subList(0, 5999), saved)).containsExactly(last.place());
        assertThat(memory.urgency()).isEqualTo(PoolMemory.Urgency.SOON);
        assertThat(memory.mergedInto(saved))
                .matches(next ->
                        !next.isFull() && next.sightings().get(0).template().equals(last));
    }

    @Test
    void staysUnderTheObjectLimitAndThenDoubts() {
        vacant(
                templates(IntStream.range(0, 6000)
                        .mapToObj(at -> Yaml.gpuNode("n" + at, "p".repeat(50) + at, "z"))
                        .toArray(JsonNode[]::new)),
                RememberedPools.EMPTY);
        RememberedPools saved = saved(List.of());
        assertThat(saved.toJson().length()).isBetween(800_000, RememberedPools.MAX_BYTES);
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

    private List<NodeTemplate> holding(String resource, String amount) {
        ObjectNode node = Yaml.gpuNode("a", "p", "z1");
        node.withObject("/status/allocatable").put(resource, amount);
        return templates(node);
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
        assertThat(memory.mergedInto(saved).toJson()).contains("\"nvidia.com/gpu\":\"4\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{",
                "[]",
                "{\"version\":2,\"pools\":[]}",
                "{\"version\":1}",
                "{\"version\":1,\"pools\":[{\"lastSeen\":\"then\"}]}"
            })
    void refusesWhatItCannotReadWhole(String text) {
        assertThatThrownBy(() -> RememberedPools.parse(text)).isInstanceOf(InputException.class);
    }

    private static CandidateIndex recalled(RememberedPools saved) {
        ObjectNode map = Yaml.object("{apiVersion: v1, kind: ConfigMap, metadata: {name: gpu-usher-pools}}");
        saved.data().forEach(map.putObject("data")::put);
        return Snapshots.of(List.of(map), "rememberPools: 36500d").inventory().index();
    }
}
