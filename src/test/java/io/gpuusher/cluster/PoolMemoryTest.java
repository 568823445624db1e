package io.gpuusher.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gpuusher.config.ConfigReader;
import io.gpuusher.input.InputException;
import io.gpuusher.input.TextFile;
import io.gpuusher.inventory.CandidateIndex;
import io.gpuusher.inventory.Source;
import io.gpuusher.inventory.Vocabulary;
import io.gpuusher.support.Snapshots;
import io.gpuusher.support.TestClock;
import io.gpuusher.support.Yaml;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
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
            new Vocabulary(Snapshots.CATALOG, ConfigReader.defaults().site(), Vocabulary.Learned.NOTHING);

    private List<Shape> shapes(JsonNode... nodes) {
        return Shape.of(Snapshots.of(List.of(nodes), "").inventory().index().candidates(), vocabulary);
    }

    private List<String> vacant(List<Shape> present, Recollection saved) {
        return memory.observe(present, List.of(saved), MONTH, vocabulary).sightings().stream()
                .map(sighting -> sighting.shape().place())
                .toList();
    }

    private Recollection saved(List<Shape> present) {
        vacant(present, Recollection.EMPTY);
        return Recollection.parse(memory.mergedInto(Recollection.EMPTY).toJson());
    }

    @Test
    void remembersAZoneWithoutNodesUntilThePeriodEnds() {
        Recollection saved = saved(shapes(Yaml.gpuNode("a", "p", "z1"), Yaml.gpuNode("b", "p", "z2")));
        clock.advance(MONTH);
        assertThat(vacant(shapes(Yaml.gpuNode("a", "p", "z1")), saved)).containsExactly("p z2");
        clock.advance(Duration.ofHours(7));
        assertThat(vacant(shapes(Yaml.gpuNode("a", "p", "z1")), saved)).isEmpty();
    }

    private static ObjectNode awaitingItsPlugin(String name, String pool, String zone) {
        ObjectNode node = Yaml.gpuNode(name, pool, zone);
        node.withObject("/status/allocatable").remove("nvidia.com/gpu");
        return node;
    }

    @Test
    void remembersAPoolWhosePluginNeverWorkedAsItsVendors() {
        List<Shape> present = shapes(awaitingItsPlugin("a", "p", "z1"));
        Recollection saved = saved(present);
        assertThat(vacant(present, saved)).isEmpty();
        CandidateIndex recalled = new CandidateIndex(
                Collections.emptySortedMap(),
                PoolMemory.candidates(memory.observe(List.of(), List.of(saved), MONTH, vocabulary), vocabulary),
                vocabulary,
                Optional.empty());
        assertThat(recalled.pools(recalled.resource("nvidia.com/gpu").offered().and(recalled.all())))
                .containsExactly("p");
        assertThat(recalled.resource("amd.com/gpu").offered().intersects(recalled.all()))
                .isFalse();
    }

    @Test
    void aNodeThatIsStillStartingLeavesNoDoubtBehind() {
        Recollection saved = saved(shapes(awaitingItsPlugin("a", "p", ""), awaitingItsPlugin("b", "", "z1")));
        assertThat(vacant(shapes(Yaml.gpuNode("a", "p", "z1")), saved)).isEmpty();
        assertThat(vacant(List.of(), saved)).containsExactly("p z1");
        assertThat(vacant(shapes(awaitingItsPlugin("c", "p", "z1")), saved)).containsExactly("p z1");
    }

    @Test
    void readsAndWritesFormatOneAsReleased() {
        String released = TextFile.resource("released/pools.json").strip();
        assertThat(saved(shapes(Yaml.gpuNode("a", "p", "z1"))).toJson()).isEqualTo(released);
        String full = released.replace("\"pools\"", "\"forgottenAt\":\"2029-12-31T00:00:00Z\",\"pools\"");
        assertThat(Recollection.parse(full).toJson()).isEqualTo(full);
    }

    @Test
    void keepsNoPerNodeLabelAndNoPassingTaint() {
        ObjectNode draining = Yaml.gpuNode("a", "p", "z1");
        draining.withArray("/spec/taints")
                .addObject()
                .put("key", "ToBeDeletedByClusterAutoscaler")
                .put("effect", "NoSchedule");
        assertThat(saved(shapes(draining)).toJson())
                .contains("nvidia.com/gpu:NoSchedule")
                .doesNotContain("hostname", "ToBeDeleted");
    }

    @Test
    void writesOnlyNewsAndRareRefreshes() {
        List<Shape> present = shapes(Yaml.gpuNode("a", "p", "z1"));
        Recollection saved = saved(present);
        clock.advance(Duration.ofHours(5));
        vacant(shapes(Yaml.gpuNode("b", "p", "z1"), Yaml.gpuNode("c", "p", "z1")), saved);
        assertThat(memory.urgency()).isEqualTo(PoolMemory.Urgency.NONE);
        clock.advance(Duration.ofHours(2));
        vacant(present, saved);
        assertThat(memory.urgency()).isEqualTo(PoolMemory.Urgency.SOON);
    }

    @Test
    void whatWasRemovedFromTheConfigMapIsNotBroughtBack() {
        assertThat(vacant(List.of(), saved(shapes(Yaml.gpuNode("a", "p", "z1")))))
                .containsExactly("p z1");
        assertThat(vacant(List.of(), Recollection.EMPTY)).isEmpty();
    }

    @Test
    void staysUnderTheObjectLimitAndThenDoubts() {
        Recollection saved = saved(shapes(IntStream.range(0, 6000)
                .mapToObj(at -> Yaml.gpuNode("n" + at, "p".repeat(50) + at, "z"))
                .toArray(JsonNode[]::new)));
        assertThat(saved.toJson().length()).isBetween(800_000, Recollection.MAX_BYTES);
        assertThat(PoolMemory.candidates(memory.observe(List.of(), List.of(saved), MONTH, vocabulary), vocabulary))
                .anyMatch(candidate -> candidate.source() == Source.UNSEEN);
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
        assertThatThrownBy(() -> Recollection.parse(text)).isInstanceOf(InputException.class);
    }
}
