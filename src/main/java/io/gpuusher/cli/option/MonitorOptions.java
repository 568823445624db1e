package io.gpuusher.cli.option;

import io.gpuusher.config.ConfigFile;
import io.gpuusher.input.InputException;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.Reflector;
import io.gpuusher.server.MonitorServer;
import java.io.OutputStream;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Everything that {@code monitor} can be told. */
public final class MonitorOptions {
    @Mixin
    private ProcessOptions process = new ProcessOptions();

    @Option(
            names = "--after",
            paramLabel = "TIME",
            converter = DurationOption.class,
            defaultValue = "30s",
            description = "How long a pod is left to start. Default: ${DEFAULT-VALUE}.")
    private Duration after = Duration.ZERO;

    @Option(names = "--hide-namespaces", description = "Leave out the metrics that name namespaces.")
    private boolean hidesNamespaces;

    public static MonitorOptions of(String... flags) {
        return CommandLine.populateCommand(new MonitorOptions(), flags);
    }

    public MonitorServer start(OutputStream log) {
        if (!ProcessOptions.isPort(process.healthPort)) {
            throw new InputException("--health-port must be a number up to 65535");
        }
        Optional<ConfigFile> config = process.cluster.configToFollow();
        Optional<Api> api = process.cluster.connectToServe();
        return new MonitorServer(
                new MonitorServer.MonitorSettings(
                        process.bind,
                        process.healthPort,
                        config,
                        api,
                        process.cluster.files(),
                        process.namespace(api),
                        KubeOptions.name(process.poolMemory),
                        after,
                        hidesNamespaces ? Set.of("namespace") : Set.of(),
                        Reflector.Pace.USUAL.relaxed()),
                log,
                Clock.systemUTC());
    }
}
