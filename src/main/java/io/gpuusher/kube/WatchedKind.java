package io.gpuusher.kube;

import io.gpuusher.input.Field;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A type of cluster object, and the fact that we keep of each. Facts compare by value, so a heartbeat changes nothing.
 *
 * @param ofTenants whether tenants make its objects, and each bears only on the pods of its own namespace
 * @param reader empty for an object that does not matter
 * @param abridger for a kind whose objects bear on other namespaces too: reads the least that must be kept of one that is too large
 */
public record WatchedKind<T>(
        String name,
        Query query,
        boolean ofTenants,
        Function<Field, Optional<T>> reader,
        Optional<Function<Field, Optional<T>>> abridger) {
    public static <T> WatchedKind<T> ofOurConfigMaps(String fields, Function<Field, Optional<T>> reader) {
        return of("", "ConfigMap", "configmaps", fields, reader)
                .narrowed(query -> query.labelled(OurObjects.LABEL + "=" + OurObjects.NAME));
    }

    public static <T> WatchedKind<T> of(
            String group, String name, String plural, String fields, Function<Field, Optional<T>> reader) {
        return new WatchedKind<>(
                name, Query.all(group, plural, "metadata(name namespace) " + fields), false, reader, Optional.empty());
    }

    public WatchedKind<T> narrowed(UnaryOperator<Query> narrow) {
        return new WatchedKind<>(name, narrow.apply(query), ofTenants, reader, abridger);
    }

    public WatchedKind<T> madeByTenants() {
        return new WatchedKind<>(name, query, true, reader, abridger);
    }

    public WatchedKind<T> abridgedBy(Function<Field, Optional<T>> least) {
        return new WatchedKind<>(name, query, ofTenants, reader, Optional.of(least));
    }

    public static String nameOf(Field object) {
        return object.get("metadata", "name").text();
    }

    /** {@code namespace/name}, or the name alone. */
    public static String keyOf(Field object) {
        String namespace = object.get("metadata", "namespace").text();
        return namespace.isEmpty() ? nameOf(object) : namespace + "/" + nameOf(object);
    }

    /** A file may leave the namespace out, as kubectl allows. */
    public static String namespaced(String key) {
        return namespaced(key, "default");
    }

    public static String namespaced(String key, String namespace) {
        return key.contains("/") ? key : namespace + "/" + key;
    }

    /** What a watch would have kept of an object from a file, so that a field missing from the query shows in every test. */
    public Field projected(Field object) {
        return Field.root(query.fields().apply(object.node()));
    }
}
