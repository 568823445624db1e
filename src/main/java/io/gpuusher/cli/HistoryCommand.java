package io.gpuusher.cli;

import io.gpuusher.cli.option.DurationOption;
import io.gpuusher.cli.option.KubeOptions;
import io.gpuusher.cluster.Installation;
import io.gpuusher.history.HistoryMaps;
import io.gpuusher.history.Ledger;
import io.gpuusher.input.InputException;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.OurObjects;
import io.gpuusher.report.Console;
import io.gpuusher.report.HistoryReport;
import io.gpuusher.report.Report;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "history", description = "Show what was refused, for whom, how often, and what they should change.")
final class HistoryCommand implements Callable<Integer> {
    private enum HistoryFormat {
        TEXT,
        JSON,
        CSV
    }

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NS",
            description = "Only this namespace.")
    private @Nullable String namespace;

    @Option(
            names = "--since",
            paramLabel = "TIME",
            converter = DurationOption.class,
            defaultValue = "7d",
            description = "Default: ${DEFAULT-VALUE}.")
    private Duration since = Duration.ZERO;

    @Option(names = "--by", paramLabel = "FIELD", description = "Add up by namespace, user or code.")
    private HistoryReport.@Nullable Grouping by;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "text (default), json or csv.")
    private HistoryFormat format = HistoryFormat.TEXT;

    @Mixin
    private KubeOptions kube = new KubeOptions();

    private final Console console;

    HistoryCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Predicate<String> wanted = namespace == null ? any -> true : KubeOptions.name(namespace)::equals;
        List<Ledger> shards = new ArrayList<>();
        List<InputException> faults = new ArrayList<>();
        try (Api api = kube.connect()) {
            Installation installed = Installation.find(api);
            new HistoryMaps(api, installed.namespace(), installed.release().orElse(OurObjects.NAME) + "-history")
                    .read(wanted, shards::add, faults::add);
            if (shards.isEmpty() && faults.isEmpty() && installed.release().isEmpty()) {
                throw new InputException("found no webhook configuration of gpu-usher's, and no history in namespace "
                        + installed.namespace());
            }
        }
        HistoryReport report = HistoryReport.of(
                shards.stream()
                        .reduce(Ledger.EMPTY, Ledger::plus)
                        .since(Instant.now().minus(since)),
                Optional.ofNullable(by));
        switch (format) {
            case TEXT -> report.print(console);
            case JSON -> console.printJson(report);
            case CSV -> report.printCsv(console.out());
        }
        faults.forEach(fault -> console.complain(fault.reason() + "; its part of the history is left out"));
        return faults.isEmpty() ? Report.OK : Report.BAD_INPUT;
    }
}
