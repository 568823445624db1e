package io.gpuusher.cli;

import io.gpuusher.cluster.Cluster;
import io.gpuusher.cluster.InventoryBuilder;
import io.gpuusher.cluster.PoolMemory;
import io.gpuusher.cluster.PoolMemoryMap;
import io.gpuusher.cluster.SnapshotKeeper;
import io.gpuusher.config.CatalogFile;
import io.gpuusher.config.Config;
import io.gpuusher.config.ConfigFile;
import io.gpuusher.config.ConfigReader;
import io.gpuusher.input.InputException;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.Reflector;
import io.gpuusher.server.AuditTrail;
import io.gpuusher.server.DecisionLog;
import io.gpuusher.server.Events;
import io.gpuusher.server.Health;
import io.gpuusher.server.JsonLog;
import io.gpuusher.server.Listener;
import io.gpuusher.server.Metrics;
import io.gpuusher.server.Routes;
import io.gpuusher.tls.Identity;
import io.gpuusher.tls.Rotation;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.io.OutputStream;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The running webhook: wires the parts together, and takes them down in reverse. */
public final class Service implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Service.class);
    private static final Duration DRAIN = Duration.ofSeconds(10);

    private final InstantSource clock = Clock.systemUTC();
    private final Deque<Runnable> teardown = new ArrayDeque<>();
    private final Chores chores = new Chores();
    private final Metrics metrics = new Metrics();
    private final Rotation rotation;
    private final SnapshotKeeper snapshots;
    private final Routes routes;
    private final Listener webhook;
    private final Listener health;

    /** Starts with the flags of {@code serve}. */
    public static Service start(OutputStream log, Reflector.Pace pace, String... flags) {
        ServeOptions options = ServeOptions.of(flags);
        return new Service(options, options.cluster::connect, log, pace);
    }

    Service(ServeOptions options, Supplier<Optional<Api>> connect, OutputStream out, Reflector.Pace pace) {
        try {
            if (IntStream.of(options.port, options.healthPort).anyMatch(port -> port < 0 || port > 65_535)
                    || (options.port == options.healthPort && options.port != 0)) {
                throw new InputException("--port and --health-port must be two different numbers up to 65535");
            }
            Optional<ConfigFile> config = options.cluster.config().map(ConfigFile::new);
            JsonLog log = new JsonLog(out);
            teardown.push(log::close);
            Optional<Api> api = connect.get();
            api.ifPresent(live -> teardown.push(live::close));
            String namespace = KubeOptions.name(
                    options.namespace != null
                            ? options.namespace
                            : api.map(Api::namespace).orElse("default"));
            rotation = options.tls.rotation(api, namespace, clock);
            snapshots = follow(options, config, api, namespace, pace);
            AuditTrail trail = auditTrail(api, log);
            teardown.push(chores::close);
            keepCertificate(rotation, api.isEmpty());

            Vertx vertx = Vertx.vertx(new VertxOptions()
                    .setEventLoopPoolSize(1)
                    .setWorkerPoolSize(1)
                    .setInternalBlockingPoolSize(1)
                    .setDisableTCCL(true));
            teardown.push(() -> vertx.close().await());
            routes = new Routes(vertx, snapshots::current, trail, metrics);
            Listener https = Listener.https(vertx, options.bind, options.port, rotation.key(), routes);
            teardown.push(() -> https.drain(DRAIN));
            webhook = https;
            health = Listener.http(vertx, options.bind, options.healthPort, new Health(this::obstacle, metrics));
            LOG.atInfo()
                    .addKeyValue("port", webhook.port())
                    .addKeyValue("healthPort", health.port())
                    .addKeyValue("tls", Listener.tlsEngine())
                    .log("listening");
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private SnapshotKeeper follow(
            ServeOptions options, Optional<ConfigFile> file, Optional<Api> api, String namespace, Reflector.Pace pace) {
        Cluster cluster = new Cluster(clock);
        teardown.push(cluster::close);
        PoolMemory memory = new PoolMemory(clock);
        if (api.isPresent()) {
            PoolMemoryMap map = new PoolMemoryMap(api.get(), namespace, KubeOptions.name(options.poolMemory));
            cluster.watch(api.get(), map, pace);
            chores.every(Duration.ofMillis(500), "pool-memory", () -> map.saveIfDue(memory, clock.instant()));
            teardown.push(() -> map.save(memory));
        } else {
            options.cluster.readFiles(cluster, object -> {});
        }
        Config defaults = ConfigReader.defaults();
        file.ifPresent(followed -> chores.every(Duration.ofMillis(500), "configuration", followed::poll));
        SnapshotKeeper keeper = new SnapshotKeeper(
                cluster,
                new InventoryBuilder(cluster, CatalogFile.load(), memory),
                () -> file.map(ConfigFile::current).orElse(defaults));
        teardown.push(keeper::close);
        metrics.reportConfig(file);
        metrics.reportInventory(
                keeper::current,
                () -> api.isEmpty() ? Duration.ZERO : Duration.between(cluster.nodesConfirmed(), clock.instant()));
        return keeper;
    }

    private AuditTrail auditTrail(Optional<Api> api, JsonLog log) {
        DecisionLog decisions = new DecisionLog();
        chores.every(DecisionLog.WINDOW, "decision-log", decisions::flush);
        teardown.push(decisions::flush);
        Optional<Events> events = api.map(live -> new Events(live, clock));
        events.ifPresent(writer -> {
            chores.every(Duration.ofSeconds(1), "events", writer::flush);
            teardown.push(writer::flushAtExit);
        });
        metrics.reportLosses(log::dropped, () -> events.map(Events::dropped).orElse(0L));
        return new AuditTrail(decisions, metrics, events);
    }

    /** @param local whether a certificate can be had without waiting for an API server */
    private void keepCertificate(Rotation certificates, boolean local) {
        if (local) {
            certificates.poll();
        }
        chores.every(
                () -> Duration.ofMillis(certificates.obstacle().isPresent() ? 500 : 2000),
                "certificates",
                certificates::poll);
        metrics.reportCertificate(() -> certificates.key().current().map(Identity::expiry));
    }

    private Optional<String> obstacle() {
        if (routes.isLeaving()) {
            return Optional.of("shutting down");
        }
        return snapshots.isSynced() ? rotation.obstacle() : Optional.of("the cluster has not been read yet");
    }

    public int port() {
        return webhook.port();
    }

    public int healthPort() {
        return health.port();
    }

    /** The roots that a client must trust, for a certificate that we signed ourselves. */
    public List<X509Certificate> roots() {
        return rotation.key().current().map(Identity::roots).orElse(List.of());
    }

    /** Goes unready but keeps answering, while the Service's endpoints catch up. */
    public void leave(Duration delay) {
        LOG.info("shutting down");

        routes.leave();
        try {
            Thread.sleep(delay.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public synchronized void close() {
        while (!teardown.isEmpty()) {
            Chores.attempt("shutdown", teardown.pop());
        }
        chores.close();
    }
}
