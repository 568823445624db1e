package io.gpuusher.kube;

import com.google.common.primitives.Ints;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.gpuusher.input.Times;
import io.gpuusher.usage.ObjectRef;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes Events. A failure is logged once, and left to the caller's next attempt. Not thread-safe. */
public final class EventWriter {
    private static final Logger LOG = LoggerFactory.getLogger(EventWriter.class);

    /** One Event, as it should now be. */
    public record Notice(
            String name,
            String namespace,
            ObjectRef about,
            String type,
            String reason,
            String message,
            long count,
            Instant first,
            Instant last) {}

    private final Api api;
    private final String source;
    private int lastStatus = -1;

    public EventWriter(Api api, String source) {
        this.api = api;
        this.source = source;
    }

    /** Returns whether it was written. Events expire, and a create whose answer was lost may have succeeded, so the caller can only guess whether it is new. */
    public boolean write(Notice notice, boolean probablyNew) {
        String path = "/api/v1/namespaces/" + notice.namespace + "/events";
        Event event = described(notice);
        Runnable create = () -> api.post(path, event);
        Runnable update = () -> api.patch(path + "/" + notice.name, event);
        try {
            try {
                (probablyNew ? create : update).run();
            } catch (ApiException e) {
                if (!e.isConflict() && e.status() != 404) {
                    throw e;
                }
                (probablyNew ? update : create).run();
            }
            lastStatus = -1;
            return true;
        } catch (ApiException e) {
            if (e.status() != lastStatus) {
                LOG.atWarn().addKeyValue("cause", e.reason()).log("an Event could not be written");
            }
            lastStatus = e.status();
            return false;
        }
    }

    private Event described(Notice notice) {
        ObjectRef about = notice.about;
        return new EventBuilder()
                .withNewMetadata()
                .withName(notice.name)
                .endMetadata()
                .withType(notice.type)
                .withReason(notice.reason)
                .withMessage(notice.message)
                .withCount(Ints.saturatedCast(notice.count))
                .withFirstTimestamp(Times.format(notice.first))
                .withLastTimestamp(Times.format(notice.last))
                .withNewSource(source, null)
                .withNewInvolvedObject()
                .withApiVersion(about.apiVersion())
                .withKind(about.kind())
                .withName(about.name())
                .withUid(about.uid())
                .withNamespace(notice.namespace)
                .endInvolvedObject()
                .build();
    }
}
