package io.gpuusher.decision.filter;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ModelFilterTest {
    private final Trial denied =
            Trial.of(ModelFilter.class, "nvidia.com/gpu: 1", "nodeSelector: {gpu-usher/accelerator: nvidia-l4}");

    @Test
    void keepsTheModelAndIgnoresTheZone() {
        assertThat(Trial.of(
                                ModelFilter.class,
                                "nvidia.com/gpu: 1",
                                "nodeSelector: {gpu-usher/accelerator: t4, topology.kubernetes.io/zone: z9}")
                        .kept())
                .containsExactly("small");
    }

    @Test
    void saysWhatWasAskedAndWhatExists() {
        assertThat(denied.explained())
                .isEqualTo(
                        "[NOT_OFFERED] No node with nvidia.com/gpu matches gpu-usher/accelerator=nvidia-l4 (from spec.nodeSelector). Values of that label: h100, l4, t4.");
    }

    @Test
    void proposesTheModelThatWasMeant() {
        assertThat(denied.relaxed()).containsExactly("set nodeSelector \"gpu-usher/accelerator\" to \"l4\"");
    }
}
