package io.gpuusher.server;

import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;
import java.util.function.Supplier;

/** {@code /healthz}, {@code /readyz} and {@code /metrics}. Liveness depends on nothing outside the process, since a restart cures no such fault. */
final class Health {
    private Health() {}

    static Router routes(
            Vertx vertx,
            Supplier<Optional<String>> fault,
            Supplier<Optional<String>> notReadyReason,
            Supplier<String> metrics) {
        Router router = Router.router(vertx);
        router.route("/healthz")
                .handler(context -> fault.get()
                        .ifPresentOrElse(
                                reason -> send(context, 503, "stuck: " + reason + "\n"),
                                () -> send(context, 200, "ok\n")));
        router.route("/readyz")
                .handler(context -> fault.get()
                        .or(notReadyReason)
                        .ifPresentOrElse(
                                reason -> send(context, 503, "not ready: " + reason + "\n"),
                                () -> send(context, 200, "ok\n")));
        router.route("/metrics").handler(context -> send(context, 200, metrics.get()));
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
