package io.gpuusher.cli.option;

import io.gpuusher.cluster.memory.PoolMemoryMap;
import io.gpuusher.config.ConfigFile;
import io.gpuusher.input.InputException;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.Reflector;
import io.gpuusher.server.WebhookServer;
import java.io.OutputStream;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Everything that {@code serve} can be told. */
public final class ServeOptions {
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

    public static ServeOptions of(String... flags) {
        return CommandLine.populateCommand(new ServeOptions(), flags);
    }

    public Duration shutdownDelay() {
        return shutdownDelay;
    }

    public WebhookServer start(OutputStream log, Reflector.Pace pace) {
        return start(cluster::connectToServe, log, pace);
    }

    public WebhookServer start(Supplier<Optional<Api>> connect, OutputStream log, Reflector.Pace pace) {
        if (IntStream.of(port, healthPort).anyMatch(each -> each < 0 || each > 65_535)
                || (port == healthPort && port != 0)) {
            throw new InputException("--port and --health-port must be two different numbers up to 65535");
        }
        Optional<ConfigFile> config = cluster.config().map(ConfigFile::new);
        Optional<Api> api = connect.get();
        String home = KubeOptions.name(
                namespace != null ? namespace : api.map(Api::namespace).orElse("default"));
        return new WebhookServer(
                new WebhookServer.Settings(
                        bind, port, healthPort, config, api, cluster.files(), home, KubeOptions.name(poolMemory), pace),
                tls.rotation(api, home, Clock.systemUTC()),
                log,
                Clock.systemUTC());
    }

    public static WebhookServer startQuietly(String... flags) {
        return of(flags).start(OutputStream.nullOutputStream(), Reflector.Pace.USUAL);
    }
}
