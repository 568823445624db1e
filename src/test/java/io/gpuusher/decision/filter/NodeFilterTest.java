package io.gpuusher.decision.filter;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class NodeFilterTest {
    private final Trial denied = Trial.of(NodeFilter.class, "nvidia.com/gpu: 1", "nodeSelector: {rack: '7'}");

    @Test
    void keepsWhatAnAffinityTermAllows() {
        assertThat(Trial.of(
                                NodeFilter.class,
                                "nvidia.com/gpu: 1",
                                "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: gpu-usher/pool, operator: NotIn, values: [a, b]}]}]}}}")
                        .kept())
                .containsExactly("cpu", "shared");
    }

    @Test
    void saysWhatWasAskedAndWhatExists() {
        assertThat(denied.explained())
                .isEqualTo(
                        "[NO_MATCHING_NODE] No node with nvidia.com/gpu matches rack=7 (from spec.nodeSelector). Pools with nvidia.com/gpu: a, b, c.");
    }

    @Test
    void removesALabelThatNoNodeHas() {
        assertThat(denied.relaxed()).containsExactly("remove nodeSelector \"rack\"");
    }
}
