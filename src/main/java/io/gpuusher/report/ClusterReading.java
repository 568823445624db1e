package io.gpuusher.report;

import io.gpuusher.admission.json.PodTemplates;
import io.gpuusher.admission.json.Review;
import io.gpuusher.cluster.Cluster;
import io.gpuusher.cluster.ClusterFiles;
import io.gpuusher.cluster.ClusterWatcher;
import io.gpuusher.cluster.InstalledConfig;
import io.gpuusher.cluster.SnapshotSource;
import io.gpuusher.cluster.memory.PoolMemory;
import io.gpuusher.config.Config;
import io.gpuusher.config.ConfigReader;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.ApiException;
import io.gpuusher.kube.LiveOwners;
import io.gpuusher.usage.Owners;
import io.gpuusher.usage.Usage;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One reading of a cluster, for a command: from files or from the API server, with the installed webhook's settings if it has one. */
public final class ClusterReading implements AutoCloseable {
    /**
     * What a command needs beside the inventory.
     *
     * @param usage whether it needs the pods and Events
     * @param keeps which pods and workloads of a file it will ask for
     */
    public record Scope(boolean usage, Predicate<Review> keeps) {
        public static final Scope INVENTORY = new Scope(false, object -> false);
        public static final Scope USAGE = new Scope(true, object -> false);
        public static final Scope WORKLOADS = new Scope(false, object -> true);
    }

    private final InstantSource clock;
    private final Cluster cluster;
    private final SnapshotSource source;
    private final Optional<Api> api;
    private final FiledObjects filed;
    private final Config config;
    /** Why the cluster could not be read, for someone who has rights only in a namespace. */
    private @Nullable ApiException forbidden;

    public ClusterReading(
            Optional<Api> api, List<Path> files, Optional<Config> given, Scope scope, InstantSource clock) {
        this.api = api;
        this.clock = clock;
        cluster = scope.usage ? new Cluster(clock).withUsage() : new Cluster(clock);
        source = new SnapshotSource(cluster, new PoolMemory(clock));
        filed = new FiledObjects(object -> scope.keeps.test(object)
                && (!PodTemplates.of(object).isEmpty() || !(object.isBuiltIn() || cluster.keeps(object.object()))));
        try {
            api.ifPresentOrElse(this::list, () -> ClusterFiles.read(files, cluster, filed::add));
            config = given.or(() -> InstalledConfig.in(cluster)).orElseGet(ConfigReader::defaults);
        } catch (RuntimeException e) {
            api.ifPresent(Api::close);
            throw e;
        }
    }

    private void list(Api live) {
        try {
            ClusterWatcher.listOnce(cluster, live);
        } catch (ApiException e) {
            if (!e.isForbidden()) {
                throw e;
            }
            forbidden = e;
        }
    }

    /** Present where the cluster may not be read, so that a dry run is the only way to a verdict. It tells the user so. */
    public Optional<InstalledWebhook> installedWebhook(Console console) {
        if (forbidden == null) {
            return Optional.empty();
        }
        console.err()
                .println("note: you may not list nodes, so the installed webhook is asked by a server-side dry run");
        return api.map(live -> new InstalledWebhook(live, config));
    }

    public Config config() {
        return config;
    }

    public Cluster cluster() {
        return cluster;
    }

    /** Absent for files. */
    public Optional<Api> api() {
        return api;
    }

    public String defaultNamespace() {
        return api.map(Api::namespace).orElse("default");
    }

    /** The time of what was read; absent for files that do not say. */
    public Optional<Instant> time() {
        return api.isPresent() ? Optional.of(clock.instant()) : filed.time();
    }

    public Snapshot snapshot() {
        if (forbidden != null) {
            throw new InputException(forbidden.reason() + "; an administrator can add you to the chart's readers");
        }
        return source.whole(config);
    }

    /** The same, telling the user what could not be read. */
    public Snapshot snapshot(Console console) {
        Snapshot snapshot = snapshot();
        snapshot.inventory()
                .blindSpots()
                .forEach(trouble -> console.err().println("warning: " + trouble + ", so only wrong names are denied"));
        nameUnreadable(snapshot, console);
        return snapshot;
    }

    public void nameUnreadable(Snapshot snapshot, Console console) {
        snapshot.inventory()
                .unreadable()
                .forEach((object, fault) ->
                        console.err().println("warning: " + Text.line(object, 400) + " is left out: " + fault));
    }

    /** What is in use, beside the last snapshot. */
    public Usage usage() {
        return source.usage(config, time());
    }

    /** Whether this is from files that hold no pod, and do not say whether that means that there is none. */
    public boolean isSilentOnPods() {
        return api.isEmpty() && filed.isSilentOnPods();
    }

    public Owners owners() {
        return api.<Owners>map(LiveOwners::new).orElse(filed);
    }

    public WorkloadObjects objects() {
        return new WorkloadObjects(api, filed, config);
    }

    @Override
    public void close() {
        api.ifPresent(Api::close);
    }
}
