package io.gpuusher.server;

import io.gpuusher.telemetry.Metrics;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;
import java.util.function.Supplier;

/** {@code /healthz}, {@code /readyz} and {@code /metrics}. Liveness depends on nothing, since a restart cures no outside fault. */
final class Health {
    private Health() {}

    static Router routes(Vertx vertx, Supplier<Optional<String>> notReadyReason, Metrics metrics) {
        Router router = Router.router(vertx);
        router.route("/healthz").handler(context -> send(context, 200, "ok\n"));
        router.route("/readyz")
                .handler(context -> notReadyReason
                        .get()
                        .ifPresentOrElse(
                                reason -> send(context, 503, "not ready: " + reason + "\n"),
                                () -> send(context, 200, "ok\n")));
        router.route("/metrics").handler(context -> send(context, 200, metrics.scrape()));
        return router.errorHandler(
                404, context -> send(context, 404, "the routes are /healthz, /readyz and /metrics\n"));
    }

    private static void send(RoutingContext context, int status, String text) {
        context.response()
                .setStatusCode(status)
                .putHeader(HttpHeaders.CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")
                .end(text);
    }
}
