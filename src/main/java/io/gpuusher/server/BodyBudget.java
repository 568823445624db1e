package io.gpuusher.server;

import io.gpuusher.input.Limits;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.internal.http.HttpServerRequestInternal;
import io.vertx.core.internal.http.HttpServerRequestWrapper;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** The memory and time that request bodies may take, shared by all connections. Used on the event loop only. */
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

    /** Those that are still arriving, or waiting for their answer. */
    private final Set<Metered> open = new LinkedHashSet<>();

    private final Vertx vertx;
    private final Duration deadline;
    private long held;
    private boolean watching;

    BodyBudget(Vertx vertx, Duration deadline) {
        this.vertx = vertx;
        this.deadline = deadline;
    }

    /** Passes the request on, unless its body is known not to fit. The refusal is told 408, 413 or 503, and must end the response. */
    void admit(HttpServerRequest request, Handler<HttpServerRequest> next, IntConsumer refusal) {
        Metered metered = new Metered(request, refusal);
        open.add(metered);
        watch();
        long declared = Long.parseLong(Objects.toString(request.getHeader(HttpHeaders.CONTENT_LENGTH), "0")
                .strip());
        // A small body is charged as it arrives, so that promising one costs others nothing.
        if (declared <= SMALL || metered.charge(declared)) {
            next.handle(metered);
        }
    }

    /** One timer serves all requests, and stops when there are none. */
    private void watch() {
        if (!watching && !open.isEmpty()) {
            watching = true;
            vertx.setTimer(deadline.toMillis() / 30 + 1, unused -> {
                arriving().filter(request -> hasPassed(deadline, request.began)).forEach(Metered::expire);
                watching = false;
                watch();
            });
        }
    }

    private boolean makeRoom(long bytes, long limit) {
        if (held + bytes > limit) {
            // Its connection stays until the deadline, so that a sender that was only slow sees the answer.
            arriving()
                    .filter(request -> held + bytes > limit && request.charged > 0 && hasPassed(STALLED, request.heard))
                    .forEach(request -> request.refusal.accept(408));
        }
        return held + bytes <= limit;
    }

    private Stream<Metered> arriving() {
        return List.copyOf(open).stream().filter(request -> !request.isEnded());
    }

    private static boolean hasPassed(Duration time, long since) {
        return System.nanoTime() - since > time.toNanos();
    }

    /** BodyHandler limits each body alone, so this stands between it and the chunks. */
    private final class Metered extends HttpServerRequestWrapper {
        private final IntConsumer refusal;
        private final long began = System.nanoTime();
        private long heard = began;
        private long charged;
        private long received;

        Metered(HttpServerRequest request, IntConsumer refusal) {
            super((HttpServerRequestInternal) request);
            this.refusal = refusal;
            request.response().endHandler(unused -> release()).closeHandler(unused -> release());
        }

        @Override
        public HttpServerRequest handler(Handler<Buffer> reader) {
            super.handler(chunk -> {
                received += chunk.length();
                heard = System.nanoTime();
                if (charge(received)) {
                    reader.handle(chunk);
                }
            });
            return this;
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
            connection().close();
            open.remove(this);
        }

        private void release() {
            held -= charged;
            charged = 0;
            if (isEnded()) {
                open.remove(this);
            } else {
                // The rest is read and dropped, since closing now could keep the sender from seeing the answer.
                delegate.handler(dropped -> {})
                        .exceptionHandler(lost -> open.remove(this))
                        .endHandler(unused -> open.remove(this));
            }
        }
    }
}
