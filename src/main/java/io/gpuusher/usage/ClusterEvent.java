package io.gpuusher.usage;

import io.gpuusher.input.Field;
import io.gpuusher.input.Text;

/**
 * What a controller has said about an object.
 *
 * @param time as Kubernetes writes it, so that later ones sort last
 */
public record ClusterEvent(
        String namespace, ObjectRef about, String source, String reason, String message, String time) {
    public static final String FIELDS =
            "involvedObject reason message type source(component) reportingComponent lastTimestamp eventTime series(lastObservedTime)";

    public static ClusterEvent read(Field event) {
        return new ClusterEvent(
                event.get("involvedObject", "namespace")
                        .text(event.get("metadata", "namespace").text("default")),
                ObjectRef.read(event.get("involvedObject")),
                Text.name(event.get("source", "component")
                        .text(event.get("reportingComponent").text())),
                Text.name(event.get("reason").text()),
                Text.line(event.get("message").text().replaceAll("\\s*\n\\s*", " "), 1000),
                Text.name(event.get("series", "lastObservedTime")
                        .or(event.get("lastTimestamp"))
                        .or(event.get("eventTime"))
                        .text()));
    }
}
