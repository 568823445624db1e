package io.gpuusher.report;

import io.gpuusher.admission.json.JudgedFields;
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
import io.gpuusher.config.WorkloadKind;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Projection;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.ApiException;
import io.gpuusher.kube.Listing;
import io.gpuusher.kube.Query;
import io.gpuusher.kube.WatchedKind;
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
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One reading of a cluster, for a command: from files or from the API server, with the installed webhook's settings if it has one. */
public final class ClusterReading implements AutoCloseable {
    private static final Projection STATUS = Projection.of("status(phase conditions(type status message))");

    /** A type of object that holds pods. */
    public record Type(String group, String kind, String plural) {
        public static final Type POD = new Type("", "Pod", "pods");

        static Type of(WorkloadKind kind) {
            return new Type(kind.group(), kind.kind(), kind.plural());
        }

        private Query query(Config config) { return Query.all(group, plural, JudgedFields.under(config).of(group, kind).plus(STATUS)); }

        /** The items of a list do not state their type. */
        private Review typed(Field object) {
            ((ObjectNode) object.node())
                    .put("apiVersion", group.isEmpty() ? "v1" : group + "/v1")
                    .put("kind", kind);
            return Review.creating(object, "default");
        }
    }

    private final InstantSource clock;
    private final Cluster cluster;
    private final List<Review> filed = new ArrayList<>();

    private final Optional<Api> api;
    private final Config config;
    /** Why the cluster could not be read, for someone who has rights only in a namespace. */
    private @Nullable ApiException forbidden;

    public ClusterReading(Optional<Api> api, List<Path> files, Optional<Config> given, InstantSource clock) {
        this.api = api;
        this.clock = clock;
        cluster = new Cluster(clock);

        try {
            api.ifPresentOrElse(this::list, () -> ClusterFiles.read(files, cluster, this::file));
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

    private void file(Field object) {
        Review review = Review.creating(object, "default");
        // Reading its pods now reports a malformed one with its file and line.
        if (!PodTemplates.of(review).isEmpty() || !(review.isBuiltIn() || cluster.keeps(object))) {
            filed.add(review);
        }
    }

    public Cluster cluster() {
        return cluster;
    }

    public String defaultNamespace() {
        return api.map(Api::namespace).orElse("default");
    }

    public Snapshot snapshot() {
        if (forbidden != null) {
            throw new InputException(forbidden.reason() + "; an administrator can add you to the chart's readers");
        }
        return new SnapshotSource(cluster, new PoolMemory(clock)).whole(config);
    }

    /** The same, telling the user what could not be read. */
    public Snapshot snapshot(Console console) {
        Snapshot snapshot = snapshot();
        snapshot.inventory()
                .blindSpots()
                .forEach(trouble -> console.err().println("warning: " + trouble + ", so only wrong names are denied"));
nameUnreadable(snapshot, console); return snapshot; }

public void nameUnreadable(Snapshot snapshot, Console console) {
snapshot.inventory().unreadable().forEach((object, fault) -> console.err().println("warning: " + Text.line(object, 400) + " is left out: " + fault)); }

    /**
 * Shows each object to the sink. One that is too large or malformed is named on standard error, and costs nothing else.
 *
 * @param namespace empty for all
 */
void each(Type type, String namespace, Console console, Consumer<Review> sink) {
BiConsumer<Field, InputException> unreadable = (object, fault) -> console.err().println("warning: " + type.kind + " " + Text.line(WatchedKind.keyOf(object), 320) + " is left out: " + fault.reason());
Consumer<Review> careful = object -> { try { sink.accept(object); } catch (InputException fault) { unreadable.accept(object.object(), fault); } };
api.ifPresentOrElse(live -> Listing.of(live, type.query(config).in(namespace)).ifPresent(listing -> listing.list(object -> careful.accept(type.typed(object)), unreadable)), () -> filed(type, namespace).forEach(careful)); }

    /** The word is a kind as kubectl takes it. Of two kinds that it fits, the first to have such an object counts. */
    public Optional<Review> find(String word, String namespace, String name) {
        List<Type> types = word.matches("(?i)pods?|po")
                ? List.of(Type.POD)
                : config.workloadKinds().stream()
                        .filter(kind -> kind.isCalled(word))
                        .map(Type::of)
                        .toList();
        if (types.isEmpty()) {
            throw new InputException(Text.quoted(word) + " is not a kind that gpu-usher knows; use pod, "
                    + config.workloadKinds().stream()
                            .map(kind -> kind.kind().toLowerCase(Locale.ROOT))
                            .distinct()
                            .collect(Collectors.joining(", ")));
        }
        return types.stream()
                .flatMap(type -> api.map(live -> Listing.of(live, type.query(config).in(namespace))
                                .flatMap(listing -> listing.get(name))
                                .map(object -> Review.creating(object, namespace))
                                .stream())
                        .orElseGet(() -> filed(type, namespace)
                                .filter(object -> object.name().equals(name))))
                .findFirst();
    }

    private Stream<Review> filed(Type type, String namespace) {
        return filed.stream()
                .filter(object -> object.group().equals(type.group)
                        && object.kind().equals(type.kind)
                        && (namespace.isEmpty() || object.namespace().equals(namespace)))
.map(object -> Review.creating(Field.root(type.query(config).fields().apply(object.object().node())), "default"));
    }

    static boolean hasFinished(Review pod) {
        return Set.of("Succeeded", "Failed")
                .contains(pod.object().get("status", "phase").text());
    }

    @Override
    public void close() {
        api.ifPresent(Api::close);
    }

    /** Files that hold no pod do not claim that there are none. */
    public boolean mayKnowPods() {
        return api.isPresent() || filed(Type.POD, "").findAny().isPresent();
    }

    /** What the pods on each node ask for; empty if we may not list them. */
    public Optional<Map<String, Map<String, Long>>> usage(Console console) {
        Map<String, Map<String, Long>> byNode = new HashMap<>();
        try {
            each(Type.POD, "", console, review -> {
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
            if (!e.isForbidden()) {
                throw e;
            }
            return Optional.empty();
        }
    }
}
