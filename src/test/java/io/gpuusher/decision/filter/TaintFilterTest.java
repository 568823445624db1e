package io.gpuusher.decision.filter;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TaintFilterTest {
    private final Trial denied = Trial.of(TaintFilter.class, "nvidia.com/gpu: 8", "");

    @Test
    void dropsReservedNodes() {
        assertThat(Trial.of(TaintFilter.class, "nvidia.com/gpu: 1", "").kept())
                .containsExactly("cpu", "shared", "small");
    }

    @Test
    void saysWhatWasAskedAndWhatExists() {
        assertThat(denied.explained())
                .isEqualTo(
                        "[UNTOLERATED_TAINT] Every node with nvidia.com/gpu that fits has a taint that spec.tolerations does not cover. Taints: team:NoSchedule (pool b).");
    }

    @Test
    void prefersNamingThePoolToAToleration() {
        assertThat(denied.relaxed())
                .containsExactly(
                        "set the pod's annotation \"gpu-usher/pool\" to \"b\"",
                        "add a toleration for \"team:NoSchedule\"");
    }
}
