package io.gpuusher.telemetry;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.fabric8.kubernetes.api.model.ObjectReferenceBuilder;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.json.Review;
import io.gpuusher.input.Field;
import io.gpuusher.input.Text;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.ApiException;
import io.gpuusher.kube.OurObjects;
import io.gpuusher.model.Syntax;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An Event for each distinct denial, on the owner or else the namespace. Requests only count; {@link #flush} does the writing. */
public final class Events {
    private static final Logger LOG = LoggerFactory.getLogger(Events.class);
    private static final int DENIALS_TRACKED = 1_000;
    private static final int WRITES_PER_FLUSH = 5;
    private static final Duration BETWEEN_UPDATES = Duration.ofSeconds(10);
    private static final Duration KEPT = Duration.ofMinutes(10);

    private record Subject(ObjectReference about, String reason, String message) {}

    private static final class Series {
        private final String name = "gpu-usher." + UUID.randomUUID();
        private final AtomicLong count = new AtomicLong();
        private final Instant first;
        private volatile Instant last;
        private long written;
        private boolean exists;
        private Instant attempted = Instant.EPOCH;

        Series(Instant now) {
            first = now;
            last = now;
        }
    }

    private final Api api;
    private final InstantSource clock;
    private final Map<Subject, Series> series = new ConcurrentHashMap<>();
    private final AtomicLong dropped = new AtomicLong();
    private int lastStatus = -1;

    public Events(Api api, InstantSource clock) {
        this.api = api;
        this.clock = clock;
    }

    public long dropped() {
        return dropped.get();
    }

    void denied(Review review, Outcome outcome) {
        String namespace = review.namespace();
        ObjectReference about = review.controller()
                .map(owner -> new ObjectReferenceBuilder()
                        .withApiVersion(text(owner, "apiVersion"))
                        .withKind(text(owner, "kind"))
                        .withName(text(owner, "name"))
                        .withUid(text(owner, "uid")))
                .orElseGet(() -> new ObjectReferenceBuilder()
                        .withApiVersion("v1")
                        .withKind("Namespace")
                        .withName(namespace))
                .withNamespace(namespace)
                .build();
        Subject subject = new Subject(about, outcome.codeLabel(), outcome.message());
        // The namespace becomes part of a URL.
        if (!Syntax.isLabelValue(namespace) || (series.size() >= DENIALS_TRACKED && !series.containsKey(subject))) {
            dropped.incrementAndGet();
            return;
        }
        Series seen = series.computeIfAbsent(subject, unused -> new Series(clock.instant()));
        seen.last = clock.instant();
        seen.count.incrementAndGet();
    }

    private static String text(Field owner, String key) {
        return Text.line(owner.get(key).text(), Syntax.LONGEST_NAME);
    }

    /** Writes a few of the Events that are behind, longest waiting first. */
    public void flush() {
        flush(BETWEEN_UPDATES);
    }

    /** The same without the usual gap, for when there is no later. */
    public void flushAtExit() {
        flush(Duration.ZERO);
    }

    private synchronized void flush(Duration gap) {
        Instant now = clock.instant();
        series.values().removeIf(each -> {
            boolean over = each.last.plus(KEPT).isBefore(now);
            if (over && each.written == 0) {
                dropped.incrementAndGet();
            }
            return over;
        });
        series.entrySet().stream()
                .filter(entry -> entry.getValue().count.get() > entry.getValue().written
                        && Duration.between(entry.getValue().attempted, now)
                                        .abs()
                                        .compareTo(gap)
                                >= 0)
                .sorted(Comparator.comparing(entry -> entry.getValue().attempted))
                .limit(WRITES_PER_FLUSH)
                .forEach(entry -> write(entry.getKey(), entry.getValue(), now));
    }

    private void write(Subject subject, Series state, Instant now) {
        String path = "/api/v1/namespaces/" + subject.about.getNamespace() + "/events";
        long count = state.count.get();
        Event event = described(subject, state, count);
        state.attempted = now;
        try {
            if (state.exists) {
                api.patch(path + "/" + state.name, event);
            } else {
                api.post(path, event);
            }
            state.exists = true;
            state.written = count;
            lastStatus = -1;
        } catch (ApiException e) {
            // Events expire, and a create whose answer was lost may have succeeded.
            state.exists = e.isConflict() || (state.exists && e.status() != 404);
            if (e.status() != lastStatus) {
                LOG.atWarn().addKeyValue("cause", e.reason()).log("an Event could not be written");
            }
            lastStatus = e.status();
        }
    }

    private static Event described(Subject subject, Series state, long count) {
        return new EventBuilder()
                .withNewMetadata()
                .withName(state.name)
                .endMetadata()
                .withType("Warning")
                .withReason(subject.reason)
                .withMessage(subject.message)
                .withCount((int) Math.min(count, Integer.MAX_VALUE))
                .withFirstTimestamp(time(state.first))
                .withLastTimestamp(time(state.last))
                .withNewSource(OurObjects.NAME, null)
                .withInvolvedObject(subject.about)
                .build();
    }

    private static String time(Instant instant) {
        return instant.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
