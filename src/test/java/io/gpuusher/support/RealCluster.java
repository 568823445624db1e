package io.gpuusher.support;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gpuusher.input.Json;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The API server that {@code e2e/run} has started on loopback, as its administrator. */
public final class RealCluster {
    private static final String DEFINITIONS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

    private final Path folder;
    private final int port;
    private final String token;
    private final HttpClient client;

    public RealCluster(Vertx vertx) throws IOException {
        this(
                vertx,
                Path.of(requireNonNull(
                        System.getenv("E2E_CLUSTER"),
                        "this test needs a control plane: run it with e2e/run --only java")));
    }

    public RealCluster(Vertx vertx, Path folder) throws IOException {
        this.folder = folder;
        JsonNode config = Yaml.parse(Files.readString(folder.resolve("kubeconfig")));
        port = URI.create(config.at("/clusters/0/cluster/server").asString()).getPort();
        token = config.at("/users/0/user/token").asString();
        client = vertx.createHttpClient(
                Webhook.trusting(Files.readString(folder.resolve("certs/apiserver.crt"))),
                new PoolOptions().setHttp1MaxSize(200));
    }

    public String kubeconfig() {
        return folder.resolve("kubeconfig").toString();
    }

    HttpClient client() {
        return client;
    }

    /** @param limited whether to act as the user "limited", who has only the rights that a test grants */
    RequestOptions request(HttpMethod method, String uri, boolean limited) {
        return new RequestOptions()
                .setMethod(method)
                .setHost("127.0.0.1")
                .setPort(port)
                .setURI(uri)
                .putHeader("Authorization", "Bearer " + (limited ? "limited-" : "") + token);
    }

    public JsonNode get(String path) {
        return call(HttpMethod.GET, path, "");
    }

    public JsonNode create(String path, JsonNode object) {
        return call(HttpMethod.POST, path, object.toString());
    }

    /** For core objects in the default namespace, or in none. */
    public JsonNode create(JsonNode object) {
        String kind = object.path("kind").asString();
        return create(
                "/api/v1/" + (Set.of("Node", "PersistentVolume").contains(kind) ? "" : "namespaces/default/")
                        + kind.toLowerCase(Locale.ROOT) + "s",
                object);
    }

    public void patch(String path, String changes) {
        call(HttpMethod.PATCH, path, changes);
    }

    /** As its kubelet would. A pod that has gone meanwhile is no fault. */
    public void markReady(JsonNode pod) {
        String path = "/api/v1/namespaces/" + pod.at("/metadata/namespace").asString() + "/pods/"
                + pod.at("/metadata/name").asString() + "/status";
        Buffer ready = Buffer.buffer(
                "{\"status\": {\"phase\": \"Running\", \"conditions\": [{\"type\": \"Ready\", \"status\": \"True\"}]}}");
        assertThat(Webhook.call(
                                client,
                                request(HttpMethod.PATCH, path, false)
                                        .putHeader("Content-Type", "application/merge-patch+json"),
                                ready)
                        .await()
                        .status())
                .isIn(200, 404);
    }

    /**
     * Deallocates a ResourceClaim and then deletes it, as the controller manager would. The scheduler tries a waiting pod again when devices are
     * deallocated, but not when the claim that holds them is deleted.
     */
    public void releaseClaim(String path) {
        patch(path + "/status", "{\"status\": {\"allocation\": null, \"reservedFor\": null}}");
        patch(path, "{\"metadata\": {\"finalizers\": null}}");
        delete(path);
    }

    /** Defines a custom resource that takes any fields, and waits until it is served. */
    public void install(String group, String version, String kind, String scope) {
        String plural = kind.toLowerCase(Locale.ROOT) + "s";
        create(DEFINITIONS, Yaml.parse("""
 {metadata: {name: %s.%s}, spec: {group: %<s, scope: %s, names: {kind: %s, plural: %1$s},
   versions: [{name: %s, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}""".formatted(plural, group, scope, kind, version)));
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .untilAsserted(() -> get("/apis/" + group + "/" + version + "/" + plural));
    }

    public void uninstall(String definition) {
        delete(DEFINITIONS + "/" + definition);
        await().atMost(Duration.ofSeconds(60))
                .until(() -> !get(DEFINITIONS)
                        .path("items")
                        .findValuesAsString("name")
                        .contains(definition));
    }

    public String metrics() {
        return Webhook.call(client, request(HttpMethod.GET, "/metrics", false), Buffer.buffer())
                .await()
                .body();
    }

    public void delete(String path) {
        call(HttpMethod.DELETE, path, "{\"gracePeriodSeconds\":0,\"propagationPolicy\":\"Background\"}");
    }

    public void clear() {
        Stream.of("pods", "persistentvolumeclaims", "configmaps", "events")
                .forEach(plural -> delete("/api/v1/namespaces/default/" + plural));
        Stream.of("nodes", "persistentvolumes").forEach(plural -> delete("/api/v1/" + plural));
    }

    /** It is started again a second later. */
    public void killApiServer() throws IOException {
        ProcessHandle.of(Long.parseLong(
                        Files.readString(folder.resolve("apiserver.pid")).strip()))
                .orElseThrow()
                .destroyForcibly();
    }

    private JsonNode call(HttpMethod method, String path, String body) {
        Webhook.Reply reply = Webhook.call(
                        client,
                        request(method, path, false)
                                .putHeader(
                                        "Content-Type",
                                        method.equals(HttpMethod.PATCH)
                                                ? "application/merge-patch+json"
                                                : "application/json"),
                        Buffer.buffer(body))
                .await();
        assertThat(reply.status()).as("%s %s: %s", method, path, reply.body()).isLessThan(300);
        return Json.MAPPER.readTree(reply.body());
    }
}
