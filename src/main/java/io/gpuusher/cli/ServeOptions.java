package io.gpuusher.cli;

import io.gpuusher.cluster.PoolMemoryMap;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Everything that {@code serve} can be told. */
final class ServeOptions {
    @Mixin
    ClusterOptions cluster = new ClusterOptions();

    @Option(names = "--bind", paramLabel = "ADDRESS", description = "Default: all addresses.")
    String bind = "0.0.0.0";

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "HTTPS, for /mutate and /validate. Default: ${DEFAULT-VALUE}.")
    int port = 10250;

    @Option(
            names = "--health-port",
            paramLabel = "PORT",
            description = "HTTP, for /healthz, /readyz and /metrics. Default: ${DEFAULT-VALUE}.")
    int healthPort = 8080;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NS",
            description = "Where pool memory and the CA Secret are kept. Default: the pod's or the context's.")
    @Nullable
    String namespace;

    @Option(
            names = "--pool-memory",
            paramLabel = "NAME",
            description = "The ConfigMap for pool memory. Default: ${DEFAULT-VALUE}.")
    String poolMemory = PoolMemoryMap.DEFAULT_NAME;

    @Option(
            names = "--shutdown-delay",
            paramLabel = "TIME",
            converter = DurationOption.class,
            defaultValue = "5s",
            description = "How long to go on serving after SIGTERM. Default: ${DEFAULT-VALUE}.")
    Duration shutdownDelay = Duration.ZERO;

    @Mixin
    TlsOptions tls = new TlsOptions();

    static ServeOptions of(String... flags) {
        return CommandLine.populateCommand(new ServeOptions(), flags);
    }
}
