package io.gpuusher.decision;

import io.gpuusher.decision.filter.Funnel;
import io.gpuusher.inventory.index.CandidateIndex;
import java.util.ArrayList;
import java.util.List;

/** The funnel as far as the pod got, and whether it got through. */
public record Trace(int candidates, List<TracedStep> rows, boolean passed) {
    public record TracedStep(String step, int left, List<String> pools) {}

    public static Trace of(Funnel funnel) {
        CandidateIndex index = funnel.constraints().index();
        List<TracedStep> rows = new ArrayList<>();
        for (Funnel.Stage stage : funnel.stages()) {
            rows.add(new TracedStep(stage.filter().name(), stage.left().count(), index.pools(stage.left())));
            if (stage.left().isEmpty()) {
                return new Trace(index.all().count(), rows, false);
            }
        }
        return new Trace(index.all().count(), rows, true);
    }
}
