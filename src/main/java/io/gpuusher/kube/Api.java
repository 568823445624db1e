package io.gpuusher.kube;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.vertx5.TlsWarmup;
import io.fabric8.kubernetes.client.vertx5.Vertx5HttpClientFactory;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import io.gpuusher.input.Projection;
import io.gpuusher.input.Text;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.WebSocketClientOptions;
import io.vertx.core.net.OpenSSLEngineOptions;
import io.vertx.ext.web.client.WebClientOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** JSON requests to the API server. fabric8 supplies the connection and the credentials. */
public final class Api implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final Vertx vertx;
    private final HttpClient client;
    private final String server;
    private final String namespace;
    private final Discovery discovery = new Discovery(this);
    private final List<Thread> watches = new CopyOnWriteArrayList<>();

    private Api(Config config) {
        // Callers retry at their own pace, and one frozen HTTP/2 connection would hold every watch.
        config.setRequestRetryBackoffLimit(0);
        config.setHttp2Disable(true);
        config.setUserAgent("gpu-usher");
        server = config.getMasterUrl().replaceFirst("/$", "");
        namespace = Objects.toString(config.getNamespace(), "default");
        // Its own event loop, so that a long list never delays an admission.
        vertx = Vertx.vertx(new VertxOptions()
                .setEventLoopPoolSize(1)
                .setWorkerPoolSize(1)
                .setInternalBlockingPoolSize(1)
                .setUseDaemonThread(true)
                .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));
        Vertx5HttpClientFactory factory = new Vertx5HttpClientFactory(vertx) {
            @Override
            protected void additionalConfig(WebClientOptions options, WebSocketClientOptions unused, PoolOptions pool) {
                // Until it is compiled, the JDK's TLS takes seconds over a large list.
                if (OpenSSLEngineOptions.isAvailable()) {
                    options.setSslEngineOptions(new OpenSSLEngineOptions());
                }
            }
        };
        factory.setTlsWarmup(TlsWarmup.OFF);
        client = factory.newBuilder(config).build();
    }

    public static Api connect(@Nullable Path kubeconfig, @Nullable String context) {
        Config config = Kubeconfig.load(kubeconfig, context);
        try {
            return new Api(config);
        } catch (RuntimeException e) {
            throw new InputException("the kubeconfig's certificates or key cannot be read");
        }
    }

    /** A server that takes no credentials, and whose certificate these PEM roots have signed. */
    public static Api at(String url, String roots) {
        Config config = Config.empty();
        config.setMasterUrl(url);
        config.setCaCertData(roots);
        return new Api(config);
    }

    /** The context's namespace, or our pod's. */
    public String namespace() {
        return namespace;
    }

    public Optional<Field> get(String path) {
        return get(path, Projection.EVERYTHING);
    }

    /** Empty if there is no such object. */
    public Optional<Field> get(String path, Projection fields) {
        try {
            return Optional.of(stream(path, TIMEOUT, parser -> whole(parser, fields)));
        } catch (ApiException e) {
            if (e.status() == 404) {
                return Optional.empty();
            }
            throw e;
        }
    }

    Field getAs(String type, String path, Projection fields) {
        return exchange(request(path).setHeader("Accept", type), TIMEOUT, (response, parser) -> whole(parser, fields));
    }

    Discovery discovery() {
        return discovery;
    }

    /** Runs a reflector on a thread of its own, until this is closed. */
    public void follow(Query query, Reflector.Listener listener, Reflector.Pace pace) {
        Thread thread = new Thread(new Reflector(this, query, listener, pace), "watch-" + query.plural());
        thread.setDaemon(true);
        watches.add(thread);
        thread.start();
    }

    public Field post(String path, HasMetadata object) {
        return send("POST", path, "application/json", object);
    }

    /** Creates an object without a call on the collection, which RBAC could not limit by name. A second creator gets a conflict. */
    public Field createNamed(String path, HasMetadata object) {
        return send(
                "PATCH", path + "?fieldManager=gpu-usher-" + UUID.randomUUID(), "application/apply-patch+yaml", object);
    }

    /** A JSON Patch if given a list, else a merge patch. */
    public Field patch(String path, Object patch) {
        return send(
                "PATCH",
                path,
                patch instanceof ArrayNode ? "application/json-patch+json" : "application/merge-patch+json",
                patch);
    }

    /** The warnings that creating the object would bring. Nothing is stored. */
    public List<String> dryRunWarnings(String path, JsonNode object) {
        return exchange(
                request(path + "?dryRun=All").method("POST", "application/json", object.toString()),
                TIMEOUT,
                (response, parser) -> response.headers("Warning"));
    }

    <T> T stream(String path, Duration timeout, Function<JsonParser, T> reader) {
        return exchange(request(path), timeout, (response, parser) -> reader.apply(parser));
    }

    private Field send(String method, String path, String type, Object body) {
        return exchange(
                request(path).method(method, type, Json.MAPPER.writeValueAsString(body)),
                TIMEOUT,
                (response, parser) -> whole(parser, Projection.EVERYTHING));
    }

    private HttpRequest.Builder request(String path) {
        return client.newHttpRequestBuilder().uri(server + path).header("Accept", "application/json");
    }

    private <T> T exchange(
            HttpRequest.Builder request, Duration timeout, BiFunction<HttpResponse<AsyncBody>, JsonParser, T> reader) {
        try (BodyStream body = new BodyStream(timeout)) {
            HttpResponse<AsyncBody> response = client.consumeBytes(
                            request.timeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
                                    .build(),
                            body)
                    .thenApply(head -> {
                        body.attach(head.body());
                        return head;
                    })
                    .get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            try (JsonParser parser = Json.MAPPER.createParser(body)) {
                if (!response.isSuccessful()) {
                    throw refusal(response, parser);
                }
                T result = reader.apply(response, parser);
                // Only a connection that was read to its end can be used again.
                body.transferTo(OutputStream.nullOutputStream());
                return result;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ApiException.unanswered(e);
        } catch (JacksonException e) {
            throw ApiException.unanswered(Json.explain(e));
        } catch (ExecutionException | TimeoutException | IOException e) {
            throw ApiException.unanswered(e);
        }
    }

    private static Field whole(JsonParser parser, Projection fields) {
        if (parser.nextToken() == null) {
            throw ApiException.unanswered(new IOException("the response is empty"));
        }
        return Field.root(fields.read(parser));
    }

    private static ApiException refusal(HttpResponse<?> response, JsonParser parser) {
        String words;
        try {
            words = parser.nextToken() == JsonToken.START_OBJECT
                    ? Projection.of("message").read(parser).path("message").asString("")
                    : "";
            parser.nextToken();
        } catch (JacksonException notAStatus) {
            words = "";
        }
        String wait = Objects.toString(response.header("Retry-After"), "");
        return new ApiException(
                response.code(),
                "HTTP " + response.code() + (words.isEmpty() ? "" : ": " + Text.line(words, 400)),
                Duration.ofSeconds(wait.matches("\\d{1,2}") ? Long.parseLong(wait) : 0));
    }

    @Override
    public void close() {
        watches.forEach(Thread::interrupt);
        client.close();
        vertx.close();
    }
}
