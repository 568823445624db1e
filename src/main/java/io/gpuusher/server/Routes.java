package io.gpuusher.server;

import io.gpuusher.admission.MutatingWebhook;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.ResponseWriter;
import io.gpuusher.admission.ValidatingWebhook;
import io.gpuusher.admission.json.Review;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Limits;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.telemetry.AuditTrail;
import io.gpuusher.telemetry.Metrics;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@code /mutate} and {@code /validate}. A fault of our own is a 500 and never a denial, so that failurePolicy decides. */
final class Routes implements Handler<HttpServerRequest> {
    private static final Logger LOG = LoggerFactory.getLogger(Routes.class);
    private static final Map<Integer, String> CAUSES = Map.of(
            400,
            "the request is not valid HTTP",
            404,
            "the routes are POST /mutate and POST /validate",
            405,
            "use POST",
            408,
            "the body took too long to arrive",
            413,
            "the body is larger than " + (Limits.BODY_BYTES >> 20) + " MiB",
            417,
            "only 100-continue can be expected",
            500,
            "internal error; see gpu-usher's log",
            503,
            "too many large requests at once; try again");

    private final Router router;

    private final Metrics metrics;
    private final BodyBudget budget;
    private final Dispatcher dispatcher;
    private volatile boolean leaving;

    Routes(Vertx vertx, Dispatcher dispatcher, AuditTrail trail, Duration bodyDeadline) {
        this.dispatcher = dispatcher;
        metrics = trail.metrics();
        budget = new BodyBudget(vertx, bodyDeadline);

        router = Router.router(vertx);
        route("mutate", MutatingWebhook::review, trail::mutated);
        route("validate", ValidatingWebhook::review, trail::decided);
        CAUSES.keySet().forEach(status -> router.errorHandler(status, context -> failed(context, status)));
        // The BodyHandler reports a dropped connection as a failure with status 200.
        router.errorHandler(200, context -> {});
    }

    private void route(String name, BiFunction<Review, Snapshot, Outcome> webhook, BiConsumer<Review, Outcome> trail) {
        router.post("/" + name)
                .handler(BodyHandler.create(false)
                        .setBodyLimit(Limits.BODY_BYTES)
                        .setMergeFormAttributes(false))
                .handler(context -> answer(context, name, (review, snapshot) -> {
                    Outcome outcome = webhook.apply(review, snapshot);
                    trail.accept(review, outcome);
                    return Buffer.buffer(ResponseWriter.write(review, outcome));
                }));
    }

    @Override
    public void handle(HttpServerRequest request) {
        // The body is JSON whatever its sender calls it. curl calls it a form, which the BodyHandler would take apart.
        request.headers().remove(HttpHeaders.CONTENT_TYPE);
        budget.admit(request, router, status -> refuse(request.response(), status, CAUSES.getOrDefault(status, "")));
    }

    private void answer(RoutingContext context, String name, BiFunction<Review, Snapshot, Buffer> webhook) {
        long start = System.nanoTime();
        Buffer body = Objects.requireNonNullElseGet(context.body().buffer(), Buffer::buffer);
        dispatcher
                .answer(body, context.response()::closed, webhook)
                .onFailure(context::fail)
                .onSuccess(json -> {
                    end(context.response().putHeader(HttpHeaders.CONTENT_TYPE, "application/json"), json);
                    metrics.answered(name, System.nanoTime() - start);
                });
    }

    private void failed(RoutingContext context, int status) {
        if (context.failure() instanceof InputException bad) {
            refuse(context.response(), 400, bad.reason());
            return;
        }
        if (status == 500) {
            LOG.error("a review could not be answered", context.failure());
        }
        refuse(context.response(), status, CAUSES.getOrDefault(status, ""));
    }

    private void refuse(HttpServerResponse response, int status, String cause) {
        if (response.ended() || response.closed()) {
            return;
        }
        metrics.refused(status);
        if (status == 405) {
            response.putHeader(HttpHeaders.ALLOW, "POST");
        } else if (status == 503) {
            response.putHeader(HttpHeaders.RETRY_AFTER, "1");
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

    /** Asks callers to connect anew after each answer, which moves them to the replicas that stay. */
    void leave() {
        leaving = true;
    }

    boolean isLeaving() {
        return leaving;
    }
}
