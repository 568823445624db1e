package io.gpuusher.usage;

import io.gpuusher.input.Field;
import io.gpuusher.input.Text;

/**
 * What a controller has said about an object.
 *
 * @param namespace the Event's own. A tenant's Event may claim to be about an object of any other
 * @param time as Kubernetes writes it, so that later ones sort last
 * @param clusterWide whether its object has no namespace, which the API server allows only in {@code default} and {@code kube-system}
 */
public record ClusterEvent(
        String namespace,
        ObjectRef about,
        String source,
        String reason,
        String message,
        String time,
        boolean clusterWide) {
    public static final String FIELDS =
            "involvedObject reason message type source(component) reportingComponent lastTimestamp eventTime series(lastObservedTime)";

    public static ClusterEvent read(Field event) {
        return new ClusterEvent(
                event.get("metadata", "namespace")
                        .text(event.get("involvedObject", "namespace").text("default")),
                ObjectRef.read(event.get("involvedObject")),
                Text.name(event.get("source", "component")
                        .text(event.get("reportingComponent").text())),
                Text.name(event.get("reason").text()),
                Text.line(event.get("message").text().replaceAll("\\s*\n\\s*", " "), 1000),
                Text.name(event.get("series", "lastObservedTime")
                        .or(event.get("lastTimestamp"))
                        .or(event.get("eventTime"))
                        .text()),
                event.get("involvedObject", "namespace").text().isEmpty());
    }
}
