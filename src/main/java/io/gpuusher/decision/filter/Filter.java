package io.gpuusher.decision.filter;

import io.gpuusher.decision.demand.NodeConstraint;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.inventory.index.CandidateSet;
import java.util.List;

/** One step of the funnel. To add one, write its file and list it in {@link Funnel#FILTERS}. */
public interface Filter {
    /** What it costs a pod's author to give way. A fix tries the cheapest first. */
    enum Concession {
        SMALL,
        MEDIUM,
        LARGE,
        IMPOSSIBLE
    }

    /** As {@code explain} prints it. */
    String name();

    Code code();

    /** Whether this is a step for this pod at all. */
    default boolean appliesTo(PodConstraints pod) {
        return true;
    }

    /** The candidates that pass, whichever affinity term is taken. */
    CandidateSet keep(PodConstraints pod, CandidateSet entered);

    /** Those that also pass under one affinity term. */
    default CandidateSet keep(PodConstraints pod, List<NodeConstraint> term, CandidateSet entered) {
        return entered;
    }

    /** Why none passed: what was asked, by which field, and what exists instead. */
    Explanation.Fault explain(Funnel funnel, CandidateSet entered);

    default Concession concession() {
        return Concession.MEDIUM;
    }

    /** Narrows a fix's targets to those that meet as much of this step as any does. */
    default void narrow(Relaxation fix) {
        fix.narrow(keep(fix.constraints(), fix.targets()));
    }

    /** Edits the pod so that the targets meet the rest. */
    default void relax(Relaxation fix) {}
}
