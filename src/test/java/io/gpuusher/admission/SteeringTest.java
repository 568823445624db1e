package io.gpuusher.admission;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.zjsonpatch.JsonPatch;
import io.gpuusher.admission.json.Review;
import io.gpuusher.input.Field;
import io.gpuusher.support.Cases;
import io.gpuusher.support.Door;
import io.gpuusher.support.Filters;
import io.gpuusher.support.RandomWorld;
import io.gpuusher.support.Snapshots;
import io.gpuusher.support.Yaml;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Kueue's choice of a flavor, on seeded random clusters, queues, policies and Jobs. */
class SteeringTest {
    private static final List<String> KEYS = List.of(
            "cloud.google.com/gke-accelerator", "cloud.google.com/gke-nodepool", "tier", "topology.kubernetes.io/zone");
    private static final List<String> POLICIES = List.of(
            "",
            "policy: {reservations: [{pools: [p1, p2], namespaces: [research]}]}",
            "policy: {limits: [{namespaces: [default], models: [t4, l4]}]}");

    private record Trial(Door door, Filters filters, JsonNode job) {
        JsonNode patched(JsonNode object) {
            return JsonPatch.apply(door.mutate(Snapshots.creating(object)).patch(), object);
        }

        boolean isSteered() {
            return !patched(job).equals(job);
        }

        boolean isSilentlyAdmitted() {
            return door.validate(Snapshots.creating(patched(job))).verdict() == Verdict.ALLOW;
        }

        /** The flavors that Kueue could pick, and under which the Job's pods are then refused or have no node. */
        List<JsonNode> stranding(JsonNode stored) {
            return filters.flavorsFor(stored.at("/spec/template"))
                    .filter(flavor -> !runs(stored, flavor))
                    .toList();
        }

        boolean runs(JsonNode stored, JsonNode flavor) {
            ObjectNode pod = Yaml.object("{apiVersion: v1, kind: Pod}")
                    .setAll((ObjectNode) stored.at("/spec/template").deepCopy());
            pod.withObject("/spec/nodeSelector").setAll((ObjectNode) flavor.at("/spec/nodeLabels"));
            JsonNode made = patched(pod);
            return door.validate(Snapshots.creating(made)).verdict() != Verdict.DENY
                    && !filters.nodesFor(made).isEmpty();
        }

        boolean waitsForAFence(JsonNode flavor) {
            return filters.cluster().stream()
                    .anyMatch(node -> node.at("/spec/taints").toString().contains("lent")
                            && Yaml.isWithin(flavor.at("/spec/nodeLabels"), node.at("/metadata/labels")));
        }

        @Override
        public String toString() {
            return job + " on " + filters.cluster();
        }
    }

    private static final List<Trial> TRIALS = IntStream.range(0, 60)
            .boxed()
            .flatMap(seed -> {
                RandomWorld world = new RandomWorld(seed);
                List<JsonNode> objects = Stream.concat(world.objects().stream(), queue(world, new Random(seed)))
                        .toList();
                Door door = new Door(Snapshots.of(objects, POLICIES.get(seed % POLICIES.size())));
                return IntStream.range(0, 40)
                        .mapToObj(at -> new Trial(door, new Filters(objects), job(world.pod("p"))));
            })
            .toList();

    /** Up to four flavors, each with one or two labels of some node. */
    private static Stream<JsonNode> queue(RandomWorld world, Random random) {
        List<JsonNode> nodes = world.objects().stream()
                .filter(node -> node.at("/status/allocatable").has("nvidia.com/gpu"))
                .toList();
        List<String> keys = random.ints(1 + random.nextInt(2), 0, KEYS.size())
                .mapToObj(KEYS::get)
                .toList();
        List<JsonNode> flavors = IntStream.range(0, nodes.isEmpty() ? 0 : 4)
                .<JsonNode>mapToObj(at -> Yaml.parse(
                        "{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: f%d}, spec: {nodeLabels: %s}}"
                                .formatted(
                                        at,
                                        ((ObjectNode) nodes.get(random.nextInt(nodes.size()))
                                                        .at("/metadata/labels")
                                                        .deepCopy())
                                                .retain(keys))))
                .toList();
        String offers = IntStream.range(0, flavors.size())
                .mapToObj(
                        at -> "{name: f" + at
                                + ", resources: [{name: nvidia.com/gpu, nominalQuota: 64}, {name: cpu, nominalQuota: 64}, {name: memory, nominalQuota: 1Ti}]}")
                .collect(Collectors.joining(","));
        return Stream.concat(
                flavors.stream(),
                Stream.of(
                        Yaml.parse(
                                "{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: cq}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [nvidia.com/gpu, cpu, memory], flavors: ["
                                        + offers + "]}]}}"),
                        Yaml.parse(
                                "{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q, namespace: default}, spec: {clusterQueue: cq}}")));
    }

    private static JsonNode job(ObjectNode pod) {
        ObjectNode job = Yaml.object(
                "{apiVersion: batch/v1, kind: Job, metadata: {name: j, labels: {kueue.x-k8s.io/queue-name: q}}, spec: {suspend: true}}");
        // The API server drops an empty list of values.
        job.withObject("/spec/template")
                .setAll(Yaml.object(pod.retain("metadata", "spec").toString().replace(",\"values\":[]", "")));
        return job;
    }

    @Test
    void noFlavorStrandsAJobThatWeAdmitInSilence() {
        assertThat(TRIALS)
                .filteredOn(Trial::isSilentlyAdmitted)
                .hasSizeGreaterThan(150)
                .allSatisfy(trial -> assertThat(trial.stranding(trial.patched(trial.job)))
                        .as("%s", trial)
                        .allMatch(trial::waitsForAFence));
    }

    @Test
    void steeringCostsNoFlavorThatWorks() {
        assertThat(TRIALS).filteredOn(Trial::isSteered).hasSizeGreaterThan(100).allSatisfy(trial -> {
            JsonNode steered = trial.patched(trial.job);
            List<JsonNode> working = trial.filters
                    .flavorsFor(trial.job.at("/spec/template"))
                    .filter(flavor -> trial.runs(trial.job, flavor))
                    .toList();
            assertThat(trial.filters
                            .flavorsFor(steered.at("/spec/template"))
                            .filter(flavor -> trial.runs(steered, flavor)))
                    .as("%s", trial)
                    .containsAll(working);
        });
    }

    @Test
    void applyingTheManifestAgainChangesNothing() {
        assertThat(TRIALS).filteredOn(Trial::isSteered).allSatisfy(trial -> {
            JsonNode stored = trial.patched(trial.job);
            Review again = new Review(
                    "u",
                    "UPDATE",
                    "",
                    "default",
                    "",
                    false,
                    Field.root(trial.job),
                    Field.root(stored),
                    Optional.empty());
            assertThat(JsonPatch.apply(trial.door.mutate(again).patch(), trial.job))
                    .isEqualTo(stored);
        });
    }

    @Test
    void aTemplateThatNowAsksForWhatWeKeptItFromIsSteeredAfresh() {
        JsonNode given = Cases.in("queues").findFirst().orElseThrow();
        Trial trial = new Trial(
                new Door(Snapshots.of(Cases.objects(given), "")),
                new Filters(Cases.objects(given)),
                Cases.subject(given));
        trial.job.withObject("/spec/template/metadata/annotations").put("gpu-usher/accelerator", "t4");
        JsonNode stored = trial.patched(trial.job);
        JsonNode changed = stored.deepCopy();
        changed.withObject("/spec/template/metadata/annotations").put("gpu-usher/accelerator", "a100");
        Review update = new Review(
                "u", "UPDATE", "", "default", "", false, Field.root(changed), Field.root(stored), Optional.empty());
        JsonNode updated = JsonPatch.apply(trial.door.mutate(update).patch(), changed);
        assertThat(trial.filters
                        .flavorsFor(updated.at("/spec/template"))
                        .map(flavor -> flavor.at("/metadata/name").asString()))
                .containsExactly("high");
    }
}
