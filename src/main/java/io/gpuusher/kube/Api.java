package io.gpuusher.kube;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.gpuusher.input.Field;
import io.gpuusher.input.Json;
import io.gpuusher.input.Projection;
import io.gpuusher.input.Text;
import io.gpuusher.input.YamlWriter;
import io.gpuusher.kube.connect.Connection;
import io.gpuusher.kube.connect.Kubeconfig;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** JSON requests to the API server. */
public final class Api implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final int RETRIES = 10;

    private final Vertx vertx;
    private final HttpClient client;
    private final String server;
    private final int retries;
    private final String namespace;
    private final Discovery discovery = new Discovery(this);
    private final List<Thread> watches = new CopyOnWriteArrayList<>();

    private Api(Connection connection, int retries) {
        this.retries = retries;
        server = connection.server();
        namespace = connection.namespace();
        // Its own event loop, so that a long list never delays an admission.
        vertx = Vertx.vertx(new VertxOptions()
                .setEventLoopPoolSize(1)
                .setWorkerPoolSize(1)
                .setInternalBlockingPoolSize(1)
                .setUseDaemonThread(true)
                .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));
        client = connection.open(vertx);
    }

    /** For the webhook, which retries at its own pace. */
    public static Api connect(@Nullable Path kubeconfig, @Nullable String context) {
        return new Api(Kubeconfig.load(kubeconfig, context), 0);
    }

    /** For a command, which has one chance: a request that the server puts off is sent again. */
    public static Api connectWithRetries(@Nullable Path kubeconfig, @Nullable String context) {
        return new Api(Kubeconfig.load(kubeconfig, context), RETRIES);
    }

    /** A server that takes no credentials, and whose certificate these PEM roots have signed. */
    public static Api at(String url, String roots) {
        return new Api(Connection.to(url, roots), 0);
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
        return find(path, parser -> whole(parser, fields));
    }

    Optional<Field> getWhole(String path) {
        return find(path, parser -> Field.root(Json.MAPPER.readTree(parser)));
    }

    private Optional<Field> find(String path, Function<JsonParser, Field> reader) {
        return unlessMissing(() -> stream(path, TIMEOUT, reader));
    }

    private static Optional<Field> unlessMissing(Supplier<Field> get) {
        try {
            return Optional.of(get.get());
        } catch (ApiException e) {
            if (e.status() == 404) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** An object's metadata, and nothing else of it. Empty if there is no such object. */
    public Optional<Field> getMetadata(String path, Projection fields) {
        return unlessMissing(
                () -> streamMetadata(path, "PartialObjectMetadata", TIMEOUT, parser -> whole(parser, fields)));
    }

    Field getAs(String type, String path, Projection fields) {
        return exchange(request(path).setHeader("Accept", type), TIMEOUT, (response, parser) -> whole(parser, fields));
    }

    Discovery discovery() {
        return discovery;
    }

    /** Runs a reflector on a thread of its own, until this is closed. */
    public Reflector follow(Query query, Reflector.Listener listener, Reflector.Pace pace) {
        Reflector reflector = new Reflector(this, query, listener, pace);
        Thread thread = new Thread(reflector, "watch-" + query.plural());
        thread.setDaemon(true);
        watches.add(thread);
        thread.start();
        return reflector;
    }

    /** The types in API groups that the cluster serves now, as {@link Query#resource} spells them. */
    public Set<String> servedResources() {
        return discovery.served(Duration.ZERO);
    }

    public Field post(String path, HasMetadata object) {
        return send("POST", path, "application/json", object);
    }

    /** Creates an object without a call on the collection, which RBAC could not limit by name. A second creator gets a conflict. */
    public Field createNamed(String path, Object object) {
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

    /** What would come of creating the object. Nothing is stored. As YAML, since that keeps the types of a manifest's values. */
    public DryRun dryRun(String path, JsonNode object) {
        return exchange(
                request(path + "?dryRun=All").method("POST", "application/yaml", YamlWriter.write(object)),
                Duration.ofSeconds(35),
                response -> !Set.of(401, 404, 429).contains(response.code()),
                (response, parser) -> DryRun.of(
                        response.code(),
                        response.headers("Warning"),
                        whole(parser, Projection.of("message metadata(annotations)"))));
    }

    <T> T stream(String path, Duration timeout, Function<JsonParser, T> reader) {
        return exchange(request(path), timeout, (response, parser) -> reader.apply(parser));
    }

    /** The same, with nothing of each object but its metadata. */
    <T> T streamMetadata(String path, String kind, Duration timeout, Function<JsonParser, T> reader) {
        return exchange(
                request(path)
                        .setHeader("Accept", "application/json;g=meta.k8s.io;v=v1;as=" + kind + ",application/json"),
                timeout,
                (response, parser) -> reader.apply(parser));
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
        return exchange(request, timeout, HttpResponse::isSuccessful, reader);
    }

    private <T> T exchange(
            HttpRequest.Builder request,
            Duration timeout,
            Predicate<HttpResponse<?>> readable,
            BiFunction<HttpResponse<AsyncBody>, JsonParser, T> reader) {
        for (int retry = 0; ; retry++) {
            try {
                return attempt(request, timeout, readable, reader);
            } catch (ApiException e) {
                if (!e.isThrottled() || retry == retries) {
                    throw e;
                }
                LockSupport.parkNanos(e.retryAfter().plusMillis(200).toNanos());
            }
        }
    }

    private <T> T attempt(
            HttpRequest.Builder request,
            Duration timeout,
            Predicate<HttpResponse<?>> readable,
            BiFunction<HttpResponse<AsyncBody>, JsonParser, T> reader) {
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
            try (JsonParser parser = Json.STREAMS.createParser(ObjectReadContext.empty(), body)) {
                if (!readable.test(response)) {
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
                "HTTP " + response.code()
                        + (words.isEmpty()
                                ? ""
                                : ": "
                                        + Text.line(
                                                ApiException.missingRight(words)
                                                        .map(right -> "missing the right to " + right)
                                                        .orElse(words),
                                                400)),
                Duration.ofSeconds(wait.matches("\\d{1,2}") ? Long.parseLong(wait) : 0));
    }

    @Override
    public void close() {
        watches.forEach(Thread::interrupt);
        client.close();
        // The JVM takes 300 ms longer to exit while an event loop is still there.
        vertx.close()
                .toCompletionStage()
                .toCompletableFuture()
                .completeOnTimeout(null, 1, TimeUnit.SECONDS)
                .join();
    }
}
