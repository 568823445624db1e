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
import java.util.Objects;
import java.util.function.IntConsumer;

/** The memory and time that request bodies may take, shared by all connections. Used on the event loop only. */
final class BodyBudget {
    /** Larger than nearly every pod. */
    static final int SMALL = 64 << 10;

    /** A body takes up to three times its size while it is gathered and parsed, beside the inventory of the largest cluster. */
    private static final long LARGE_BUDGET =
            Math.max(Limits.BODY_BYTES, Math.min(15 << 20, Runtime.getRuntime().maxMemory() / 10));

    /** Large bodies may fill only part of it, so that they never shut ordinary ones out. */
    private static final long BUDGET = LARGE_BUDGET + (5 << 20);

    private final Vertx vertx;
    private final Duration deadline;
    private long held;

    BodyBudget(Vertx vertx, Duration deadline) {
        this.vertx = vertx;
        this.deadline = deadline;
    }

    /** Passes the request on, unless its body is known not to fit. The refusal is told 408, 413 or 503, and must end the response. */
    void admit(HttpServerRequest request, Handler<HttpServerRequest> next, IntConsumer refusal) {
        Metered metered = new Metered(request, refusal);
        long declared = Long.parseLong(Objects.toString(request.getHeader(HttpHeaders.CONTENT_LENGTH), "0")
                .strip());
        // A small body is charged as it arrives, so that promising one costs others nothing.
        if (declared <= SMALL || metered.charge(declared)) {
            next.handle(metered);
        }
    }

    /** BodyHandler limits each body alone, so this stands between it and the chunks. */
    private final class Metered extends HttpServerRequestWrapper {
        private final IntConsumer refusal;
        private final long timer = vertx.setTimer(deadline.toMillis(), unused -> expire());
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
                if (charge(received)) {
                    reader.handle(chunk);
                }
            });
            return this;
        }

        private boolean charge(long size) {
            long more = Math.max(0, size - charged);
            if (size > Limits.BODY_BYTES || (more > 0 && held + more > (size > SMALL ? LARGE_BUDGET : BUDGET))) {
                refusal.accept(size > Limits.BODY_BYTES ? 413 : 503);
                return false;
            }
            held += more;
            charged += more;
            return true;
        }

        private void expire() {
            if (!isEnded()) {
                refusal.accept(408);
                connection().close();
            }
        }

        private void release() {
            held -= charged;
            charged = 0;
            if (isEnded()) {
                vertx.cancelTimer(timer);
            } else {
                // The rest is read and dropped, since closing now could keep the sender from seeing the answer.
                delegate.handler(dropped -> {})
                        .exceptionHandler(lost -> vertx.cancelTimer(timer))
                        .endHandler(unused -> vertx.cancelTimer(timer));
            }
        }
    }
}
