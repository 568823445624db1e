package io.gpuusher.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabric8.zjsonpatch.JsonPatch;
import io.gpuusher.input.Json;
import io.gpuusher.input.Pem;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.OpenSSLEngineOptions;
import io.vertx.core.net.PemTrustOptions;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A running webhook on loopback, called over HTTPS as the API server would. */
public abstract class Webhook implements AutoCloseable {
    static final List<String> LOOPBACK = List.of("--bind", "127.0.0.1", "--port", "0", "--health-port", "0");

    public record Reply(int status, String body) {}

    private HttpClient https;
    private HttpClient http;
    private int port;
    private int healthPort;

    /** Everything that it has logged. */
    protected abstract String log();

    protected final void connect(Vertx vertx, List<X509Certificate> roots) {
        JsonNode listening = await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(60))
                .until(() -> logged("listening"), lines -> !lines.isEmpty())
                .get(0);
        port = listening.path("port").asInt();
        healthPort = listening.path("healthPort").asInt();
        https = vertx.createHttpClient(trusting(Pem.write(roots)), new PoolOptions().setHttp1MaxSize(64));
        http = vertx.createHttpClient();
    }

    public static HttpClientOptions trusting(String roots) {
        return new HttpClientOptions()
                .setSsl(true)
                .setSslEngineOptions(OpenSSLEngineOptions.isAvailable() ? new OpenSSLEngineOptions() : null)
                .setTrustOptions(new PemTrustOptions().addCertValue(Buffer.buffer(roots)));
    }

    public int port() {
        return port;
    }

    public Webhook ready() {
        await().pollDelay(Duration.ZERO)
                .atMost(Duration.ofSeconds(60))
                .until(() -> get("/readyz").status() == 200);
        return this;
    }

    public Reply post(String route, String body) {
        return send(route, Buffer.buffer(body)).await();
    }

    public Future<Reply> send(String route, Buffer body) {
        return call(
                https,
                new RequestOptions().setMethod(HttpMethod.POST).setPort(port).setURI(route),
                body);
    }

    public Reply get(String route) {
        return call(http, new RequestOptions().setPort(healthPort).setURI(route), Buffer.buffer())
                .await();
    }

    public static Future<Reply> call(HttpClient client, RequestOptions options, Buffer body) {
        return client.request(options.setHost("127.0.0.1").setIdleTimeout(60_000))
                .compose(request -> {
                    // Attached before sending, or a quick answer's body could pass unseen.
                    Future<Reply> reply = request.response()
                            .compose(response ->
                                    response.body().map(text -> new Reply(response.statusCode(), text.toString())));
                    request.end(body);
                    return reply;
                });
    }

    /** The sum of the series that start so. */
    public double metric(String start) {
        return get("/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith(start))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    /** The complete log lines whose {@code msg} starts so. */
    public final List<JsonNode> logged(String msg) {
        String text = log();
        return text.substring(0, text.lastIndexOf('\n') + 1)
                .lines()
                .map(Json.MAPPER::readTree)
                .filter(line -> line.path("msg").asString().startsWith(msg))
                .toList();
    }

    public static ObjectNode review(JsonNode object) {
        ObjectNode review =
                Json.object().put("apiVersion", "admission.k8s.io/v1").put("kind", "AdmissionReview");
        ObjectNode request = review.putObject("request")
                .put("uid", "uid-1")
                .put("operation", "CREATE")
                .put("namespace", "default");
        String apiVersion = object.path("apiVersion").asString();
        int slash = apiVersion.indexOf('/');
        request.putObject("kind")
                .put("group", apiVersion.substring(0, Math.max(0, slash)))
                .put("version", apiVersion.substring(slash + 1))
                .put("kind", object.path("kind").asString());
        request.putObject("userInfo").put("username", "tester");
        request.set("object", object);
        return review;
    }

    public Answered admit(JsonNode object) {
        return admit(object, request -> {});
    }

    public Answered admit(JsonNode object, Consumer<ObjectNode> adjustRequest) {
        JsonNode mutated = response("/mutate", object, adjustRequest);
        assertThat(mutated.path("allowed").asBoolean())
                .as("/mutate never denies")
                .isTrue();
        JsonNode patch = mutated.has("patch")
                ? Json.MAPPER.readTree(
                        Base64.getDecoder().decode(mutated.path("patch").asString()))
                : Json.array();
        JsonNode patched = JsonPatch.apply(patch, object);
        JsonNode validated = response("/validate", patched, adjustRequest);
        List<String> warnings = Stream.of(mutated, validated)
                .flatMap(response -> response.path("warnings").valueStream())
                .map(JsonNode::asString)
                .toList();
        return new Answered(
                patch,
                patched,
                validated.path("allowed").asBoolean(),
                validated.path("status").path("message").asString(""),
                warnings);
    }

    public void awaitVerdict(JsonNode object, String verdict) {
        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(admit(object))
                        .matches(answer -> answer.verdict().equals(verdict), verdict));
    }

    public JsonNode response(String route, JsonNode object, Consumer<ObjectNode> adjustRequest) {
        ObjectNode review = review(object);
        adjustRequest.accept(review.withObjectProperty("request"));
        Reply reply = post(route, review.toString());
        assertThat(reply.status()).as(reply.body()).isEqualTo(200);
        JsonNode response = Json.MAPPER.readTree(reply.body()).path("response");
        assertThat(response.path("uid").asString()).isEqualTo("uid-1");
        return response;
    }

    @Override
    public void close() {
        https.close().await();
        http.close().await();
    }
}
