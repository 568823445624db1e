package io.gpuusher.report.check;

import io.gpuusher.admission.Outcome;
import io.gpuusher.input.Text;
import io.gpuusher.report.Console;

/** For people: the objects that ask for an accelerator, and a count of all. */
class TextOutput extends Output {
    private final Console console;

    TextOutput(Console console) {
        this.console = console;
    }

    @Override
    void result(Result result) {
        Outcome outcome = result.outcome();
        if (outcome.isOfInterest() || !outcome.placed().isEmpty()) {
            heading(
                    result.source().isEmpty() ? result.file() + ":" + result.line() : result.source(),
                    result.kind(),
                    result.name(),
                    console.paint(outcome.verdict(), result.verdict())
                            + (outcome.isOnlyRecorded() ? " (audit mode)" : ""));
            console.out().print(result.message().indent(2));
            if (!outcome.placed().isEmpty()
                    && (!outcome.isOnlyRecorded() || !result.patch().isEmpty())) {
                console.out().println("  Patch: " + outcome.placed());
            }
        }
    }

    private void heading(String place, String kind, String name, String verdict) {
        console.out().println(Text.line(place, 1000) + ": " + Text.name(kind) + " " + Text.name(name) + ": " + verdict);
    }

    @Override
    void finish(Totals totals) {
        totals.unjudged()
                .forEach(each -> heading(
                        each.file() + ":" + each.line(), each.kind(), each.name(), "not judged\n  " + each.message()));
        Totals.Summary summary = totals.summary();
        console.out()
                .println(summary.checked() + " checked: " + summary.allowed() + " allowed, " + summary.warned()
                        + " warned, " + summary.denied() + " denied; " + summary.skipped() + " skipped"
                        + (summary.unreadable() == 0 ? "" : ", " + summary.unreadable() + " unreadable"));
    }
}
