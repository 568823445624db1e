package io.gpuusher.decision;

import io.gpuusher.inventory.CandidateIndex;
import io.gpuusher.inventory.Match;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs the candidates through the steps. Each affinity term keeps its own survivors, since one term must pass them all. */
final class Funnel {
    /** A step, the candidates that entered it, and those that it left. */
    record Stage(Step step, Match entered, Match left) {}

    private static final Set<Step> LATER_STEPS = EnumSet.complementOf(EnumSet.of(Step.ACCELERATOR));

    private final Needs needs;
    private final CandidateIndex index;
    private final List<Stage> stages = new ArrayList<>();
    private final List<Stage> faults = new ArrayList<>();
    private @Nullable Tolerance tolerance;
    private List<Match> survivors;

    Funnel(Needs needs) {
        this.needs = needs;
        index = needs.index();
        survivors = Collections.nCopies(needs.terms().size(), needs.offering());
        note(new Stage(Step.ACCELERATOR, index.all(), needs.offering()));
        if (!needs.offering().isEmpty()) {
            LATER_STEPS.forEach(this::advance);
        }
    }

    /** A step that would leave nothing is passed over, so that the later ones can show faults of their own. */
    private void advance(Step step) {
        List<Match> next = apply(step, survivors);
        Stage stage = new Stage(step, Match.anyOf(survivors, term -> term), Match.anyOf(next, term -> term));
        note(stage);
        if (!stage.left.isEmpty()) {
            survivors = next;
        }
    }

    private void note(Stage stage) {
        stages.add(stage);
        if (stage.left.isEmpty()) {
            faults.add(stage);
        }
    }

    private List<Match> apply(Step step, List<Match> byTerm) {
        Match shared = shared(step);
        List<Match> next = new ArrayList<>(byTerm.size());
        for (int term = 0; term < byTerm.size(); term++) {
            Match left = step == Step.TAINTS ? tolerance().unbarred(byTerm.get(term)) : both(shared, byTerm.get(term));
            for (Condition condition : needs.terms().get(term)) {
                if (condition.step() == step && !left.isEmpty()) {
                    left = left.and(condition.match(index));
                }
            }
            next.add(left);
        }
        return next;
    }

    /** What the step demands whichever term is taken; null if nothing. */
    private @Nullable Match shared(Step step) {
        Match shared = null;
        switch (step) {
            case SIZE -> {
                for (Map.Entry<String, Long> amount : needs.demand().amounts().entrySet()) {
                    shared = both(shared, index.resource(amount.getKey()).atLeast(amount.getValue()));
                }
            }
            case SHARING -> {
                for (String name : needs.wantedInSeveralUnits()) {
                    shared = both(shared, index.resource(name).severalUnits());
                }
            }
            default -> {
                for (Condition condition : needs.conditions()) {
                    if (condition.step() == step) {
                        shared = both(shared, condition.match(index));
                    }
                }
            }
        }
        return shared;
    }

    private static Match both(@Nullable Match first, Match second) {
        return first == null ? second : first.and(second);
    }

    Needs needs() {
        return needs;
    }

    Tolerance tolerance() {
        if (tolerance == null) {
            tolerance = new Tolerance(needs);
        }
        return tolerance;
    }

    List<Stage> stages() {
        return stages;
    }

    List<Stage> faults() {
        return faults;
    }

    /** The candidates that the pod can run on, if there are no faults. */
    Match remaining() {
        return stages.get(stages.size() - 1).left;
    }

    /** For each term, the candidates that pass every step but the relaxed ones. */
    List<Match> passingAllBut(Set<Step> relaxed) {
        List<Match> byTerm = Collections.nCopies(needs.terms().size(), needs.offering());
        for (Step step : Step.values()) {
            if (!relaxed.contains(step)) {
                byTerm = apply(step, byTerm);
            }
        }
        return byTerm;
    }
}
