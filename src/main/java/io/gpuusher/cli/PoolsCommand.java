package io.gpuusher.cli;

import io.gpuusher.cli.option.ClusterOptions;
import io.gpuusher.cli.option.KubeOptions;
import io.gpuusher.cli.option.OutputOption;
import io.gpuusher.report.ClusterReading;
import io.gpuusher.report.Console;
import io.gpuusher.report.PoolsReport;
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
        try (ClusterReading reading = cluster.read()) {
            return output.show(
                    PoolsReport.of(
                            reading.snapshot(), Optional.ofNullable(namespace).map(KubeOptions::name)),
                    console);
        }
    }
}
