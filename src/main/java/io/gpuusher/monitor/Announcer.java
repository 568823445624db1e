package io.gpuusher.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.hash.Hashing;
import io.gpuusher.availability.Cause;
import io.gpuusher.diagnosis.Bulletin;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.EventWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Keeps the {@code GpuWaiting} Events in step with the waits: one for an object and a cause, and one when its wait ends. Not thread-safe. */
public final class Announcer {
    private static final int WRITES_PER_ROUND = 100;

    /** A message changes with every pod that comes or goes. */
    private static final Duration BETWEEN_REWORDINGS = Duration.ofSeconds(30);

    private static final Waits.Statement ENDED =
            new Waits.Statement(Cause.NONE, "[" + Cause.NONE.label() + "] It no longer waits.");

    private record Told(Waits.Statement statement, Instant first, Instant last, long count) {}

    private final EventWriter writer;
    private final Map<Waits.Addressee, Told> told = new HashMap<>();

    public Announcer(Api api) {
        writer = new EventWriter(api, Bulletin.SOURCE);
    }

    /** Namespaces take turns, and in each the news goes before what is only repeated. What does not fit waits for the next round. */
    public void announce(Waits waits, Instant now) {
        Map<Waits.Addressee, Waits.Statement> wanted = new LinkedHashMap<>(waits.bulletins());
        told.keySet().forEach(addressee -> wanted.putIfAbsent(addressee, ENDED));
        Multiset<String> turns = HashMultiset.create();
        wanted.entrySet().stream()
                .filter(each -> isDue(each.getKey(), each.getValue(), now))
                .sorted(comparing(each -> !isNews(each.getKey(), each.getValue())))
                .toList()
                .stream()
                .map(each -> Map.entry(turns.add(each.getKey().namespace(), 1), each))
                .sorted(Map.Entry.comparingByKey())
                .limit(WRITES_PER_ROUND)
                .forEach(turn -> write(turn.getValue().getKey(), turn.getValue().getValue(), now));
    }

    private boolean isNews(Waits.Addressee addressee, Waits.Statement statement) {
        Told last = told.get(addressee);
        return last == null || last.statement.cause() != statement.cause();
    }

    private boolean isDue(Waits.Addressee addressee, Waits.Statement statement, Instant now) {
        Told last = told.get(addressee);
        return last == null
                || isNews(addressee, statement)
                || !now.isBefore(
                        last.last.plus(last.statement.equals(statement) ? Bulletin.REFRESH : BETWEEN_REWORDINGS));
    }

    private void write(Waits.Addressee addressee, Waits.Statement statement, Instant now) {
        boolean ended = statement.equals(ENDED);
        Optional<Told> before =
                Optional.ofNullable(told.get(addressee)).filter(unused -> !isNews(addressee, statement));
        Told next = new Told(
                statement,
                before.map(Told::first).orElse(now),
                now,
                before.map(Told::count).orElse(0L) + 1);
        // The name follows from the object and the cause, so that a restart finds the same Event.
        String name = "gpu-usher."
                + Hashing.sha256()
                        .hashString(addressee.object() + statement.cause().label(), UTF_8)
                        .toString()
                        .substring(0, 24);
        boolean written = writer.write(
                new EventWriter.Notice(
                        name,
                        addressee.namespace(),
                        addressee.object(),
                        ended ? "Normal" : "Warning",
                        ended ? "GpuWaitEnded" : Bulletin.REASON,
                        statement.message(),
                        next.count,
                        next.first,
                        now),
                before.isEmpty());
        if (ended) {
            // Also if that failed, since its namespace may be gone.
            told.remove(addressee);
        } else if (written) {
            told.put(addressee, next);
        }
    }
}
