package io.gpuusher.telemetry;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import io.gpuusher.admission.Verdict;
import io.gpuusher.history.Refusal;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.ApiException;
import io.gpuusher.kube.EventWriter;
import io.gpuusher.kube.OurObjects;
import io.gpuusher.usage.ObjectRef;
import io.gpuusher.usage.Owners;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** An Event for each distinct refusal: on the top owner, on the object if that exists, or else on the namespace. Requests only count; {@link #flush} does the writing. */
public final class Events {
    private static final int TRACKED = 1_000;
    private static final int TRACKED_PER_NAMESPACE = 100;
    private static final int WRITES_PER_FLUSH = 5;
    private static final Duration BETWEEN_UPDATES = Duration.ofSeconds(10);
    private static final Duration KEPT = Duration.ofMinutes(10);

    private static final class Series {
        private final String name = "gpu-usher." + UUID.randomUUID();
        private final AtomicLong count = new AtomicLong();
        private final Instant first;
        private volatile Instant last;
        private long written;
        private Instant attempted = Instant.EPOCH;

        Series(Instant now) {
            first = now;
            last = now;
        }
    }

    private final EventWriter writer;
    private final Owners owners;
    private final InstantSource clock;
    private final Map<Refusal, Series> series = new ConcurrentHashMap<>();
    private final Multiset<String> namespaces = ConcurrentHashMultiset.create();
    private final AtomicLong dropped = new AtomicLong();

    public Events(Api api, Owners owners, InstantSource clock) {
        writer = new EventWriter(api, OurObjects.NAME);
        this.owners = owners;
        this.clock = clock;
    }

    public long dropped() {
        return dropped.get();
    }

    void add(Refusal refusal) {
        if (!series.containsKey(refusal)
                && (series.size() >= TRACKED || namespaces.count(refusal.namespace()) >= TRACKED_PER_NAMESPACE)) {
            dropped.incrementAndGet();
            return;
        }
        Series seen = series.computeIfAbsent(refusal, unused -> {
            namespaces.add(refusal.namespace());
            return new Series(clock.instant());
        });
        seen.last = clock.instant();
        seen.count.incrementAndGet();
    }

    /** Writes a few of the Events that are behind: those of the quietest namespaces first, and then the longest waiting. */
    public void flush() {
        flush(BETWEEN_UPDATES);
    }

    /** The same without the usual gap, for when there is no later. */
    public void flushAtExit() {
        flush(Duration.ZERO);
    }

    private synchronized void flush(Duration gap) {
        Instant now = clock.instant();
        series.forEach((refusal, each) -> {
            if (each.last.plus(KEPT).isBefore(now) && series.remove(refusal, each)) {
                namespaces.remove(refusal.namespace());
                dropped.addAndGet(each.written == 0 ? 1 : 0);
            }
        });
        Multiset<String> load = ImmutableMultiset.copyOf(namespaces);
        series.entrySet().stream()
                .filter(entry -> entry.getValue().count.get() > entry.getValue().written
                        && Duration.between(entry.getValue().attempted, now)
                                        .abs()
                                        .compareTo(gap)
                                >= 0)
                .sorted(Comparator.<Map.Entry<Refusal, Series>>comparingInt(
                                entry -> load.count(entry.getKey().namespace()))
                        .thenComparing(entry -> entry.getValue().attempted))
                .limit(WRITES_PER_FLUSH)
                .forEach(entry -> write(entry.getKey(), entry.getValue(), now));
    }

    private void write(Refusal refusal, Series state, Instant now) {
        long count = state.count.get();
        state.attempted = now;
        ObjectRef about;
        try {
            about = refusal.owner()
                    .map(owner -> owners.top(refusal.namespace(), owner))
                    .orElse(
                            refusal.stored()
                                    ? refusal.object()
                                    : new ObjectRef("v1", "Namespace", refusal.namespace(), ""));
        } catch (ApiException unanswered) {
            return;
        }
        if (writer.write(
                new EventWriter.Notice(
                        state.name,
                        refusal.namespace(),
                        about,
                        "Warning",
                        refusal.code().name(),
                        message(refusal),
                        count,
                        state.first,
                        state.last),
                state.written == 0)) {
            state.written = count;
        }
    }

    private static String message(Refusal refusal) {
        return refusal.object().kind() + " " + refusal.object().name() + ", from user " + refusal.user()
                + (refusal.verdict() == Verdict.DENY
                        ? ", was refused: "
                        : ", was admitted, but enforce mode would refuse it: ")
                + refusal.message();
    }
}
