package io.gpuusher.diagnosis;

import static java.util.stream.Collectors.joining;

import io.gpuusher.availability.Cause;
import io.gpuusher.availability.Reason;
import io.gpuusher.input.Json;
import io.gpuusher.input.Text;
import io.gpuusher.input.Times;
import io.gpuusher.usage.ClusterEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A diagnosis as the message of a {@code GpuWaiting} Event. It names no other tenant. */
public final class Bulletin {
    public static final String REASON = "GpuWaiting";
    public static final String SOURCE = "gpu-usher-monitor";
    public static final String WOULD_START = "Would start now: ";
    /** How often the monitor writes an Event again while it holds. */
    public static final Duration REFRESH = Duration.ofMinutes(5);

    /** What the Events API takes. */
    private static final int LENGTH = 1_000;

    private static final Pattern FORM = Pattern.compile("\\[([a-z-]+)] (.*?)(?: " + WOULD_START + "(.*))?");

    private Bulletin() {}

    public static String write(Diagnosis found) {
        String alternative = found.alternatives().stream()
                .findFirst()
                .map(first -> " " + WOULD_START + Text.line(first.description(), LENGTH / 2))
                .orElse("");
        String causes = "[" + found.main().cause().label() + "] "
                + found.causes().stream()
                        .map(Reason::message)
                        .collect(joining(" "))
                        .replaceAll("\\s*\n\\s*", " ");
        return Text.line(causes, LENGTH - alternative.length()) + alternative;
    }

    /** An Event has no room for a patch, so the alternative's is empty. */
    public static Optional<Diagnosis> read(ClusterEvent event, Instant now) {
        Matcher form = FORM.matcher(event.message());
        if (!form.matches()) {
            return Optional.empty();
        }
        String age = Times.parse(event.time())
                .map(time -> "gpu-usher's monitor said this " + Times.age(time, now) + " ago"
                        + (time.plus(REFRESH.multipliedBy(2)).isBefore(now)
                                ? ", and has said nothing since, so it may be stale."
                                : "."))
                .orElse("");
        return Cause.labelled(form.group(1))
                .map(cause -> Diagnosis.of(cause.because(form.group(2)))
                        .withNotes(age)
                        .withAlternatives(Stream.ofNullable(form.group(3))
                                .map(text -> new Alternative(text, Json.array()))
                                .toList()));
    }
}
