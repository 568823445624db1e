package io.gpuusher.server;

import com.google.common.collect.Comparators;
import io.gpuusher.cluster.Cluster;
import io.gpuusher.cluster.ClusterFiles;
import io.gpuusher.cluster.ClusterWatcher;
import io.gpuusher.cluster.SnapshotSource;
import io.gpuusher.cluster.memory.PoolMemory;
import io.gpuusher.cluster.memory.PoolMemoryMap;
import io.gpuusher.config.Config;
import io.gpuusher.config.ConfigFile;
import io.gpuusher.config.ConfigReader;
import io.gpuusher.diagnosis.Diagnoser;
import io.gpuusher.diagnosis.PoolTotals;
import io.gpuusher.input.BusyTimer;
import io.gpuusher.input.Times;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.ApiException;
import io.gpuusher.kube.LiveOwners;
import io.gpuusher.kube.Reflector;
import io.gpuusher.monitor.Announcer;
import io.gpuusher.monitor.Gauges;
import io.gpuusher.monitor.TotalsMap;
import io.gpuusher.monitor.Waits;
import io.gpuusher.telemetry.JsonLog;
import io.gpuusher.usage.Owners;
import io.gpuusher.usage.Usage;
import io.vertx.core.Vertx;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The running monitor: wires the parts together, and makes its rounds. */
public final class MonitorServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(MonitorServer.class);
    private static final Duration BETWEEN_ROUNDS = Duration.ofSeconds(3);

    /** On a large cluster it rests this many times as long as a round took. */
    private static final int REST_FACTOR = 2;

    /** A round on the largest cluster is longer than the watchdog allows a review. */
    private static final int ROUND_ALLOWANCE = 10;

    /**
     * What a monitor is started with.
     *
     * @param api the cluster to follow, which is closed with the monitor; empty to read the files instead, and write nothing
     * @param after how long a pod is left to start
     * @param hiddenLabels those whose metrics are not served
     */
    public record MonitorSettings(
            String bind,
            int healthPort,
            Optional<ConfigFile> config,
            Optional<Api> api,
            List<Path> clusterFiles,
            String namespace,
            String poolMemory,
            Duration after,
            Set<String> hiddenLabels,
            Reflector.Pace pace) {}

    private final Teardown teardown = new Teardown();
    private final BusyTimer round = new BusyTimer();
    private final MonitorSettings settings;
    private final InstantSource clock;
    private final Cluster cluster;
    private final SnapshotSource source;
    private final Config defaults = ConfigReader.defaults();
    private final Owners owners;
    private final Gauges gauges;
    private final Optional<Announcer> announcer;
    private final Optional<TotalsMap> totals;
    private final Port health;
    private Instant restsUntil = Instant.EPOCH;
    private volatile Optional<String> notReadyReason = Optional.of("the cluster has not been read yet");

    public MonitorServer(MonitorSettings settings, OutputStream out, InstantSource clock) {
        this.settings = settings;
        this.clock = clock;
        cluster = new Cluster(clock).withUsage();
        source = new SnapshotSource(cluster, new PoolMemory(clock));
        owners = settings.api.<Owners>map(LiveOwners::new).orElse((namespace, object) -> Optional.empty());
        gauges = new Gauges(settings.hiddenLabels);
        announcer = settings.api.map(Announcer::new);
        totals = settings.api.map(api -> new TotalsMap(api, settings.namespace));
        try {
            teardown.push(new JsonLog(out)::close);
            settings.api.ifPresentOrElse(
                    this::follow, () -> ClusterFiles.read(settings.clusterFiles, cluster, object -> {}));
            BackgroundTasks tasks = new BackgroundTasks();
            teardown.push(tasks::close);
            settings.config.ifPresent(file -> tasks.every(Duration.ofMillis(500), "configuration", file::poll));
            tasks.every(Duration.ofMillis(500), "round", this::roundIfDue);
            Watchdog watchdog = new Watchdog(System::nanoTime, Watchdog::timeCollecting);
            watchdog.watch("a round", () -> round.busyFor().dividedBy(ROUND_ALLOWANCE));
            tasks.every(Duration.ofSeconds(10), "watchdog", watchdog::sample);
            Vertx vertx = Port.oneLoop();
            teardown.push(() -> vertx.close().await());
            health = Port.http(
                    vertx,
                    settings.bind,
                    settings.healthPort,
                    Health.routes(vertx, watchdog::fault, () -> notReadyReason, gauges::scrape));
            LOG.atInfo().addKeyValue("healthPort", health.port()).log("listening");
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private void follow(Api api) {
        teardown.push(api::close);
        teardown.push(ClusterWatcher.follow(
                cluster, api, new PoolMemoryMap(api, settings.namespace, settings.poolMemory), settings.pace)::close);
    }

    private void roundIfDue() {
        Instant start = clock.instant();
        if (cluster.isSynced() && !start.isBefore(restsUntil)) {
            try {
                notReadyReason = round.time(() -> round(start));
            } catch (ApiException e) {
                notReadyReason = Optional.of(e.reason());
            } finally {
                Duration taken = Duration.between(start, clock.instant());
                restsUntil = clock.instant().plus(Comparators.max(BETWEEN_ROUNDS, taken.multipliedBy(REST_FACTOR)));
            }
        }
    }

    /** Returns why it could say nothing. What it said last then goes stale, which its readers can see. */
    private Optional<String> round(Instant now) {
        Snapshot snapshot =
                source.whole(settings.config.map(ConfigFile::current).orElse(defaults));
        Usage usage = source.usage(snapshot.config(), Optional.of(now));
        if (!usage.knowsPods()) {
            return Optional.of("the pods cannot be read");
        }
        Waits waits = Waits.of(new Diagnoser(snapshot, usage), owners, now.minus(settings.after));
        gauges.update(usage, snapshot.inventory().vocabulary(), waits, now);
        announcer.ifPresent(events -> events.announce(waits, now));
        totals.ifPresent(map -> map.publish(PoolTotals.of(snapshot, usage, Times.format(now)), now));
        return Optional.empty();
    }

    public int healthPort() {
        return health.port();
    }

    @Override
    public void close() {
        teardown.run();
    }
}
