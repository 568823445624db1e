package io.gpuusher.cli.option;

import io.gpuusher.report.Console;
import io.gpuusher.report.Report;
import picocli.CommandLine.Option;

/** The choice between text for people and JSON for programs. */
public final class OutputOption {
    private enum Format {
        TEXT,
        JSON
    }

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "text (default) or json.")
    private Format format = Format.TEXT;

    /** Returns the exit status. */
    public int show(Report report, Console console) {
        if (format == Format.JSON) {
            console.printJson(report);
        } else {
            report.print(console);
        }
        return report.exitStatus();
    }
}
