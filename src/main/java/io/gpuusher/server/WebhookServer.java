package io.gpuusher.server;

import io.gpuusher.cluster.CatchUp;
import io.gpuusher.cluster.Cluster;
import io.gpuusher.cluster.ClusterFiles;
import io.gpuusher.cluster.ClusterWatcher;
import io.gpuusher.cluster.SnapshotKeeper;
import io.gpuusher.cluster.SnapshotSource;
import io.gpuusher.cluster.memory.PoolMemory;
import io.gpuusher.cluster.memory.PoolMemoryMap;
import io.gpuusher.cluster.source.CandidateSource;
import io.gpuusher.config.Config;
import io.gpuusher.config.ConfigFile;
import io.gpuusher.config.ConfigReader;
import io.gpuusher.history.Backlog;
import io.gpuusher.history.HistoryMaps;
import io.gpuusher.history.HistoryWriter;
import io.gpuusher.history.Ledger;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.LiveOwners;
import io.gpuusher.kube.Reflector;
import io.gpuusher.telemetry.AuditTrail;
import io.gpuusher.telemetry.DecisionLog;
import io.gpuusher.telemetry.Events;
import io.gpuusher.telemetry.HeapWatch;
import io.gpuusher.telemetry.JsonLog;
import io.gpuusher.telemetry.Metrics;
import io.gpuusher.telemetry.RecordPath;
import io.gpuusher.telemetry.SettingsLog;
import io.gpuusher.tls.Identity;
import io.gpuusher.tls.Rotation;
import io.gpuusher.usage.Owners;
import io.vertx.core.Vertx;
import java.io.OutputStream;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The running webhook: wires the parts together, and takes them down in reverse. */
public final class WebhookServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WebhookServer.class);
    private static final Duration BODY_DEADLINE = Duration.ofSeconds(15);
    private static final Duration DRAIN = Duration.ofSeconds(10);

    private final InstantSource clock;
    private final Teardown teardown = new Teardown();
    private final BackgroundTasks tasks = new BackgroundTasks();
    private final Metrics metrics = new Metrics();
    private final Rotation rotation;
    private final RecordPath recordPath;
    private final Backlog backlog;
    private final SnapshotKeeper snapshots;
    private final Routes routes;
    private final Port webhook;
    private final Port health;
    private Optional<CatchUp> catchUp = Optional.empty();

    /**
     * What to serve, and where.
     *
     * @param api the cluster to follow, which the server closes when it stops; empty to read the files instead
     * @param namespace where pool memory and the history are kept
     * @param history the prefix of the names of its ConfigMaps
     */
    public record Settings(
            String bind,
            int port,
            int healthPort,
            Optional<ConfigFile> config,
            Optional<Api> api,
            List<Path> clusterFiles,
            String namespace,
            String poolMemory,
            String history,
            BooleanSupplier rolloutUnderWay,
            RecordPath recordPath,
            Reflector.Pace pace) {}

    public WebhookServer(Settings options, Rotation rotation, OutputStream out, InstantSource clock) {
        this.rotation = rotation;
        this.clock = clock;
        recordPath = options.recordPath;
        backlog = new Backlog(clock);
        try {
            JsonLog log = new JsonLog(out);
            teardown.push(log::close);
            Optional<Api> api = options.api;
            api.ifPresent(live -> teardown.push(live::close));
            snapshots = follow(options);
            AuditTrail trail = auditTrail(options, log);
            teardown.push(tasks::close);
            if (api.isEmpty()) {
                // No API server need be waited for.
                rotation.poll();
            }
            keepCertificate(rotation);

            Vertx vertx = Port.oneLoop();
            teardown.push(() -> vertx.close().await());
            Dispatcher dispatcher = new Dispatcher(
                    vertx,
                    snapshots::current,
                    catchUp.map(watches -> basis -> watches.confirm(basis)
                            .thenCompose(current -> snapshots.whenCurrent().thenApply(built -> current))));
            routes = new Routes(vertx, dispatcher, trail, BODY_DEADLINE);
            Watchdog watchdog = new Watchdog(System::nanoTime, Watchdog::timeCollecting);
            watchdog.watch("a review", dispatcher::judgingFor);
            watchdog.watch("a rebuild of the inventory", snapshots::buildingFor);
            tasks.every(Duration.ofSeconds(10), "watchdog", watchdog::sample);
            Port https = Port.https(vertx, options.bind, options.port, rotation.key(), routes);
            teardown.push(() -> https.drain(DRAIN));
            webhook = https;
            health = Port.http(
                    vertx,
                    options.bind,
                    options.healthPort,
                    Health.routes(vertx, watchdog::fault, this::notReadyReason, metrics::scrape));
            LOG.atInfo()
                    .addKeyValue("port", webhook.port())
                    .addKeyValue("healthPort", health.port())
                    .addKeyValue("configHash", snapshots.current().config().hash())
                    .addKeyValue("tls", Port.tlsEngine())
                    .log("listening");
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private SnapshotKeeper follow(Settings options) {
        Optional<Api> api = options.api;
        Optional<ConfigFile> file = options.config;
        Cluster cluster = new Cluster(clock);
        PoolMemory memory = new PoolMemory(clock);
        if (api.isPresent()) {
            PoolMemoryMap map =
                    new PoolMemoryMap(api.get(), options.namespace, options.poolMemory, options.rolloutUnderWay);
            catchUp = Optional.of(ClusterWatcher.follow(cluster, api.get(), map, options.pace));
            teardown.push(catchUp.get()::close);
            tasks.every(Duration.ofMillis(500), "pool-memory", () -> map.saveIfDue(memory, clock.instant()));
            teardown.push(() -> map.save(memory));
        } else {
            ClusterFiles.read(options.clusterFiles, cluster, object -> {});
        }
        Config defaults = ConfigReader.defaults();
        file.ifPresent(followed -> tasks.every(Duration.ofMillis(500), "configuration", followed::poll));
        SnapshotKeeper keeper = new SnapshotKeeper(
                cluster,
                new SnapshotSource(cluster, memory),
                () -> file.map(ConfigFile::current).orElse(defaults));
        teardown.push(keeper::close);
        SettingsLog settings = new SettingsLog();
        tasks.every(Duration.ofSeconds(2), "settings", () -> {
            if (keeper.isSynced()) {
                settings.update(
                        keeper.current(),
                        cluster.foreignStatusNamespaces(keeper.current().config()));
            }
        });
        HeapWatch heap = new HeapWatch(HeapWatch::measure);
        tasks.every(Duration.ofSeconds(5), "heap", () -> {
            if (keeper.isSynced()) {
                heap.check();
            }
        });
        metrics.reportHeap(heap::share);
        metrics.reportPoolMemory(memory::hasLost);
        metrics.reportConfig(file, () -> keeper.current().config().hash());
        metrics.reportPolicy(settings::unknownNames);
        metrics.reportWebhookConfigurations(rotation::missingConfigurations);
        metrics.reportInventory(
                Stream.concat(
                                Stream.of(Source.NODE),
                                CandidateSource.all().stream().map(CandidateSource::source))
                        .collect(Collectors.toSet()),
                keeper::current,
                () -> api.isEmpty() ? Duration.ZERO : Duration.between(cluster.nodesConfirmed(), clock.instant()));
        return keeper;
    }

    private AuditTrail auditTrail(Settings options, JsonLog log) {
        DecisionLog decisions = new DecisionLog();
        tasks.every(DecisionLog.WINDOW, "decision-log", decisions::flush);
        tasks.every(Duration.ofMillis(500), "record-path", recordPath::poll);
        Optional<Owners> owners = options.api.map(LiveOwners::new);
        Optional<Events> events = options.api.map(live -> new Events(live, owners.orElseThrow(), clock));
        events.ifPresent(writer -> {
            tasks.every(Duration.ofSeconds(1), "events", writer::flush);
            teardown.push(writer::flushAtExit);
        });
        Optional<HistoryWriter> history = options.api.map(live -> new HistoryWriter(
                backlog,
                new HistoryMaps(live, options.namespace, options.history),
                owners.orElseThrow(),
                () -> snapshots.current().config().keepHistory(),
                clock));
        history.ifPresent(writer -> {
            tasks.every(HistoryWriter.EVERY, "history", writer::flush);
            teardown.push(writer::flushAtExit);
        });
        // Before the other two, which may have to wait for the API server.
        teardown.push(decisions::flush);
        metrics.reportLosses(log::dropped, () -> events.map(Events::dropped).orElse(0L), backlog::dropped);
        metrics.reportHistory(() -> history.map(HistoryWriter::unwritable).orElse(0));
        return new AuditTrail(decisions, metrics, backlog, events, recordPath);
    }

    private void keepCertificate(Rotation certificates) {
        tasks.every(Duration.ofSeconds(2), "certificates", certificates::poll);
        tasks.every(
                Duration.ofMillis(500),
                "certificates",
                () -> certificates.notReadyReason().ifPresent(sooner -> certificates.poll()));
        metrics.reportCertificate(() -> certificates.key().current().map(Identity::expiry));
    }

    private Optional<String> notReadyReason() {
        if (routes.isLeaving()) {
            return Optional.of("shutting down");
        }
        return snapshots.isSynced() && recordPath.wasPolled()
                ? rotation.notReadyReason()
                : Optional.of("the cluster has not been read yet");
    }

    public int port() {
        return webhook.port();
    }

    /** What it has refused and not stored. With no cluster to store it in, that is its whole history. */
    public Ledger takeUnstoredHistory() {
        return backlog.take(namespace -> true, (namespace, object) -> Optional.empty());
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

    /** Gives up on what is left after this long: the API server may hang, and nothing may be reading the log. Returns whether all was done. */
    public boolean closeWithin(Duration limit) throws InterruptedException {
        return teardown.runWithin(limit);
    }

    @Override
    public void close() {
        teardown.run();
        tasks.close();
    }
}
