package io.gpuusher.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.admission.Verdict;
import io.gpuusher.cluster.memory.PoolMemory;
import io.gpuusher.config.Config;
import io.gpuusher.config.ConfigReader;
import io.gpuusher.input.Field;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.Tainted;
import io.gpuusher.support.Cases;
import io.gpuusher.support.Door;
import io.gpuusher.support.Snapshots;
import io.gpuusher.support.TestClock;
import io.gpuusher.support.Yaml;
import java.time.Clock;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class InventoryBuilderTest {
    private final TestClock clock = new TestClock();
    private final Cluster cluster = new Cluster(clock);
    private final SnapshotSource builder = new SnapshotSource(cluster, new PoolMemory(clock));
    private final Config config = ConfigReader.defaults();

    @Test
    void aHeartbeatRebuildsNothingButALabelDoes() {
        ObjectNode node = Yaml.gpuNode("a", "p", "z1");
        cluster.add(Field.root(node));
        cluster.complete();
        CandidateIndex before = builder.next(config).inventory().index();
        node.withArray("/status/conditions").addObject().put("lastHeartbeatTime", "now");
        cluster.add(Field.root(node));
        assertThat(builder.next(config).inventory().index()).isSameAs(before);
        node.withObject("/metadata/labels").put("rack", "7");
        cluster.add(Field.root(node));
        assertThat(builder.next(config).inventory().index().lists("rack")).isTrue();
    }

    @Test
    void beforeTheClusterIsReadOnlyWrongNamesAreDenied() {
        assertThat(verdict("nvidia.com/gpu: 1")).isEqualTo(Verdict.WARN);
        assertThat(verdict("nvidia/gpu: 1")).isEqualTo(Verdict.DENY);
    }

    /** The builder keeps what has not changed, so it must notice everything that has. */
    @Test
    void anObjectThatComesLateGivesTheSameInventory() {
        Cases.all().filter(given -> given.has("objects")).forEach(given -> {
            List<JsonNode> objects = Cases.objects(given);
            String settings = given.path("config").toString();
            for (int late = objects.size() - given.path("objects").size(); late < objects.size(); late++) {
                assertThat(facts(builtAround(objects, late, ConfigReader.parse(settings, "config"))))
                        .as("%s, object %d", given.path("name"), late)
                        .isEqualTo(facts(Snapshots.of(objects, settings).inventory()));
            }
        });
    }

    private static Inventory builtAround(List<JsonNode> objects, int late, Config settings) {
        Cluster growing = new Cluster(Clock.systemUTC());
        SnapshotSource kept = new SnapshotSource(growing, new PoolMemory(Clock.systemUTC()));
        IntStream.range(0, objects.size())
                .filter(at -> at != late)
                .forEach(at -> growing.add(Field.root(objects.get(at))));
        growing.complete();
        kept.next(settings);
        objects.forEach(object -> growing.add(Field.root(object)));
        return kept.next(settings).inventory();
    }

    private static List<?> facts(Inventory inventory) {
        CandidateIndex index = inventory.index();
        return List.of(
                index.candidates().stream()
                        .filter(candidate -> !candidate.source().equals(Source.REMEMBERED))
                        .toList(),
                index.taints().stream().map(Tainted::taintClass).toList(),
                inventory.storage(),
                inventory.namespaces(),
                inventory.claims().byReference(),
                inventory.claims().fits().keySet());
    }

    @Test
    void aDeviceClassCountsAsSoonAsItIsMade() {
        cluster.add(Field.root(Yaml.gpuNode("a", "p", "z1")));
        cluster.complete();
        assertThat(verdict("amd.com/gpu: 1")).isEqualTo(Verdict.DENY);
        cluster.add(
                Field.root(
                        Yaml.parse(
                                "{apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu.amd.com}, spec: {extendedResourceName: amd.com/gpu}}")));
        assertThat(verdict("amd.com/gpu: 1")).isEqualTo(Verdict.WARN);
    }

    private Verdict verdict(String limits) {
        return new Door(builder.next(config))
                .preview(Snapshots.creating(Yaml.pod(limits, "")))
                .verdict();
    }
}
