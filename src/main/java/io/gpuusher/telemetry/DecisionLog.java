package io.gpuusher.telemetry;

import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.json.Review;
import io.gpuusher.input.Text;
import io.gpuusher.model.Syntax;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One line for each decision. A finding that repeats is cut short, and a later line carries the count of the rest. */
public final class DecisionLog {
    private static final Logger LOG = LoggerFactory.getLogger("decision");
    public static final Duration WINDOW = Duration.ofSeconds(10);
    private static final int BURST = 10;
    private static final int FINDINGS_TRACKED = 2_000;

    private record LoggedDecision(
            String user,
            String namespace,
            String kind,
            String name,
            String owner,
            String operation,
            boolean dryRun,
            String request,
            String mode,
            String verdict,
            String code,
            String message,
            String patch,
            boolean refusable) {}

    private static final class Repeats {
        private final LoggedDecision first;
        private long count;

        Repeats(LoggedDecision first) {
            this.first = first;
        }
    }

    private Map<List<String>, Repeats> window = new HashMap<>();

    void record(Review review, Outcome outcome) {
        String owner = review.controller()
                .map(reference -> reference.get("kind").text() + "/"
                        + reference.get("name").text())
                .orElse("");
        LoggedDecision line = new LoggedDecision(
                name(review.user()),
                name(review.namespace()),
                name(review.kind()),
                name(review.name()),
                name(owner),
                name(review.operation()),
                review.dryRun(),
                outcome.request(),
                outcome.mode().label(),
                outcome.verdict().label(),
                outcome.codeLabel(),
                outcome.message(),
                outcome.placed(),
                outcome.refusable());
        // Each attempt by a controller has a new name.
        if (outcome.code().isEmpty()
                || isWithinBurst(
                        line,
                        owner.isEmpty()
                                ? name(review.metadata().get("generateName").text(line.name))
                                : line.owner)) {
            write(line, 1);
        }
    }

    private synchronized boolean isWithinBurst(LoggedDecision line, String origin) {
        List<String> key = List.of(
                line.user,
                line.namespace,
                line.kind,
                origin,
                line.verdict,
                line.message,
                Boolean.toString(line.dryRun));
        Repeats repeats = window.size() < FINDINGS_TRACKED
                ? window.computeIfAbsent(key, unused -> new Repeats(line))
                : window.get(key);
        return repeats == null || ++repeats.count <= BURST;
    }

    /** Ends the window, and accounts for the lines that were held back in it. */
    public void flush() {
        Collection<Repeats> ended;
        synchronized (this) {
            ended = window.values();
            window = new HashMap<>();
        }
        ended.stream()
                .filter(repeats -> repeats.count > BURST)
                .forEach(repeats -> write(repeats.first, repeats.count - BURST));
    }

    private static void write(LoggedDecision line, long count) {
        LOG.atInfo()
                .addKeyValue("user", line.user)
                .addKeyValue("namespace", line.namespace)
                .addKeyValue("kind", line.kind)
                .addKeyValue("name", line.name)
                .addKeyValue("owner", line.owner)
                .addKeyValue("operation", line.operation)
                .addKeyValue("dryRun", line.dryRun)
                .addKeyValue("request", line.request)
                .addKeyValue("mode", line.mode)
                .addKeyValue("verdict", line.verdict)
                .addKeyValue("code", line.code)
                .addKeyValue("message", line.message)
                .addKeyValue("patch", line.patch)
                .addKeyValue("count", count)
                .addKeyValue("refusable", line.refusable)
                .log("decision");
    }

    private static String name(String text) {
        return Text.line(text, Syntax.LONGEST_NAME);
    }
}
