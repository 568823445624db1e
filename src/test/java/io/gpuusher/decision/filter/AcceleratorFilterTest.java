package io.gpuusher.decision.filter;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AcceleratorFilterTest {
    private final Trial denied = Trial.of(AcceleratorFilter.class, "amd.com/gpu: 1", "");

    @Test
    void keepsEveryNodeThatHasItInAnyAmount() {
        assertThat(Trial.of(AcceleratorFilter.class, "nvidia.com/gpu: 99", "").kept())
                .containsExactly("reserved", "shared", "small");
    }

    @Test
    void saysWhatWasAskedAndWhatExists() {
        assertThat(denied.explained())
                .isEqualTo(
                        "[NOT_OFFERED] No node or pool offers amd.com/gpu (from spec.containers[0].resources). Offered: nvidia.com/gpu.");
    }

    @Test
    void isNeverRelaxed() {
        assertThat(denied.filter().concession()).isEqualTo(Filter.Concession.IMPOSSIBLE);
    }
}
