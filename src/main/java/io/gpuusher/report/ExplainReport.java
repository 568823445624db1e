package io.gpuusher.report;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.gpuusher.admission.Verdict;
import io.gpuusher.admission.json.Review;
import io.gpuusher.decision.Trace;
import io.gpuusher.input.Text;
import java.util.List;

/** What {@code explain} found. */
public record ExplainReport(
        String namespace,
        String name,
        Diagnosis.State state,
        String code,
        String message,
        List<Trace.Row> funnel,
        @JsonIgnore int candidates)
        implements Report {
    public static ExplainReport of(Review pod, ClusterReading reading, Console console) {
        Diagnosis found = Diagnosis.of(pod, reading.snapshot(console), reading::usage);
        return new ExplainReport(
                pod.namespace(),
                pod.name(),
                found.state(),
                found.code(),
                found.message(),
                found.trace().map(Trace::rows).orElse(List.of()),
                found.trace().map(Trace::candidates).orElse(0));
    }

    @Override
    public int exitStatus() {
        return state == Diagnosis.State.NEVER || state == Diagnosis.State.NOT_PERMITTED ? DENIED : OK;
    }

    @Override
    public void print(Console console) {
        console.out()
                .println("Pod " + namespace + "/" + name + " "
                        + console.paint(exitStatus() == DENIED ? Verdict.DENY : Verdict.WARN, state.words()) + ".");
        console.out().print(message.indent(2));
        if (!funnel.isEmpty()) {
            Table table = new Table("STEP", "LEFT", "POOLS");
            table.add("candidates", Integer.toString(candidates), "");
            funnel.forEach(row -> table.add(row.step(), Integer.toString(row.left()), Text.list(row.pools(), 6)));
            console.out().println();
            table.print(console.out());
        }
    }
}
