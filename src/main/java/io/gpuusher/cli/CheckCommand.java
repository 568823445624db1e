package io.gpuusher.cli;

import io.gpuusher.cli.option.ClusterOptions;
import io.gpuusher.cli.option.KubeOptions;
import io.gpuusher.report.CheckReport;
import io.gpuusher.report.Checker;
import io.gpuusher.report.ClusterReading;
import io.gpuusher.report.Console;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Judge manifests as the webhook would, without creating anything.")
final class CheckCommand implements Callable<Integer> {
    private enum Format {
        TEXT,
        JSON,
        YAML
    }

    @Option(
            names = {"-f", "--filename"},
            required = true,
            arity = "1..*",
            paramLabel = "FILE|DIR|-",
            description = "Manifests: a file, a folder, or standard input. May be repeated.")
    private List<Path> inputs = new ArrayList<>();

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NS",
            description = "For objects that state none.")
    private @Nullable String namespace;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "text (default), json, or yaml for the patched manifests.")
    private Format format = Format.TEXT;

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    private final Console console;

    CheckCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        CheckReport report;
        try (ClusterReading reading = cluster.read()) {
            report = new Checker(console, format == Format.YAML)
                    .check(
                            inputs,
                            reading,
                            namespace == null ? reading.defaultNamespace() : KubeOptions.name(namespace));
        }
        switch (format) {
            case TEXT -> report.print(console);
            case JSON -> console.printJson(report);
            case YAML -> report.print(new Console(console.in(), console.err(), console.err(), false));
        }
        report.errors().forEach(fault -> console.complain(fault.toString()));
        return report.exitStatus();
    }
}
