package io.gpuusher.server;

import io.gpuusher.admission.Admission;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.ResponseWriter;
import io.gpuusher.admission.Review;
import io.gpuusher.admission.ReviewReader;
import io.gpuusher.admission.Snapshot;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Text;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@code /mutate} and {@code /validate}. A fault of our own is a 500 and never a denial, so that failurePolicy decides. */
public final class Routes implements Handler<HttpServerRequest> {
    private static final Logger LOG = LoggerFactory.getLogger(Routes.class);
    private static final CharSequence JSON = HttpHeaders.createOptimized("application/json");

    private final Vertx vertx;
    private final Supplier<Snapshot> snapshots;
    private final AuditTrail trail;
    private final Metrics metrics;
    private final BodyReader bodies;
    private final WorkerExecutor worker;
    private volatile boolean leaving;

    public Routes(Vertx vertx, Supplier<Snapshot> snapshots, AuditTrail trail, Metrics metrics) {
        this.vertx = vertx;
        this.snapshots = snapshots;
        this.trail = trail;
        this.metrics = metrics;
        bodies = new BodyReader(vertx);
        // One at a time, which bounds the memory that parsing takes.
        worker = vertx.createSharedWorkerExecutor("large-reviews", 1);
    }

    /** Asks callers to connect anew after each answer, which moves them to the replicas that stay. */
    public void leave() {
        leaving = true;
    }

    public boolean isLeaving() {
        return leaving;
    }

    @Override
    public void handle(HttpServerRequest request) {
        boolean mutating = "/mutate".equals(request.path());
        Exchange exchange = new Exchange(request.response(), mutating);
        if (!mutating && !"/validate".equals(request.path())) {
            exchange.refused(404, "the routes are POST /mutate and POST /validate");
        } else if (!request.method().equals(HttpMethod.POST)) {
            request.response().putHeader(HttpHeaders.ALLOW, "POST");
            exchange.refused(405, "use POST");
        } else {
            bodies.read(request, exchange);
        }
    }

    private final class Exchange implements BodyReader.Receiver {
        private final HttpServerResponse response;
        private final boolean mutating;
        private final long start = System.nanoTime();

        Exchange(HttpServerResponse response, boolean mutating) {
            this.response = response;
            this.mutating = mutating;
        }

        @Override
        public void received(BodyReader.Body body) {
            if (body.length() > BodyReader.SMALL) {
                worker.executeBlocking(() -> answer(body), false)
                        .onSuccess(this::send)
                        .onFailure(this::failed);
                return;
            }
            // Queued, so that under load the loop reads all waiting requests, then decides all, then answers all.
            // Each stage's code then stays in the processor's caches, which is worth a third more reviews a second.
            vertx.runOnContext(read -> {
                try {
                    byte[] answer = answer(body);
                    vertx.runOnContext(decided -> send(answer));
                } catch (RuntimeException e) {
                    failed(e);
                }
            });
        }

        private byte[] answer(BodyReader.Body body) {
            try {
                Review review = ReviewReader.read(body.bytes(), body.length());
                Admission admission = new Admission(snapshots.get());
                Outcome outcome = mutating ? admission.mutate(review) : admission.validate(review);
                if (mutating) {
                    trail.mutated(review, outcome);
                } else {
                    trail.decided(review, outcome);
                }
                return ResponseWriter.write(review, outcome);
            } finally {
                body.release();
            }
        }

        private void send(byte[] answer) {
            end(response.putHeader(HttpHeaders.CONTENT_TYPE, JSON), Buffer.buffer(answer));
            metrics.answered(mutating, System.nanoTime() - start);
        }

        private void failed(Throwable fault) {
            if (fault instanceof InputException bad) {
                refused(400, bad.reason());
            } else {
                LOG.error("a review could not be answered", fault);
                refused(500, "internal error; see gpu-usher's log");
            }
        }

        @Override
        public void refused(int status, String cause) {
            metrics.refused(status);
            if (status == 503) {
                response.putHeader("Retry-After", "1");
            }
            end(
                    response.setStatusCode(status).putHeader(HttpHeaders.CONTENT_TYPE, "text/plain; charset=utf-8"),
                    Buffer.buffer(Text.line(cause, 500) + "\n"));
        }

        private void end(HttpServerResponse head, Buffer body) {
            if (leaving) {
                head.putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE);
            }
            head.end(body);
        }
    }
}
