package io.gpuusher.report;

import io.gpuusher.admission.json.PodTemplates;
import io.gpuusher.admission.json.Review;
import io.gpuusher.admission.json.ReviewReader;
import io.gpuusher.cluster.Cluster;
import io.gpuusher.cluster.ClusterFiles;
import io.gpuusher.cluster.ClusterWatcher;
import io.gpuusher.cluster.InstalledConfig;
import io.gpuusher.cluster.InventoryBuilder;
import io.gpuusher.cluster.memory.PoolMemory;
import io.gpuusher.config.CatalogFile;
import io.gpuusher.config.Config;
import io.gpuusher.config.ConfigReader;
import io.gpuusher.input.Field;
import io.gpuusher.input.Projection;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.ApiException;
import io.gpuusher.kube.Listing;
import io.gpuusher.kube.Query;
import io.gpuusher.model.Container;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Quantity;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** One reading of a cluster, for a command: from files or from the API server, with the installed webhook's settings if it has one. */
public final class ClusterReading implements AutoCloseable {
    private static final String FIELDS = ReviewReader.GUARDED_FIELDS + " status(phase conditions(type status message))";
    private static final Projection KEPT = Projection.of(FIELDS);

    /** A built-in type that holds a pod spec. */
    public record Type(String group, String kind) {
        public static final Type POD = new Type("", "Pod");

        String plural() {
            return kind.toLowerCase(Locale.ROOT) + "s";
        }
    }

    private final InstantSource clock;
    private final Cluster cluster;
    private final Map<Type, List<Field>> filed = new HashMap<>();
    private final Optional<Api> api;
    private final Config config;

    /** @param wanted the types that {@link #each} will be asked for */
    public ClusterReading(
            Optional<Api> api, List<Path> files, Optional<Config> given, List<Type> wanted, InstantSource clock) {
        this.api = api;
        this.clock = clock;
        cluster = new Cluster(clock);
        wanted.forEach(type -> filed.put(type, new ArrayList<>()));
        try {
            api.ifPresentOrElse(
                    live -> ClusterWatcher.listOnce(cluster, live),
                    () -> ClusterFiles.read(files, cluster, this::file));
            config = given.or(() -> InstalledConfig.in(cluster)).orElseGet(ConfigReader::defaults);
        } catch (RuntimeException e) {
            api.ifPresent(Api::close);
            throw e;
        }
    }

    private void file(Field object) {
        Review review = Review.creating(object, "default");
        List<Field> objects = filed.get(new Type(review.group(), review.kind()));
        if (objects != null) {
            // Reading its pods now reports a malformed one with its file and line.
            PodTemplates.of(review);
            objects.add(Field.root(KEPT.apply(object.node())));
        }
    }

    public Cluster cluster() {
        return cluster;
    }

    public String defaultNamespace() {
        return api.map(Api::namespace).orElse("default");
    }

    public Snapshot snapshot() {
        return new Snapshot(
                new InventoryBuilder(cluster, CatalogFile.load(), new PoolMemory(clock)).buildWhole(config), config);
    }

    /** The same, telling the user what could not be read. */
    public Snapshot snapshot(Console console) {
        Snapshot snapshot = snapshot();
        snapshot.inventory()
                .blindSpots()
                .forEach(trouble -> console.err().println("warning: " + trouble + ", so only wrong names are denied"));
        return snapshot;
    }

    /** @param namespace empty for all */
    void each(Type type, String namespace, Consumer<Review> sink) {
        if (api.isEmpty()) {
            filed.getOrDefault(type, List.of()).stream()
                    .map(object -> Review.creating(object, "default"))
                    .filter(review -> namespace.isEmpty() || review.namespace().equals(namespace))
                    .forEach(sink);
            return;
        }
        Listing.of(api.get(), Query.all(type.group, type.plural(), FIELDS).in(namespace))
                .ifPresent(listing -> listing.list(object -> {
                    // The items of a list do not state their type.
                    ((ObjectNode) object.node())
                            .put("apiVersion", type.group.isEmpty() ? "v1" : type.group + "/v1")
                            .put("kind", type.kind);
                    sink.accept(Review.creating(object, "default"));
                }));
    }

    public Optional<Review> pod(String namespace, String name) {
        Stream<Field> pods = api.map(
                        live -> live.get("/api/v1/namespaces/" + namespace + "/pods/" + name, KEPT).stream())
                .orElseGet(() -> filed.getOrDefault(Type.POD, List.of()).stream());
        return pods.map(pod -> Review.creating(pod, "default"))
                .filter(pod -> pod.namespace().equals(namespace) && pod.name().equals(name))
                .findFirst();
    }

    static boolean hasFinished(Review pod) {
        return Set.of("Succeeded", "Failed")
                .contains(pod.object().get("status", "phase").text());
    }

    @Override
    public void close() {
        api.ifPresent(Api::close);
    }

    /** What the pods on each node ask for; empty if we may not list them. */
    Optional<Map<String, Map<String, Long>>> usage() {
        Map<String, Map<String, Long>> byNode = new HashMap<>();
        try {
            each(Type.POD, "", review -> {
                Pod pod = PodTemplates.of(review).get(0).pod();
                if (!hasFinished(review)) {
                    Container.totals(pod.containers())
                            .forEach((resource, amount) -> byNode.computeIfAbsent(
                                            pod.scheduling().nodeName(), unused -> new HashMap<>())
                                    .merge(resource, amount, Quantity::add));
                }
            });
            return Optional.of(byNode);
        } catch (ApiException e) {
            if (e.status() != 403) {
                throw e;
            }
            return Optional.empty();
        }
    }
}
