package io.gpuusher.server;

import io.gpuusher.input.Limits;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads request bodies within the memory and time that all connections share. Vert.x's BodyHandler limits each body alone. Used on the event loop only. */
final class BodyBudget {
    /** Larger than nearly every pod. */
    static final int SMALL = 64 << 10;

    /** A body takes up to three times its size while it is gathered and parsed, beside the inventory of the largest cluster. */
    private static final long LARGE_BUDGET =
            Math.max(Limits.BODY_BYTES, Math.min(15 << 20, Runtime.getRuntime().maxMemory() / 10));

    /** Large bodies may fill only part of it, so that they never shut ordinary ones out. */
    private static final long BUDGET = LARGE_BUDGET + (5 << 20);

    /** A body of which nothing has come for this long gives its room to one that needs it. */
    private static final Duration STALLED = Duration.ofSeconds(1);

    private static final long TICK_MILLIS = 100;

    /** Those that are still arriving, or waiting for their answer. */
    private final Set<Body> open = new LinkedHashSet<>();

    private final Vertx vertx;
    private final Duration deadline;
    private long held;
    private boolean watching;

    /** Time goes by the timer's ticks, so that a pause of our own is not held against a sender. */
    private long now;

    BodyBudget(Vertx vertx, Duration deadline) {
        this.vertx = vertx;
        this.deadline = deadline;
    }

    /** Gives the whole body to the reader, or 408, 413 or 503 to the refusal. Either must end the response. */
    void read(HttpServerRequest request, Handler<Buffer> reader, IntConsumer refusal) {
        Body body = new Body(request, refusal);
        open.add(body);
        watch();
        request.response().endHandler(unused -> body.release()).closeHandler(unused -> body.release());
        request.handler(body::add).endHandler(unused -> reader.handle(body.bytes()));
        long declared = Long.parseLong(Objects.toString(request.getHeader(HttpHeaders.CONTENT_LENGTH), "0")
                .strip());
        // A small body is charged as it arrives, so that promising one costs others nothing.
        if (declared > SMALL) {
            body.charge(declared);
        }
    }

    /** A body that is answered unread has the same deadline, or it could hold its connection for ever. */
    void drop(HttpServerRequest request) {
        Body body = new Body(request, answered -> {});
        open.add(body);
        body.release();
        watch();
    }

    /** One timer serves all requests, and stops when there are none. */
    private void watch() {
        if (!watching && !open.isEmpty()) {
            watching = true;
            vertx.setTimer(TICK_MILLIS, unused -> {
                now += TICK_MILLIS;
                arriving().filter(body -> hasPassed(deadline, body.began)).forEach(Body::expire);
                watching = false;
                watch();
            });
        }
    }

    private boolean makeRoom(long bytes, long limit) {
        if (held + bytes > limit) {
            // Its connection stays until the deadline, so that a sender that was only slow sees the answer.
            arriving()
                    .filter(body -> held + bytes > limit && body.charged > 0 && hasPassed(STALLED, body.heard))
                    .forEach(body -> body.refusal.accept(408));
        }
        return held + bytes <= limit;
    }

    private Stream<Body> arriving() {
        return List.copyOf(open).stream().filter(body -> !body.request.isEnded());
    }

    private boolean hasPassed(Duration time, long since) {
        return now - since > time.toMillis();
    }

    private final class Body {
        private final HttpServerRequest request;
        private final IntConsumer refusal;
        private final long began = now;
        private long heard = now;
        private long charged;
        private long received;
        private @Nullable Buffer gathered;

        Body(HttpServerRequest request, IntConsumer refusal) {
            this.request = request;
            this.refusal = refusal;
        }

        private void add(Buffer chunk) {
            received += chunk.length();
            heard = now;
            if (charge(received)) {
                gathered = gathered == null ? chunk : gathered.appendBuffer(chunk);
            }
        }

        private Buffer bytes() {
            return Objects.requireNonNullElseGet(gathered, Buffer::buffer);
        }

        private boolean charge(long size) {
            long more = Math.max(0, size - charged);
            if (size > Limits.BODY_BYTES || (more > 0 && !makeRoom(more, size > SMALL ? LARGE_BUDGET : BUDGET))) {
                refusal.accept(size > Limits.BODY_BYTES ? 413 : 503);
                return false;
            }
            held += more;
            charged += more;
            return true;
        }

        private void expire() {
            refusal.accept(408);
            request.connection().close();
            open.remove(this);
        }

        private void release() {
            held -= charged;
            charged = 0;
            gathered = null;
            if (request.isEnded()) {
                open.remove(this);
            } else {
                // The rest is read and dropped, since closing now could keep the sender from seeing the answer.
                request.handler(dropped -> {})
                        .exceptionHandler(lost -> open.remove(this))
                        .endHandler(unused -> open.remove(this));
            }
        }
    }
}
