package io.gpuusher.cli;

import io.gpuusher.cli.option.KubeOptions;
import io.gpuusher.config.Config;
import io.gpuusher.config.ConfigReader;
import io.gpuusher.kube.Api;
import io.gpuusher.report.Console;
import io.gpuusher.report.Report;
import io.gpuusher.report.snapshot.SnapshotWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "snapshot",
        description =
                "Print all that the commands read of a cluster, as one file for --cluster. It holds no environment, command or Secret.")
final class SnapshotCommand implements Callable<Integer> {
    @Option(names = "--pods", description = "Add the pods and Events, which say what is in use and why a pod waits.")
    private boolean pods;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "For its workloadKinds. Default: the installed configuration. May be repeated.")
    private List<Path> configs = new ArrayList<>();

    @Mixin
    private KubeOptions kube = new KubeOptions();

    private final Console console;

    SnapshotCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Optional<Config> given =
                Optional.of(configs).filter(some -> !some.isEmpty()).map(ConfigReader::read);
        try (Api api = kube.connect()) {
            new SnapshotWriter(api, console).write(pods, given, Clock.systemUTC());
        }
        return Report.OK;
    }
}
