package io.gpuusher.report.audit;

import io.gpuusher.admission.json.Review;
import io.gpuusher.input.Field;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** What an audit asks of each object. */
public interface Question {
    /** What there is to report of it, if anything. */
    Optional<AuditReport.Item> ask(Review object);

    /** The last line of the report, after the count of objects. */
    String summary(AuditReport.AuditSummary counts);

    /** Whether these counts make the exit status 1. */
    default boolean fails(AuditReport.AuditSummary counts) {
        return counts.refused() + counts.other() > 0;
    }

    /** A pod as it was before it had a node. */
    static Review unbound(Review object) {
        if (!object.isPod()) {
            return object;
        }
        ObjectNode pod = ((ObjectNode) object.object().node()).deepCopy();
        pod.withObject("/spec").remove("nodeName");
        return Review.creating(Field.root(pod), object.namespace());
    }
}
