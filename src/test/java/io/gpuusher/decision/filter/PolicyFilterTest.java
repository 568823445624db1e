package io.gpuusher.decision.filter;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PolicyFilterTest {
    @Test
    void keepsWhatTheNamespaceMayUse() {
        assertThat(Trial.in("intern", PolicyFilter.class, "nvidia.com/gpu: 1", "")
                        .kept())
                .containsExactly("small");
    }

    @Test
    void saysWhatIsClosedAndWhatIsOpen() {
        assertThat(Trial.in("intern", PolicyFilter.class, "nvidia.com/gpu: 8", "")
                        .explained())
                .isEqualTo(
                        "[NOT_PERMITTED] This pod fits only pool b (h100), which namespace intern may not use. It may use pool a (t4).");
    }

    @Test
    void isNoStepWhereNothingIsClosed() {
        assertThat(Trial.of(PolicyFilter.class, "nvidia.com/gpu: 1", "")
                        .funnel()
                        .stages())
                .isNotEmpty()
                .noneMatch(stage -> stage.filter() instanceof PolicyFilter);
    }
}
