package io.gpuusher.telemetry;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import io.gpuusher.input.Json;
import java.io.OutputStream;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.KeyValuePair;
import tools.jackson.core.JsonGenerator;

/** Writes the log as flat JSON lines, in batches and on its own thread: a slow reader costs lines, which are counted, but never an admission. */
public final class JsonLog extends UnsynchronizedAppenderBase<ILoggingEvent> implements AutoCloseable {
    private static final int QUEUED_LINES = 4_096;
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final BlockingQueue<ILoggingEvent> queue = new ArrayBlockingQueue<>(QUEUED_LINES);
    private final AtomicLong dropped = new AtomicLong();
    private final JsonGenerator json;
    private final ch.qos.logback.classic.Logger root;

    public JsonLog(OutputStream out) {
        json = Json.MAPPER.writer().withRootValueSeparator("").createGenerator(out);
        LoggerContext loggers = (LoggerContext) LoggerFactory.getILoggerFactory();
        List.of("io.gpuusher", "decision")
                .forEach(ours -> loggers.getLogger(ours).setLevel(Level.INFO));
        root = loggers.getLogger(Logger.ROOT_LOGGER_NAME);
        root.setLevel(Level.WARN);
        // The client logs each dropped connection with a stack trace; we report those once, in words.
        List.of("io.fabric8", "io.vertx.core.http", "io.vertx.core.net")
                .forEach(noisy -> loggers.getLogger(noisy).setLevel(Level.OFF));
        start();
        root.addAppender(this);
        Thread writer = new Thread(this::writeUntilStopped, "log");
        writer.setDaemon(true);
        writer.start();
    }

    public long dropped() {
        return dropped.get();
    }

    @Override
    protected void append(ILoggingEvent event) {
        if (!queue.offer(event)) {
            dropped.incrementAndGet();
        }
    }

    private void writeUntilStopped() {
        while (isStarted()) {
            drain();
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }

    private synchronized void drain() {
        for (ILoggingEvent event = queue.poll(); event != null; event = queue.poll()) {
            write(event);
        }
        json.flush();
    }

    private void write(ILoggingEvent event) {
        json.writeStartObject()
                .writeStringProperty(
                        "time",
                        event.getInstant().truncatedTo(ChronoUnit.MILLIS).toString())
                .writeStringProperty("level", event.getLevel().toString())
                .writeStringProperty("msg", event.getFormattedMessage());
        for (KeyValuePair pair : Objects.requireNonNullElse(event.getKeyValuePairs(), List.<KeyValuePair>of())) {
            json.writeName(pair.key);
            if (pair.value instanceof Number || pair.value instanceof Boolean) {
                json.writeRawValue(pair.value.toString());
            } else {
                json.writeString(String.valueOf(pair.value));
            }
        }
        if (event.getThrowableProxy() != null) {
            json.writeStringProperty("stack", ThrowableProxyUtil.asString(event.getThrowableProxy()));
        }
        json.writeEndObject().writeRaw('\n');
    }

    @Override
    public void close() {
        root.detachAppender(this);
        stop();
        drain();
    }
}
