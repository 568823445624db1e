package io.gpuusher.report;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.gpuusher.admission.Verdict;
import io.gpuusher.admission.json.Review;
import io.gpuusher.decision.Trace;
import io.gpuusher.input.Text;
import java.util.List;
import java.util.Set;

/** What {@code explain} found. */
public record ExplainReport(
        String kind,
        String namespace,
        String name,
        Diagnosis.State state,
        String code,
        String message,
        List<Trace.Row> funnel,
        @JsonIgnore int candidates)
        implements Report {
    public static ExplainReport of(Review object, ClusterReading reading, Console console) {
        Diagnosis found = reading.installedWebhook(console)
                .map(webhook -> Diagnosis.byDryRun(object, webhook))
                .orElseGet(() -> object.isPod()
                        ? Diagnosis.of(object, reading.snapshot(console), () -> reading.usage(console))
                        : Diagnosis.ofWorkload(object, reading.snapshot(console)));
        return new ExplainReport(
                object.kind(),
                object.namespace(),
                object.name(),
                found.state(),
                found.code(),
                found.message(),
                found.trace().map(Trace::rows).orElse(List.of()),
                found.trace().map(Trace::candidates).orElse(0));
    }

    @Override
    public int exitStatus() {
        return Set.of(Diagnosis.State.NEVER, Diagnosis.State.NOT_PERMITTED, Diagnosis.State.STUCK)
                        .contains(state)
                ? DENIED
                : OK;
    }

    @Override
    public void print(Console console) {
        console.out()
                .println(kind + " " + namespace + "/" + name + " "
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
