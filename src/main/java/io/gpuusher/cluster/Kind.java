package io.gpuusher.cluster;

import io.gpuusher.input.Field;
import io.gpuusher.kube.Query;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A type of cluster object, and the fact that we keep of each. Facts compare by value, so a heartbeat changes nothing.
 *
 * @param reader empty for an object that does not matter
 */
record Kind<T>(String name, Query query, Function<Field, Optional<T>> reader) {
    /** The label by which the commands find an installed webhook's ConfigMaps. */
    static final String OUR_LABEL = "app.kubernetes.io/name";

    static final String OUR_NAME = "gpu-usher";

    static <T> Kind<T> ofOurConfigMaps(String fields, Function<Field, Optional<T>> reader) {
        return of("", "ConfigMap", "configmaps", fields, reader)
                .narrowed(query -> query.labelled(OUR_LABEL + "=" + OUR_NAME));
    }

    static <T> Kind<T> of(
            String group, String name, String plural, String fields, Function<Field, Optional<T>> reader) {
        return new Kind<>(name, Query.all(group, plural, "metadata(name namespace) " + fields), reader);
    }

    Kind<T> narrowed(UnaryOperator<Query> narrow) {
        return new Kind<>(name, narrow.apply(query), reader);
    }

    static String nameOf(Field object) {
        return object.get("metadata", "name").text();
    }

    /** {@code namespace/name}, or the name alone. */
    static String keyOf(Field object) {
        String namespace = object.get("metadata", "namespace").text();
        return namespace.isEmpty() ? nameOf(object) : namespace + "/" + nameOf(object);
    }

    /** A file may leave the namespace out, as kubectl allows. */
    static String namespaced(String key) {
        return namespaced(key, "default");
    }

    static String namespaced(String key, String namespace) {
        return key.contains("/") ? key : namespace + "/" + key;
    }
}
