package io.gpuusher;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.zjsonpatch.JsonPatch;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.Verdict;
import io.gpuusher.support.Door;
import io.gpuusher.support.Filters;
import io.gpuusher.support.RandomWorld;
import io.gpuusher.support.Snapshots;
import io.gpuusher.support.Yaml;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What must hold for every pod on every cluster, tried on seeded random ones. */
class PropertiesTest {
    private static final int CLUSTERS = 40;
    private static final int PODS = 50;

    private record Trial(String name, Door admission, Door withoutSelectors, Filters filters, JsonNode pod) {
        JsonNode patch() {
            return admission.mutate(Snapshots.creating(pod)).patch();
        }

        JsonNode patched() {
            return JsonPatch.apply(patch(), pod);
        }

        Outcome outcome() {
            return admission.validate(Snapshots.creating(patched()));
        }

        boolean isDenied() {
            return outcome().verdict() == Verdict.DENY;
        }

        boolean waitsForAFence() {
            return outcome().message().contains("is fenced off");
        }

        Trial with(JsonNode other) {
            return new Trial(name, admission, withoutSelectors, filters, other);
        }

        @Override
        public String toString() {
            return name + " " + pod;
        }
    }

    private static final List<Trial> TRIALS = IntStream.range(0, CLUSTERS)
            .boxed()
            .flatMap(seed -> {
                RandomWorld world = new RandomWorld(seed);
                Door admission = new Door(Snapshots.of(world.objects(), seed % 2 == 0 ? "" : "addSelectors: true"));
                Door plain = new Door(Snapshots.of(world.objects(), "addSelectors: false"));
                return IntStream.range(0, PODS)
                        .mapToObj(pod -> new Trial(
                                "seed " + seed, admission, plain, new Filters(world.objects()), world.pod("p" + pod)));
            })
            .toList();

    @Test
    void aPatchOnlyAdds() {
        assertThat(TRIALS)
                .filteredOn(trial -> !trial.patch().isEmpty())
                .hasSizeGreaterThan(500)
                .allMatch(trial -> Yaml.isWithin(trial.pod, trial.patched()));
    }

    @Test
    void aSecondPassAddsNothing() {
        assertThat(TRIALS).allMatch(trial -> trial.with(trial.patched()).patch().isEmpty());
    }

    @Test
    void aSuggestedFixIsAdmitted() {
        assertThat(TRIALS)
                .filteredOn(trial -> !trial.outcome().fix().get().isEmpty())
                .hasSizeGreaterThan(500)
                .allSatisfy(trial -> {
                    JsonNode fix = trial.admission
                            .preview(Snapshots.creating(trial.pod))
                            .fix()
                            .get();
                    assertThat(trial.with(JsonPatch.apply(fix, trial.pod)))
                            .as("%s", fix)
                            .matches(fixed -> fixed.outcome().verdict() == Verdict.ALLOW || fixed.waitsForAFence());
                });
    }

    @Test
    void anUnaskedSelectorRemovesNoNode() {
        assertThat(TRIALS)
                .filteredOn(trial -> trial.patch().toString().contains("all pools that fit"))
                .hasSizeGreaterThan(100)
                .allSatisfy(trial -> {
                    JsonNode without = JsonPatch.apply(
                            trial.withoutSelectors
                                    .mutate(Snapshots.creating(trial.pod))
                                    .patch(),
                            trial.pod);
                    assertThat(trial.filters.nodesFor(trial.patched())).isEqualTo(trial.filters.nodesFor(without));
                });
    }

    @Test
    void anAdmittedPodHasANode() {
        assertThat(TRIALS)
                .filteredOn(trial -> !trial.isDenied())
                .hasSizeGreaterThan(500)
                .allMatch(trial -> trial.filters.nodesFor(trial.patched()).isEmpty() == trial.waitsForAFence());
    }

    @Test
    void aDeniedPodHasNone() {
        assertThat(TRIALS)
                .filteredOn(trial -> trial.isDenied()
                        && trial.pod.at("/metadata/annotations").isEmpty())
                .hasSizeGreaterThan(400)
                .allMatch(trial -> trial.filters.nodesFor(trial.patched()).isEmpty());
    }

    @Test
    void checkAndTheWebhooksGiveTheSameCode() {
        assertThat(TRIALS)
                .allMatch(trial -> trial.admission
                        .preview(Snapshots.creating(trial.pod))
                        .code()
                        .equals(trial.outcome().code()));
    }

    @Test
    void aMessageStaysShortOnAHugeCluster() {
        List<JsonNode> nodes = IntStream.range(0, 2000)
                .<JsonNode>mapToObj(at -> Yaml.gpuNode("n" + at, "p".repeat(55) + at, "z".repeat(55) + at))
                .toList();
        JsonNode pod = Yaml.pod(
                "nvidia.com/gpu: 9",
                "nodeSelector: {topology.kubernetes.io/zone: " + "y".repeat(100_000) + ", gpu-usher/pool: none}");
        assertThat(new Door(Snapshots.of(nodes, ""))
                        .preview(Snapshots.creating(pod))
                        .message())
                .hasSizeLessThan(1000)
                .contains("[NO_MATCHING_NODE]", "[NOT_IN_ZONE]", "[TOO_LARGE]", "Fix:");
    }
}
