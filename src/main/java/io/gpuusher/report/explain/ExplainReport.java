package io.gpuusher.report.explain;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.gpuusher.admission.Verdict;
import io.gpuusher.admission.json.Review;
import io.gpuusher.availability.Cause;
import io.gpuusher.availability.Reason;
import io.gpuusher.availability.Survey;
import io.gpuusher.decision.Trace;
import io.gpuusher.diagnosis.Alternative;
import io.gpuusher.diagnosis.Bulletin;
import io.gpuusher.diagnosis.Diagnosis;
import io.gpuusher.diagnosis.Outlook;
import io.gpuusher.diagnosis.State;
import io.gpuusher.input.Text;
import io.gpuusher.model.Syntax;
import io.gpuusher.report.Console;
import io.gpuusher.report.Report;
import io.gpuusher.report.Table;
import java.io.PrintStream;
import java.util.List;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;

/**
 * What {@code explain} found of one object.
 *
 * @param free null if it cannot be counted
 */
public record ExplainReport(
        String kind,
        String namespace,
        String name,
        State state,
        String code,
        String message,
        List<Trace.TracedStep> funnel,
        List<Reason> causes,
        Survey.@Nullable Free free,
        List<Outlook.Holder> holders,
        List<Alternative> alternatives,
        @JsonIgnore String headline,
        @JsonIgnore Diagnosis diagnosis)
        implements Report {
    static final int WIDTH = 100;

    private static ExplainReport of(String kind, String namespace, String name, String headline, Diagnosis found) {
        return new ExplainReport(
                kind,
                namespace,
                name,
                found.state(),
                found.code(),
                found.message(),
                found.trace().map(Trace::rows).orElse(List.of()),
                found.causes(),
                found.outlook().free().orElse(null),
                found.outlook().holders(),
                found.alternatives(),
                headline,
                found);
    }

    static ExplainReport of(String kind, String namespace, String name, Diagnosis found) {
        return of(kind, namespace, name, found.headline(), found);
    }

    public static ExplainReport of(Review object, Diagnosis found) {
        return of(object.kind(), object.namespace(), object.name(), found);
    }

    /** For an object that is not applied yet. */
    static ExplainReport ofManifest(Review object, Diagnosis found) {
        return of(
                object.kind(),
                object.namespace(),
                object.name(),
                found.headline().replaceFirst("^is ", "would be "),
                found);
    }

    @Override
    public int exitStatus() {
        return state.isHopeless() ? DENIED : OK;
    }

    @Override
    public void print(Console console) {
        PrintStream out = console.out();
        Verdict colour = state.isHopeless()
                ? Verdict.DENY
                : diagnosis.main().cause() == Cause.NONE ? Verdict.ALLOW : Verdict.WARN;
        out.println(Text.name(kind) + " " + Text.name(namespace) + "/" + Text.line(name, Syntax.LONGEST_NAME) + " "
                + console.paint(colour, headline) + ".");
        paragraph(diagnosis.main().message(), out);
        if (diagnosis.main().cause().isAboutNodes()) {
            NodePicture.draw(diagnosis.outlook(), out);
        }
        causes.stream().skip(1).forEach(reason -> paragraph(reason.message(), out));
        alternatives.forEach(alternative -> paragraph(Bulletin.WOULD_START + alternative.description(), out));
        paragraph(diagnosis.notes(), out);
    }

    /** For {@code -o wide}. */
    public void printFunnel(PrintStream out) {
        diagnosis.trace().ifPresent(trace -> {
            Table table = new Table("STEP", "LEFT", "POOLS");
            table.add("candidates", Integer.toString(trace.candidates()), "");
            funnel.forEach(row -> table.add(row.step(), Integer.toString(row.left()), Text.list(row.pools(), 6)));
            out.println();
            table.print(out);
        });
    }

    private static void paragraph(String text, PrintStream out) {
        text.lines().forEach(line -> {
            String indent = line.startsWith(" ") ? "    " : "  ";
            out.println(indent + WordUtils.wrap(line.strip(), WIDTH - indent.length(), "\n" + indent, false));
        });
    }
}
