package io.gpuusher.cli;

import io.gpuusher.cli.option.ClusterOptions;
import io.gpuusher.cli.option.OutputOption;
import io.gpuusher.report.ClusterReading;
import io.gpuusher.report.Console;
import io.gpuusher.report.PoolsReport;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "pools", description = "List the accelerator pools, and say whether there may be others.")
final class PoolsCommand implements Callable<Integer> {
    @Mixin
    private OutputOption output = new OutputOption();

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    private final Console console;

    PoolsCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        try (ClusterReading reading = cluster.read(List.of())) {
            return output.show(PoolsReport.of(reading.snapshot().inventory()), console);
        }
    }
}
