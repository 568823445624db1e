package io.gpuusher.decision;

import io.gpuusher.config.Mode;
import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.decision.message.Denial;
import io.gpuusher.decision.message.Warning;
import io.gpuusher.decision.placement.Placement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What should become of a pod, before any mode is applied.
 *
 * @param denial why it can never run; null if it can, or may
 * @param binding false if a denial should only be a warning: someone else may yet place the pod, or we may be out of date
 */
public record Decision(
        ResourceDemand demand,
        Placement placement,
        List<Warning> warnings,
        @Nullable Denial denial,
        boolean binding) {

    public static Decision admit(ResourceDemand demand, Placement placement, List<Warning> warnings) {
        return new Decision(demand, placement, warnings, null, true);
    }

    public static Decision deny(ResourceDemand demand, Placement placement, List<Warning> warnings, Denial denial) {
        return new Decision(demand, placement, warnings, denial, true);
    }

    /** The same, with a denial that binds only if the condition holds too. */
    public Decision bindingIf(boolean condition) {
        return new Decision(demand, placement, warnings, denial, binding && condition);
    }

    public boolean refuses(Mode mode) {
        return denial != null && binding && mode == Mode.ENFORCE;
    }
}
