package io.gpuusher.server;

import static java.util.Objects.requireNonNullElse;

import io.gpuusher.admission.Caller;
import io.gpuusher.admission.Judgement;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.ResponseWriter;
import io.gpuusher.admission.json.Review;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Limits;
import io.gpuusher.input.Text;
import io.gpuusher.telemetry.AuditTrail;
import io.gpuusher.telemetry.Metrics;
import io.gpuusher.telemetry.RecordPath;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.HttpVersion;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@code /mutate}, {@code /validate}, and the path that feeds the history. A fault of our own is a 500 and never a denial, so that failurePolicy decides. */
final class Routes implements Handler<HttpServerRequest> {
    private static final Logger LOG = LoggerFactory.getLogger(Routes.class);
    private static final CharSequence JSON = HttpHeaders.createOptimized("application/json");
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

    private static final Pattern TIMEOUT = Pattern.compile("timeout=([1-9]\\d?)s");
    private static final int USUAL_TIMEOUT_SECONDS = 5;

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
        router.post("/mutate").handler(answering("mutate", Caller.MUTATE, trail::mutated, ResponseWriter::write));
        router.post("/validate").handler(answering("validate", Caller.VALIDATE, trail::decided, ResponseWriter::write));
        Handler<RoutingContext> record =
                answering("record", Caller.VALIDATE, trail::keep, (review, outcome) -> ResponseWriter.allow(review));
        router.post(RecordPath.ROUTE + ":secret").handler(context -> {
            if (trail.path().isSecret(requireNonNullElse(context.pathParam("secret"), ""))) {
                record.handle(context);
            } else {
                context.fail(404);
            }
        });
        CAUSES.keySet().forEach(status -> router.errorHandler(status, context -> failed(context, status)));
    }

    /** The answer is made from the outcome, which is recorded first. */
    private Handler<RoutingContext> answering(
            String name, Caller caller, BiConsumer<Review, Outcome> trail, BiFunction<Review, Outcome, byte[]> answer) {
        Function<Judgement, Buffer> respond = judgement -> {
            Outcome outcome = judgement.outcome();
            trail.accept(judgement.review(), outcome);
            return Buffer.buffer(answer.apply(judgement.review(), outcome));
        };
        return context -> {
            long start = System.nanoTime();
            read(
                    context,
                    body -> dispatcher
                            .answer(new Dispatcher.Call(
                                    body,
                                    caller,
                                    timeToCatchUp(context.request()),
                                    context.response()::closed,
                                    respond))
                            .onComplete(
                                    json -> {
                                        end(context.response().putHeader(HttpHeaders.CONTENT_TYPE, JSON), json);
                                        metrics.answered(name, System.nanoTime() - start);
                                    },
                                    context::fail));
        };
    }

    /** Half of what the API server says that it will wait, as in {@code ?timeout=5s}. */
    private static Duration timeToCatchUp(HttpServerRequest request) {
        Matcher timeout = TIMEOUT.matcher(requireNonNullElse(request.query(), ""));
        return Duration.ofSeconds(timeout.find() ? Integer.parseInt(timeout.group(1)) : USUAL_TIMEOUT_SECONDS)
                .dividedBy(2);
    }

    @Override
    public void handle(HttpServerRequest request) {
        router.handle(request);
    }

    /** The body is JSON whatever its sender calls it. curl calls it a form. */
    private void read(RoutingContext context, Handler<Buffer> reader) {
        HttpServerResponse response = context.response();
        String expected = context.request().getHeader(HttpHeaders.EXPECT);
        if (expected != null && !expected.equalsIgnoreCase("100-continue")) {
            context.fail(417);
            return;
        }
        budget.read(context.request(), reader, status -> refuse(response, status, CAUSES.getOrDefault(status, "")));
        if (expected != null && !response.ended() && context.request().version() != HttpVersion.HTTP_1_0) {
            response.writeContinue();
        }
    }

    private void failed(RoutingContext context, int status) {
        budget.drop(context.request());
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
