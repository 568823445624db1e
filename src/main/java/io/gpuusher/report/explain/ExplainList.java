package io.gpuusher.report.explain;

import io.gpuusher.report.Console;
import io.gpuusher.report.Report;
import io.gpuusher.report.Table;
import java.util.List;
import java.util.Locale;

/** What {@code explain} found of several objects. */
public record ExplainList(List<ExplainReport> results) implements Report {
    /** With more than this, only the table is printed. */
    private static final int IN_FULL = 3;

    @Override
    public int exitStatus() {
        return results.stream().mapToInt(ExplainReport::exitStatus).max().orElse(OK);
    }

    @Override
    public void print(Console console) {
        if (results.isEmpty()) {
            console.out().println("Nothing that asks for an accelerator is waiting.");
        } else if (results.size() <= IN_FULL) {
            for (int at = 0; at < results.size(); at++) {
                console.out().print(at == 0 ? "" : "\n");
                results.get(at).print(console);
            }
        } else {
            Table table = new Table("NAMESPACE", "NAME", "CAUSE", "WHY");
            results.forEach(each -> table.add(
                    each.namespace(),
                    each.kind().toLowerCase(Locale.ROOT) + "/" + each.name(),
                    each.diagnosis().main().cause().label(),
                    why(each)));
            table.print(console.out(), ExplainReport.WIDTH);
            console.out().println("\nFor the nodes and what would start now, explain one by its name.");
        }
    }

    /** A workload's message starts with a line that counts its pods. */
    private static String why(ExplainReport result) {
        return result.diagnosis()
                .main()
                .message()
                .replaceFirst("^\\d+ of \\d+ pods? .*\n", "")
                .lines()
                .findFirst()
                .orElse("");
    }
}
