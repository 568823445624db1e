package io.gpuusher.kube;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gpuusher.input.Projection;
import java.net.URLEncoder;

/**
 * Some objects of one type, and the fields to keep of each.
 *
 * @param namespace empty for all
 * @param selector a query parameter that narrows the objects, or empty
 */
public record Query(String group, String plural, Projection fields, String namespace, String selector) {
    public static Query all(String group, String plural, String fields) {
        return all(group, plural, Projection.of(fields));
    }

    public static Query all(String group, String plural, Projection fields) {
        return new Query(group, plural, fields, "", "");
    }

    /** The same objects, with more of their fields. */
    public Query plus(Projection more) {
        return new Query(group, plural, fields.plus(more), namespace, selector);
    }

    public Query in(String otherNamespace) {
        return new Query(group, plural, fields, otherNamespace, selector);
    }

    public Query where(String field) {
        return new Query(group, plural, fields, namespace, "&fieldSelector=" + URLEncoder.encode(field, UTF_8));
    }

    public Query labelled(String label) {
        return new Query(group, plural, fields, namespace, "&labelSelector=" + URLEncoder.encode(label, UTF_8));
    }

    /** As RBAC rules and kubectl spell it. */
    public String resource() {
        return group.isEmpty() ? plural : plural + "." + group;
    }

    /** Below the version. */
    String path() {
        return (namespace.isEmpty() ? "" : "/namespaces/" + namespace) + "/" + plural;
    }
}
