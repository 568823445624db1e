package io.gpuusher.decision;

import io.gpuusher.decision.filter.Funnel;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.index.CandidateIndex;
import java.util.ArrayList;
import java.util.List;

/**
 * The funnel as far as the pod got.
 *
 * @param remaining the candidates that it can run on
 */
public record Trace(int candidates, List<Row> rows, List<Candidate> remaining) {
    public record Row(String step, int left, List<String> pools) {}

    public static Trace of(Funnel funnel) {
        CandidateIndex index = funnel.constraints().index();
        List<Row> rows = new ArrayList<>();
        for (Funnel.Stage stage : funnel.stages()) {
            rows.add(new Row(stage.filter().name(), stage.left().count(), index.pools(stage.left())));
            if (stage.left().isEmpty()) {
                return new Trace(index.all().count(), rows, List.of());
            }
        }
        return new Trace(
                index.all().count(),
                rows,
                funnel.remaining().positions().mapToObj(index::candidate).toList());
    }
}
