package io.gpuusher.cli.option;

import io.gpuusher.config.ConfigFile;
import io.gpuusher.history.HistoryMaps;
import io.gpuusher.input.InputException;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.Reflector;
import io.gpuusher.kube.Rollout;
import io.gpuusher.server.WebhookServer;
import java.io.OutputStream;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Everything that {@code serve} can be told. */
public final class ServeOptions {
    @Mixin
    ProcessOptions process = new ProcessOptions();

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "HTTPS, for /mutate and /validate. Default: ${DEFAULT-VALUE}.")
    int port = 10250;

    @Option(
            names = "--history",
            paramLabel = "NAME",
            description = "What the names of the history's ConfigMaps start with. Default: ${DEFAULT-VALUE}.")
    String history = HistoryMaps.DEFAULT_PREFIX;

    @Option(
            names = "--shutdown-delay",
            paramLabel = "TIME",
            converter = DurationOption.class,
            defaultValue = "5s",
            description = "How long to go on serving after SIGTERM. Default: ${DEFAULT-VALUE}.")
    Duration shutdownDelay = Duration.ZERO;

    @ArgGroup(exclusive = false)
    private @Nullable Replica replica;

    @Mixin
    TlsOptions tls = new TlsOptions();

    private static final class Replica {
        @Option(
                names = "--service",
                required = true,
                paramLabel = "NAME",
                description =
                        "Its Service. Pool memory is migrated only once no pod of an earlier rollout is behind it.")
        String service = "";

        @Option(names = "--pod", required = true, paramLabel = "NAME", description = "Its own pod, for --service.")
        String pod = "";
    }

    public static ServeOptions of(String... flags) {
        return CommandLine.populateCommand(new ServeOptions(), flags);
    }

    public Duration shutdownDelay() {
        return shutdownDelay;
    }

    public WebhookServer start(OutputStream log, Reflector.Pace pace) {
        return start(process.cluster::connectToServe, log, pace);
    }

    public WebhookServer start(Supplier<Optional<Api>> connect, OutputStream log, Reflector.Pace pace) {
        if (!ProcessOptions.isPort(port)
                || !ProcessOptions.isPort(process.healthPort)
                || (port == process.healthPort && port != 0)) {
            throw new InputException("--port and --health-port must be two different numbers up to 65535");
        }
        Optional<ConfigFile> config = process.cluster.configToFollow();
        Optional<Api> api = connect.get();
        String home = process.namespace(api);
        return new WebhookServer(
                new WebhookServer.Settings(
                        process.bind,
                        port,
                        process.healthPort,
                        config,
                        api,
                        process.cluster.files(),
                        home,
                        KubeOptions.name(process.poolMemory),
                        KubeOptions.name(history),
                        rolloutUnderWay(api, home),
                        tls.recordPath(api),
                        pace),
                tls.rotation(api, home, Clock.systemUTC()),
                log,
                Clock.systemUTC());
    }

    private BooleanSupplier rolloutUnderWay(Optional<Api> api, String home) {
        if (replica == null || api.isEmpty()) {
            return () -> false;
        }
        return new Rollout(api.get(), home, KubeOptions.name(replica.service), replica.pod, Clock.systemUTC())
                ::isUnderWay;
    }

    public static WebhookServer startQuietly(String... flags) {
        return of(flags).start(OutputStream.nullOutputStream(), Reflector.Pace.USUAL);
    }
}
