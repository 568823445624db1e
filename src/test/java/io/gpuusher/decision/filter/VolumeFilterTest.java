package io.gpuusher.decision.filter;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class VolumeFilterTest {
    private final Trial denied = Trial.of(
            VolumeFilter.class, "nvidia.com/gpu: 1", "volumes: [{name: v, persistentVolumeClaim: {claimName: in-z3}}]");

    @Test
    void keepsTheNodesBesideTheDisk() {
        assertThat(Trial.of(
                                VolumeFilter.class,
                                "nvidia.com/gpu: 1",
                                "volumes: [{name: v, persistentVolumeClaim: {claimName: in-z3}}]")
                        .kept())
                .containsExactly("cpu");
    }

    @Test
    void saysWhatWasAskedAndWhatExists() {
        assertThat(denied.explained())
                .isEqualTo(
                        "[NOT_IN_ZONE] nvidia.com/gpu is not available in zone z3 (from claim in-z3 in spec.volumes). Available in: z1 (pools a, c, up to 4 per node), z2 (pool b, up to 8 per node).");
    }

    @Test
    void isNeverRelaxed() {
        assertThat(denied.filter().concession()).isEqualTo(Filter.Concession.IMPOSSIBLE);
    }
}
