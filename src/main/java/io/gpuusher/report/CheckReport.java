package io.gpuusher.report;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.json.Review;
import io.gpuusher.config.Mode;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Text;
import java.io.PrintStream;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** What {@code check} found. */
public record CheckReport(List<Result> results, List<Fault> errors, List<Unjudged> unjudged, Summary summary)
        implements Report {
    public record Result(
            String file,
            int line,
            String kind,
            String namespace,
            String name,
            String verdict,
            String code,
            String message,
            JsonNode patch,
            JsonNode fix,
            @JsonIgnore Outcome outcome) {
        static Result of(String file, Review review, Outcome outcome) {
            return new Result(
                    file,
                    review.object().line(),
                    review.kind(),
                    review.namespace(),
                    review.name(),
                    outcome.verdict().label(),
                    outcome.codeLabel(),
                    outcome.message(),
                    outcome.patch(),
                    outcome.fix().get(),
                    outcome);
        }
    }

    public record Fault(String file, int line, String message) {
        @Override
        public String toString() {
            return new InputException(message, line).in(file).reason();
        }
    }

    public record Summary(int checked, int allowed, int warned, int denied, int skipped, int unreadable) {}

    @Override
    public int exitStatus() {
        return !errors.isEmpty() ? BAD_INPUT : summary.denied > 0 ? DENIED : OK;
    }

    @Override
    public void print(Console console) {
        PrintStream out = console.out();
        for (Result result : results) {
            Outcome outcome = result.outcome;
            if (outcome.isOfInterest()) {
                out.println(Text.line(result.file, 1000) + ":" + result.line + ": " + Text.name(result.kind) + " "
                        + Text.name(result.name) + ": " + console.paint(outcome.verdict(), result.verdict)
                        + (outcome.mode() == Mode.AUDIT ? " (audit mode)" : ""));
                out.print(result.message.indent(2));
                if (!result.patch.isEmpty()) {
                    out.println("  Patch: " + outcome.placed());
                }
            }
        }
        unjudged.forEach(each -> out.println(Text.line(each.file(), 1000) + ":" + each.line() + ": "
                + Text.name(each.kind()) + " " + Text.name(each.name()) + ": not judged\n  " + each.message()));
        out.println(summary.checked + " checked: " + summary.allowed + " allowed, " + summary.warned + " warned, "
                + summary.denied + " denied; " + summary.skipped + " skipped"
                + (errors.isEmpty() ? "" : ", " + errors.size() + " unreadable"));
    }
}
