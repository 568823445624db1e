package io.gpuusher.server;

import io.fabric8.zjsonpatch.JsonPatch;
import io.gpuusher.admission.json.ReviewReader;
import io.gpuusher.input.Documents;
import io.gpuusher.input.Field;
import io.gpuusher.input.Json;
import io.gpuusher.input.Pem;
import io.gpuusher.input.TextFile;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpResponseExpectation;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.OpenSSLEngineOptions;
import io.vertx.core.net.PemTrustOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The real server on loopback with the example cluster, and a client that calls it as the API server would. */
public final class LoopbackWebhook implements AutoCloseable {
    /** The two answers for one pod. */
    public record Answers(JsonNode patch, JsonNode patched, JsonNode response) {}

    /** Some files in {@code examples}: the objects to send, and the configuration, if there is one. */
    public record Example(String file, Optional<String> config) {
        public static final List<Example> ALL = List.of(
                new Example("pods.yaml", Optional.empty()),
                new Example("teams.yaml", Optional.of("teams-config.yaml")));

        public List<Field> objects() {
            List<Field> objects = new ArrayList<>();
            Documents.objects(TextFile.resource("examples/" + file), objects::add);
            return objects;
        }
    }

    private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    private final WebhookServer service;
    private final HttpClient client;

    /** Takes a way to start the server with the flags of {@code serve}. */
    public LoopbackWebhook(Function<String[], WebhookServer> serve, Example example) throws IOException {
        Path cluster = Files.writeString(
                Files.createTempFile("gpu-usher-cluster", ".yaml"), TextFile.resource("examples/cluster.yaml"));
        Path config = Files.writeString(
                Files.createTempFile("gpu-usher-config", ".yaml"),
                example.config
                        .map(name -> TextFile.resource("examples/" + name))
                        .orElse("{}"));
        try {
            service = serve.apply(new String[] {
                "--cluster=" + cluster, "--config=" + config, "--bind=127.0.0.1", "--port=0", "--health-port=0"
            });
        } finally {
            Files.delete(cluster);
            Files.delete(config);
        }
        client = vertx.createHttpClient(new HttpClientOptions()
                .setSslEngineOptions(OpenSSLEngineOptions.isAvailable() ? new OpenSSLEngineOptions() : null)
                .setTrustOptions(new PemTrustOptions().addCertValue(Buffer.buffer(Pem.write(service.roots())))));
    }

    public WebhookServer service() {
        return service;
    }

    public String url() {
        return "https://127.0.0.1:" + service.port();
    }

    public Answers admit(JsonNode pod) {
        JsonNode encoded = call("/mutate", pod).path("patch");
        JsonNode patch = encoded.isMissingNode()
                ? Json.array()
                : Json.MAPPER.readTree(Base64.getDecoder().decode(encoded.asString()));
        JsonNode patched = JsonPatch.apply(patch, pod);
        return new Answers(patch, patched, call("/validate", patched));
    }

    private JsonNode call(String route, JsonNode pod) {
        ObjectNode review =
                Json.object().put("apiVersion", ReviewReader.API_VERSION).put("kind", "AdmissionReview");
        ObjectNode request = review.putObject("request")
                .put("uid", UUID.randomUUID().toString())
                .put("operation", "CREATE");
        request.putObject("userInfo").put("username", "demo");

        request.set("object", pod);
        return Json.MAPPER
                .readTree(send(
                        new RequestOptions().setMethod(HttpMethod.POST).setAbsoluteURI(url() + route),
                        review.toString()))
                .path("response");
    }

    public String scrape() {
        return send(new RequestOptions().setAbsoluteURI("http://127.0.0.1:" + service.healthPort() + "/metrics"), "");
    }

    private String send(RequestOptions options, String body) {
        return client.request(options)
                .compose(request -> {
                    Future<Buffer> answer = request.response()
                            .expecting(HttpResponseExpectation.SC_OK)
                            .compose(response -> response.body());
                    request.end(body);
                    return answer;
                })
                .await()
                .toString();
    }

    @Override
    public void close() {
        vertx.close().await();
        service.close();
    }
}
