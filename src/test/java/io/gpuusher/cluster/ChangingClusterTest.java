package io.gpuusher.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.memory.PoolMemory;
import io.gpuusher.cluster.node.Node;
import io.gpuusher.config.ConfigReader;
import io.gpuusher.input.Field;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.inventory.index.LabelColumn;
import io.gpuusher.model.Requirement;
import io.gpuusher.support.Devices;
import io.gpuusher.support.RandomWorld;
import io.gpuusher.support.Yaml;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

/** An index shares columns with the one before it. A stale one would deny pods that could run. */
class ChangingClusterTest {
    private static final String GPU = "nvidia.com/gpu";
    private static final String POOL = "cloud.google.com/gke-nodepool";
    private static final List<String> KEYS = List.of(
            POOL,
            Vocabulary.ZONE,
            "topology.gke.io/zone",
            "cloud.google.com/gke-accelerator",
            "cloud.google.com/gke-gpu-sharing-strategy",
            "nvidia.com/gpu.product",
            "tier");
    private static final List<String> VALUES = List.of("p1", "p2", "nap-p3", "z-a", "nvidia-l4", "time-sharing", "");
    private static final List<String> RESOURCES = List.of(GPU, "amd.com/gpu", "cpu", "example.com/widget");
    private static final List<String> TAINTS = List.of("dedicated", GPU, "node.kubernetes.io/not-ready");
    private static final List<String> SETTINGS = Stream.of(
                    "",
                    "pools: [{name: big, zones: [z-a], labels: {%s: p1}}]".formatted(POOL),
                    "pools: [{name: big, zones: [z-b], allocatable: {nvidia.com/gpu: 8}}]",
                    "inventory: partial",
                    "poolLabels: [tier]",
                    "taints: {transient: [dedicated]}")
            .map(setting -> "rememberPools: 0\n" + setting)
            .toList();

    private final Cluster cluster = new Cluster(Clock.systemUTC());
    private final PoolMemory memory = new PoolMemory(Clock.systemUTC());
    private final SnapshotSource builder = new SnapshotSource(cluster, memory);
    private final List<ObjectNode> nodes = new ArrayList<>();
    private String settings = SETTINGS.get(0);

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void answersAsAnIndexBuiltFromNothingWould(int seed) {
        Random random = new Random(seed);
        new RandomWorld(seed)
                .objects().stream()
                        .filter(object -> object.path("kind").asString().equals("Node"))
                        .forEach(node -> add((ObjectNode) node));
        for (int step = 0; step < 150; step++) {
            for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
                change(random);
            }
            assertThat(answers(index()))
                    .as("step %d", step)
                    .isEqualTo(answers(new SnapshotSource(cluster, memory)
                            .next(ConfigReader.parse(settings, "config"))
                            .inventory()
                            .index()));
        }
    }

    @Test
    void aChangeRebuildsOnlyTheColumnsThatItTouches() {
        ObjectNode node = Yaml.gpuNode("a", "p", "z1");
        node.withObject("/metadata/labels").put("tier", "1").put("rack", "7");
        add(node);
        CandidateIndex before = index();
        LabelColumn tier = before.label("tier");
        assertThat(before.label("rack").values()).containsExactly("7");

        node.withObject("/metadata/labels").put("rack", "8");
        cluster.add(Field.root(node));
        CandidateIndex after = index();
        assertThat(after.label("rack").values()).containsExactly("8");
        assertThat(after.label("tier")).isSameAs(tier);
        assertThat(after.resource(GPU)).isSameAs(before.resource(GPU));
        assertThat(after.zones()).isSameAs(before.zones());
        assertThat(after.taints()).isSameAs(before.taints());
    }

    @Test
    void namesThatPodsMadeUpDoNotFillTheIndexForGood() {
        add(Yaml.gpuNode("a", "p", "z1"));
        CandidateIndex full = index();
        IntStream.range(0, 300).forEach(at -> full.resource("example.com/made-up-" + at));
        assertThat(full.resource("pods")).isNotSameAs(full.resource("pods"));

        cluster.add(Field.root(Yaml.gpuNode("a", "p", "z2")));
        CandidateIndex next = index();
        assertThat(next.resource("pods")).isSameAs(next.resource("pods"));
    }

    private CandidateIndex index() {
        cluster.complete();
        return builder.next(ConfigReader.parse(settings, "config")).inventory().index();
    }

    private void add(ObjectNode node) {
        nodes.add(node);
        cluster.add(Field.root(node));
    }

    private void remove(ObjectNode node) {
        nodes.remove(node);
        cluster.store(Node.KIND).deleted(Field.root(node));
    }

    private void change(Random random) {
        ObjectNode node = pick(random, nodes);
        ObjectNode twin = node.deepCopy();
        twin.withObject("/metadata").put("name", "node-" + random.nextInt(Integer.MAX_VALUE));
        remove(node);
        switch (random.nextInt(12)) {
            case 0, 1, 2 -> node.withObject("/metadata/labels").put(pick(random, KEYS), pick(random, VALUES));
            case 3 -> node.withObject("/metadata/labels").remove(pick(random, KEYS));
            case 4, 5 -> node.withObject("/status/allocatable").put(pick(random, RESOURCES), random.nextInt(3));
            case 6 ->
                node.withArray("/spec/taints")
                        .addObject()
                        .put("key", pick(random, TAINTS))
                        .put("effect", "NoSchedule");
            case 7 -> node.withArray("/spec/taints").removeAll();
            case 8 -> settings = pick(random, SETTINGS);
            case 9 -> add(twin);
            case 10 -> node = twin;
            default -> {
                if (nodes.size() > 3) {
                    return;
                }
            }
        }
        add(node);
    }

    private static <T> T pick(Random random, List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    /** Everything that can be asked of an index, in a form that compares by value. */
    private static Map<String, Object> answers(CandidateIndex index) {
        Map<String, Object> answers = new TreeMap<>();
        BiConsumer<String, CandidateSet> note = (question, match) -> answers.put(
                question,
                match.positions().mapToObj(at -> at + "=" + match.answer(at)).toList());
        answers.put("candidates", index.candidates());
        answers.put(
                "names",
                List.of(index.pools(index.all()), index.poolCalled("big"), index.advertised(), index.platforms()));
        answers.put("lifecycle", TAINTS.stream().filter(index::isLifecycleKey).toList());
        note.accept("all", index.all());
        note.accept("nodes", index.nodes());
        note.accept("unknown taints", index.unknownTaints());
        index.zones().forEach((zone, match) -> note.accept("zone " + zone, match));
        index.models().forEach((model, match) -> note.accept("model " + model, match));
        index.taints().forEach(tainted -> note.accept(tainted.taint() + " " + tainted.taintClass(), tainted.holders()));
        for (String key :
                Stream.concat(KEYS.stream(), Stream.of(Requirement.NODE_NAME)).toList()) {
            answers.put("lists " + key, index.lists(key));
            note.accept("no " + key, index.match(new Requirement(key, Requirement.DOES_NOT_EXIST, List.of())));
            index.label(key)
                    .values()
                    .forEach(value -> note.accept(key + "=" + value, index.match(Requirement.in(key, value))));
        }
        for (String name : RESOURCES) {
            note.accept("several " + name, index.resource(name).severalUnits());
            Stream.of(0, 1, 2, 4, 8, 32)
                    .forEach(count ->
                            note.accept(count + " " + name, index.resource(name).atLeast(1000L * count)));
        }
        return answers;
    }

    @Test
    void aSliceThatChangesRebuildsOnlyItsOwnNode() {
        Stream.of(
                        Devices.CLASS,
                        Devices.node("a"),
                        Devices.slice("a", "T4", 2),
                        Devices.node("b"),
                        Devices.slice("b", "T4", 2))
                .forEach(object -> cluster.add(Field.root(object)));
        CandidateIndex before = index();
        cluster.add(Field.root(Devices.slice("b", "T4", 1)));
        CandidateIndex after = index();
        assertThat(after.candidate(0)).isSameAs(before.candidate(0));
        assertThat(after.candidate(1).capacity())
                .isNotEqualTo(before.candidate(1).capacity());
        assertThat(after.resource("cpu")).isSameAs(before.resource("cpu"));
    }
}
