package io.gpuusher.cli;

import io.gpuusher.cli.option.ClusterOptions;
import io.gpuusher.cli.option.KubeOptions;
import io.gpuusher.report.ClusterReading;
import io.gpuusher.report.Console;
import io.gpuusher.report.Report;
import io.gpuusher.report.pools.PoolsReport;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "pools", description = "List the accelerator pools, and say whether there may be others.")
final class PoolsCommand implements Callable<Integer> {

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NS",
            description = "Only what the policy lets this namespace use.")
    private @Nullable String namespace;

    @Option(names = "--by-zone", description = "Draw models against zones.")
    private boolean byZone;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "text (default), wide for sizes and taints too, or json.")
    private TableFormat format = TableFormat.TEXT;

    @Option(
            names = "--strict",
            description =
                    "Exit with 1 if the policy names a pool or model that is not live, remembered, declared or in the catalog.")
    private boolean strict;

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    private final Console console;

    PoolsCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        try (ClusterReading reading = cluster.read(ClusterReading.Scope.USAGE)) {
            PoolsReport report =
                    PoolsReport.of(reading, Optional.ofNullable(namespace).map(KubeOptions::name), console);
            if (format == TableFormat.JSON) {
                console.printJson(report);
            } else {
                report.print(
                        byZone
                                ? PoolsReport.View.BY_ZONE
                                : format == TableFormat.WIDE ? PoolsReport.View.WIDE : PoolsReport.View.NARROW,
                        console);
            }
            if (!strict) {
                return Report.OK;
            }
            report.unknownNames().forEach(console::complain);
            return report.unknownNames().isEmpty() ? Report.OK : Report.DENIED;
        }
    }
}
