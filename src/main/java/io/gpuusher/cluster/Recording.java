package io.gpuusher.cluster;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Streams;
import io.gpuusher.cluster.usage.UsageKinds;
import io.gpuusher.config.Config;
import io.gpuusher.config.ConfigReader;
import io.gpuusher.input.Field;
import io.gpuusher.input.Json;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.WatchedKind;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One listing of a live cluster, kept as objects with only the fields that are read of them. Pods are too many to hold, and are not among them. */
public final class Recording {
    private final Cluster cluster;
    private final List<WatchedKind<?>> skipped;

    /** By type and key. Several stores may each read a part of one object. */
    private final SortedMap<String, JsonNode> objects = new TreeMap<>();

    public Recording(Api api, boolean withUsage, InstantSource clock) {
        cluster = new Cluster(clock);
        Set<String> ofInventory = cluster.stores().stream()
                .map(store -> store.kind().query().resource())
                .collect(toSet());
        List<WatchedKind<?>> usage = UsageKinds.ALL.stream()
                .filter(kind -> !kind.name().equals("Pod"))
                .toList();
        skipped = usage.stream()
                .filter(kind -> !withUsage && !ofInventory.contains(kind.query().resource()))
                .toList();
        cluster.with(usage.stream().filter(kind -> !skipped.contains(kind)).toList());
        cluster.stores().forEach(store -> store.record(object -> add(store.kind(), object)));
        ClusterWatcher.listOnce(cluster, api);
    }

    /** The items of a list do not state their type, and the readers take any version. */
    private synchronized void add(WatchedKind<?> kind, Field object) {
        String group = kind.query().group();
        ObjectNode typed = Json.object()
                .put("apiVersion", group.isEmpty() ? "v1" : group + "/v1")
                .put("kind", kind.name())
                .setAll((ObjectNode) object.node());
        objects.merge(kind.query().resource() + " " + WatchedKind.keyOf(object), typed, Recording::united);
    }

    private static JsonNode united(JsonNode first, JsonNode second) {
        if (first instanceof ObjectNode mapping && second.isObject()) {
            second.properties()
                    .forEach(member ->
                            mapping.set(member.getKey(), united(mapping.path(member.getKey()), member.getValue())));
            return mapping;
        }
        if (first.isArray() && second.isArray() && first.size() == second.size()) {
            return Json.array()
                    .addAll(Streams.zip(first.valueStream(), second.valueStream(), Recording::united)
                            .toList());
        }
        return second;
    }

    public synchronized List<JsonNode> objects() {
        return List.copyOf(objects.values());
    }

    public Config config() {
        return InstalledConfig.in(cluster).orElseGet(ConfigReader::defaults);
    }

    /** Why some kinds could not be read. */
    public List<String> troubles() {
        return cluster.troubles(cluster.stores().stream().map(Store::kind).toList()).stream()
                .distinct()
                .toList();
    }

    /** The object that closes the file. */
    public JsonNode summary(Instant time, Collection<String> alsoUnread) {
        SortedSet<String> unread = new TreeSet<>(alsoUnread);
        skipped.forEach(kind -> unread.add(kind.query().resource()));
        cluster.stores().stream()
                .map(Store::kind)
                .filter(kind -> !cluster.troubles(List.of(kind)).isEmpty())
                .forEach(kind ->
                        unread.add(kind.query().resource() + kind.query().selector()));
        return SnapshotFile.summary(
                time,
                unread,
                cluster.stores().stream()
                        .filter(Store::isServed)
                        .map(store -> store.kind().query().resource())
                        .collect(toCollection(TreeSet::new)));
    }
}
