package io.gpuusher.server;

import io.gpuusher.input.InputException;
import io.gpuusher.input.Text;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.OpenSSLEngineOptions;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import javax.net.ssl.X509KeyManager;

/** One listening port. */
public record Port(HttpServer server) {
    /** Longer than the API server keeps an idle connection, so that it never sends on one that we are closing. */
    private static final int IDLE_SECONDS = 120;

    /** HTTP/1.1 only, which is how the API server calls a Service. */
    public static Port https(
            Vertx vertx, String address, int port, X509KeyManager key, Handler<HttpServerRequest> routes) {
        HttpServerOptions options = options(address, port).setSsl(true).setKeyCertOptions(KeyCertOptions.wrap(key));
        return open(
                vertx,
                OpenSSLEngineOptions.isAvailable() ? options.setSslEngineOptions(new OpenSSLEngineOptions()) : options,
                routes);
    }

    /** BoringSSL needs Linux with glibc, and a temporary folder to unpack into. */
    public static String tlsEngine() {
        return OpenSSLEngineOptions.isAvailable() ? "BoringSSL" : "JDK";
    }

    public static Port http(Vertx vertx, String address, int port, Handler<HttpServerRequest> routes) {
        return open(vertx, options(address, port), routes);
    }

    private static HttpServerOptions options(String address, int port) {
        return new HttpServerOptions()
                .setHost(address)
                .setPort(port)
                .setIdleTimeout(IDLE_SECONDS)
                .setHttp2ClearTextEnabled(false)
                .setMaxChunkSize(16 << 10)
                .setPerFrameWebSocketCompressionSupported(false)
                .setPerMessageWebSocketCompressionSupported(false);
    }

    private static Port open(Vertx vertx, HttpServerOptions options, Handler<HttpServerRequest> routes) {
        try {
            // Port scans and dropped connections are not worth a log line each.
            return new Port(vertx.createHttpServer(options)
                    .requestHandler(routes)
                    .exceptionHandler(ignored -> {})
                    .listen()
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join());
        } catch (CompletionException e) {
            throw new InputException("cannot listen on " + Text.name(options.getHost()) + ":" + options.getPort() + ": "
                    + Objects.requireNonNullElse(e.getCause(), e).getMessage());
        }
    }

    public int port() {
        return server.actualPort();
    }

    /** Stops accepting, and waits for the requests in flight. */
    public void drain(Duration timeout) {
        server.shutdown(timeout).await();
    }

    /** One event loop and one worker, which is all that a process of ours uses. */
    static Vertx oneLoop() {
        return Vertx.vertx(new VertxOptions()
                .setEventLoopPoolSize(1)
                .setWorkerPoolSize(1)
                .setInternalBlockingPoolSize(1)
                .setDisableTCCL(true));
    }
}
