package io.gpuusher.support;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** Stands between the webhook and the real API server, to cause the faults that a healthy one will not. */
public final class FaultyProxy {
    public enum Fault {
        NONE,
        FROZEN,
        DOWN,
        GONE,
        THROTTLED,
        WRITES_UNANSWERED
    }

    private final RealCluster cluster;
    private final boolean limited;
    private final HttpServer server;
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final Map<String, Integer> throttled = new ConcurrentHashMap<>();
    private volatile Fault fault = Fault.NONE;

    public FaultyProxy(Vertx vertx, RealCluster cluster, boolean limited) {
        this.cluster = cluster;
        this.limited = limited;
        server = vertx.createHttpServer()
                .requestHandler(request -> request.body().onSuccess(body -> handle(request, body)))
                .listen(0, "127.0.0.1")
                .await();
    }

    public String kubeconfig(Path folder) throws IOException {
        return kubeconfig(folder, server.actualPort());
    }

    public static String kubeconfig(Path folder, int port) throws IOException {
        return Files.writeString(folder.resolve("proxied"), """
        current-context: c
        contexts: [{name: c, context: {cluster: c}}]
        clusters: [{name: c, cluster: {server: "http://127.0.0.1:%d"}}]""".formatted(port)).toString();
    }

    public void cause(Fault next) {
        fault = next;
    }

    /** The next so many requests for this path get a 429. */
    public void throttle(String path, int times) {
        throttled.put(path, times);
    }

    /** How many requests so far start so, as in {@code GET /api/v1/nodes?limit}. */
    public long count(String start) {
        return requests.stream().filter(request -> request.startsWith(start)).count();
    }

    private void handle(HttpServerRequest request, Buffer body) {
        requests.add(request.method() + " " + request.uri());
        if (fault == Fault.DOWN) {
            request.connection().close();
        } else if (throttled.merge(request.path(), -1, Integer::sum) >= 0) {
            request.response().setStatusCode(429).end();
        } else if (fault == Fault.THROTTLED) {
            request.response().setStatusCode(429).putHeader("Retry-After", "1").end("Too many requests");
        } else if (fault == Fault.GONE && request.params().contains("watch")) {
            request.response()
                    .end(
                            "{\"type\":\"ERROR\",\"object\":{\"kind\":\"Status\",\"metadata\":{},\"code\":410,\"message\":\"too old resource version\"}}");
        } else if (fault != Fault.FROZEN) {
            forward(request, body);
        }
    }

    /** Once frozen, a response stays open and silent for good, as behind a dead load balancer. */
    private void forward(HttpServerRequest request, Buffer body) {
        AtomicBoolean stuck = new AtomicBoolean();
        BooleanSupplier flows = () -> {
            stuck.compareAndSet(false, fault == Fault.FROZEN);
            return !stuck.get();
        };
        var options = cluster.request(request.method(), request.uri(), limited)
                .putHeader("Content-Type", Objects.toString(request.getHeader("Content-Type"), "application/json"))
                .putHeader("Accept", Objects.toString(request.getHeader("Accept"), "*/*"));
        cluster.client()
                .request(options)
                .onFailure(unused -> request.connection().close())
                .onSuccess(upstream -> {
                    upstream.response()
                            .onFailure(unused -> request.connection().close())
                            .onSuccess(answer -> {
                                if (fault == Fault.WRITES_UNANSWERED
                                        && !request.method().equals(HttpMethod.GET)) {
                                    request.connection().close();
                                    return;
                                }
                                HttpServerResponse response = request.response()
                                        .setStatusCode(answer.statusCode())
                                        .setChunked(true);
                                answer.exceptionHandler(
                                                unused -> request.connection().close())
                                        .handler(chunk -> {
                                            if (flows.getAsBoolean()) {
                                                response.write(chunk);
                                            }
                                        })
                                        .endHandler(unused -> {
                                            if (flows.getAsBoolean()) {
                                                response.end();
                                            }
                                        });
                            });
                    upstream.end(body);
                });
    }
}
