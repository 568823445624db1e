package io.gpuusher.decision.filter;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SizeFilterTest {
    private final Trial denied = Trial.of(SizeFilter.class, "nvidia.com/gpu: 9", "tolerations: [{operator: Exists}]");

    @Test
    void keepsAnExactFit() {
        assertThat(Trial.of(SizeFilter.class, "nvidia.com/gpu: 4, cpu: 8", "").kept())
                .containsExactly("reserved", "shared");
    }

    @Test
    void saysWhatWasAskedAndWhatExists() {
        assertThat(denied.explained())
                .isEqualTo(
                        "[TOO_LARGE] No matching node holds 9 nvidia.com/gpu (from spec.containers[0].resources), even when empty. Largest: 8 nvidia.com/gpu (pool b).");
    }

    @Test
    void lowersTheRequestToTheLargestNode() {
        assertThat(denied.relaxed()).containsExactly("lower nvidia.com/gpu to 8 in spec.containers[0].resources");
    }
}
