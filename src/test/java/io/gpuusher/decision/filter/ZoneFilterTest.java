package io.gpuusher.decision.filter;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ZoneFilterTest {
    private final Trial denied =
            Trial.of(ZoneFilter.class, "nvidia.com/gpu: 1", "nodeSelector: {topology.kubernetes.io/zone: z3}");

    @Test
    void keepsTheZone() {
        assertThat(Trial.of(ZoneFilter.class, "nvidia.com/gpu: 1", "nodeSelector: {topology.kubernetes.io/zone: z1}")
                        .kept())
                .containsExactly("shared", "small");
    }

    @Test
    void saysWhatWasAskedAndWhatExists() {
        assertThat(denied.explained())
                .isEqualTo(
                        "[NOT_IN_ZONE] nvidia.com/gpu is not available in zone z3 (from spec.nodeSelector). Available in: z1 (pools a, c, up to 4 per node), z2 (pool b, up to 8 per node).");
    }

    @Test
    void proposesAZoneThatThePodMayUse() {
        assertThat(denied.relaxed()).containsExactly("set nodeSelector \"topology.kubernetes.io/zone\" to \"z1\"");
    }
}
