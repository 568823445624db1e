package io.gpuusher.decision.filter;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SharingFilterTest {
    private final Trial denied =
            Trial.of(SharingFilter.class, "nvidia.com/gpu: 2", "nodeSelector: {gpu-usher/pool: c}");

    @Test
    void dropsTimeSharedNodesForTwoUnits() {
        assertThat(Trial.of(SharingFilter.class, "nvidia.com/gpu: 2", "").kept())
                .containsExactly("cpu", "reserved", "small");
    }

    @Test
    void saysWhatWasAskedAndWhatExists() {
        assertThat(denied.explained())
                .isEqualTo(
                        "[SHARING_LIMIT] A container asks for more than 1 nvidia.com/gpu (from spec.containers[0].resources), but every node that fits shares its GPUs. At most 1 per container in pool c.");
    }

    @Test
    void lowersTheRequestToOne() {
        assertThat(denied.relaxed()).containsExactly("lower nvidia.com/gpu to 1 in spec.containers[0].resources");
    }
}
