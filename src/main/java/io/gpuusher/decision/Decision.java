package io.gpuusher.decision;

import io.gpuusher.config.Mode;
import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.decision.message.Denial;
import io.gpuusher.decision.message.Warning;
import io.gpuusher.decision.placement.Placement;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What should become of a pod, before any mode is applied.
 *
 * @param denial why it can never run; null if it can, or may
 * @param binding false if a denial should only be a warning: someone else may yet place the pod, or we may be out of date
 * @param likelyDenial what the known pools would answer, where only a guess admits the pod
 */
public record Decision(
        ResourceDemand demand,
        Placement placement,
        List<Warning> warnings,
        @Nullable Denial denial,
        boolean binding,
        Optional<Denial> likelyDenial) {

    public static Decision admit(ResourceDemand demand, Placement placement, List<Warning> warnings) {
        return new Decision(demand, placement, warnings, null, true, Optional.empty());
    }

    public static Decision deny(ResourceDemand demand, Placement placement, List<Warning> warnings, Denial denial) {
        return new Decision(demand, placement, warnings, denial, true, Optional.empty());
    }

    /** The same, with a denial that binds only if the condition holds too. */
    public Decision bindingIf(boolean condition) {
        return new Decision(demand, placement, warnings, denial, binding && condition, likelyDenial);
    }

    public boolean refuses(Mode mode) {
        return denial != null && binding && mode == Mode.ENFORCE;
    }

    Decision likelyDenied(Optional<Denial> reason) {
        return new Decision(demand, placement, warnings, denial, binding, reason);
    }

    /** Its warnings, followed by the reason for the doubt. That takes a search for a fix, so it is left until it is wanted. */
    public List<Warning> everyWarning() {
        return Stream.concat(
                        warnings.stream(),
                        likelyDenial.stream().flatMap(reason -> reason.explanation().warnings().stream()))
                .toList();
    }

    Decision placing(Placement other) {
        return new Decision(demand, other, warnings, denial, binding, likelyDenial);
    }
}
