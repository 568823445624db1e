package io.gpuusher.report;

import io.gpuusher.admission.json.JudgedFields;
import io.gpuusher.admission.json.Review;
import io.gpuusher.config.Config;
import io.gpuusher.config.WorkloadKind;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Projection;
import io.gpuusher.input.Text;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.Listing;
import io.gpuusher.kube.Query;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Syntax;
import io.gpuusher.usage.ObjectRef;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.node.ObjectNode;

/** A cluster's pods and workloads, live or in files. */
public final class WorkloadObjects {
    private static final Projection STATUS = Projection.of("status(phase conditions(type status message))");

    /** A type of object that holds pods. */
    public record Type(String group, String kind, String plural) {
        public static final Type POD = new Type("", "Pod", "pods");

        public static Type of(WorkloadKind kind) {
            return new Type(kind.group(), kind.kind(), kind.plural());
        }

        public Query query(Config config) {
            return Query.all(
                    group, plural, JudgedFields.under(config).of(group, kind).plus(STATUS));
        }

        public void nameUnreadable(Field object, InputException fault, Console console) {
            console.err()
                    .println("warning: " + kind + " " + Text.line(WatchedKind.keyOf(object), 320) + " is left out: "
                            + fault.reason());
        }

        /** The items of a list do not state their type. */
        public Review typed(Field object) {
            ((ObjectNode) object.node())
                    .put("apiVersion", group.isEmpty() ? "v1" : group + "/v1")
                    .put("kind", kind);
            return Review.creating(object, "default");
        }
    }

    private final Optional<Api> api;
    private final FiledObjects filed;
    private final Config config;
    /** Finding where a type is served takes two requests. */
    private final Map<Type, Optional<Listing>> listings = new HashMap<>();

    WorkloadObjects(Optional<Api> api, FiledObjects filed, Config config) {
        this.api = api;
        this.filed = filed;
        this.config = config;
    }

    /**
     * Shows each object to the sink. One that is too large or malformed is named on standard error, and costs nothing else.
     *
     * @param namespace empty for all
     */
    public void each(Type type, String namespace, Console console, Consumer<Review> sink) {
        BiConsumer<Field, InputException> unreadable = (object, fault) -> type.nameUnreadable(object, fault, console);
        Consumer<Review> careful = object -> {
            try {
                sink.accept(object);
            } catch (InputException fault) {
                unreadable.accept(object.object(), fault);
            }
        };
        Query query = type.query(config).in(namespace);
        if (filed.lacks(query.resource())) {
            console.err()
                    .println("warning: the snapshot holds no " + query.resource()
                            + (type.equals(Type.POD) ? "; make it with --pods to have them" : ""));
        }
        api.ifPresentOrElse(
                live -> Listing.of(live, query)
                        .ifPresent(listing -> listing.list(object -> careful.accept(type.typed(object)), unreadable)),
                () -> filed(type, namespace)
                        .map(object -> Review.creating(
                                Field.root(query.fields().apply(object.object().node())), "default"))
                        .forEach(careful));
    }

    /** The whole object. The word is a kind as kubectl takes it. Of two kinds that it fits, the first to have such an object counts. */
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
        Optional<Review> found = types.stream()
                .flatMap(type -> find(type, namespace, name).stream())
                .findFirst();
        if (found.isEmpty() && types.contains(Type.POD) && filed.lacks(Type.POD.plural)) {
            throw new InputException("the snapshot holds no pods; make it with --pods");
        }
        return found;
    }

    /** Absent also for a kind that we do not know. */
    public Optional<Review> find(String namespace, ObjectRef workload) {
        String group = StringUtils.substringBefore(
                workload.apiVersion(), workload.apiVersion().contains("/") ? "/" : "");
        return config.workloadKind(group, workload.kind())
                .filter(unused -> Syntax.isLabelKey(workload.name() + "/x"))
                .flatMap(kind -> find(Type.of(kind), namespace, workload.name()));
    }

    private Optional<Review> find(Type type, String namespace, String name) {
        return api.isPresent()
                ? listings.computeIfAbsent(type, unused -> Listing.of(api.get(), type.query(config)))
                        .flatMap(listing ->
                                listing.narrowed(query -> query.in(namespace)).get(name))
                        .map(object -> Review.creating(object, namespace))
                : filed(type, namespace)
                        .filter(object -> object.name().equals(name))
                        .findFirst();
    }

    private Stream<Review> filed(Type type, String namespace) {
        return filed.all()
                .filter(object -> object.group().equals(type.group)
                        && object.kind().equals(type.kind)
                        && (namespace.isEmpty() || object.namespace().equals(namespace)));
    }

    /** Every kind but pods. */
    public List<Type> workloadTypes() {
        return config.workloadKinds().stream().map(Type::of).toList();
    }
}
