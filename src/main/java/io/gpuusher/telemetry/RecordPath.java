package io.gpuusher.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gpuusher.input.Field;
import io.gpuusher.input.Json;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.ApiException;
import io.gpuusher.kube.Query;
import io.gpuusher.kube.WatchedObject;
import java.security.MessageDigest;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.node.ArrayNode;

/**
 * Tells the API server's calls from anyone else's, where it sends no client certificate. Each validating entry has a twin named {@code record-...},
 * for which the chart renders no path. The replicas give the twins a secret one, as they give every entry its {@code caBundle}.
 *
 * <p>The deciding entries cannot carry the secret: the API server quotes their URL to the user when a call fails, and Helm and Argo CD own their paths.
 */
public final class RecordPath {
    public static final String ROUTE = "/record/";
    private static final Logger LOG = LoggerFactory.getLogger(RecordPath.class);
    private static final Query CONFIGURATIONS = Query.all(
            "admissionregistration.k8s.io",
            "validatingwebhookconfigurations",
            "metadata(resourceVersion) webhooks(name clientConfig(url service(path)))");

    private final Optional<Api> api;
    private final Optional<WatchedObject> configuration;
    private volatile List<String> secrets = List.of();
    private volatile boolean trustsEveryCall;
    private volatile boolean polled;
    private String lastFault = "";

    private RecordPath(Optional<Api> api, Optional<WatchedObject> configuration) {
        this.api = api;
        this.configuration = configuration;
        trustsEveryCall = configuration.isEmpty();
        polled = configuration.isEmpty();
    }

    /** For a server that manages no webhook configuration. */
    public static RecordPath none() {
        return new RecordPath(Optional.empty(), Optional.empty());
    }

    public static RecordPath in(Api api, String configuration) {
        return new RecordPath(Optional.of(api), Optional.of(new WatchedObject(api, CONFIGURATIONS, configuration)));
    }

    /** Whether there are no twins, so that the deciding calls are all that there is to record. */
    boolean trustsEveryCall() {
        return trustsEveryCall;
    }

    public boolean isSecret(String given) {
        return secrets.stream()
                .anyMatch(secret -> MessageDigest.isEqual(secret.getBytes(UTF_8), given.getBytes(UTF_8)));
    }

    /** Until then a twin's call would not be recognised. */
    public boolean wasPolled() {
        return polled;
    }

    public synchronized void poll() {
        try {
            configuration.ifPresent(watched -> watched.get().ifPresent(found -> keep(watched, found)));
            lastFault = "";
        } catch (ApiException e) {
            if (e.isConflict()) {
                return;
            }
            if (!e.reason().equals(lastFault)) {
                LOG.atError().addKeyValue("cause", e.reason()).log("the path for the history could not be kept");
            }
            lastFault = e.reason();
        }
        polled = true;
    }

    private void keep(WatchedObject watched, Field found) {
        List<Field> twins = found.get("webhooks").items().stream()
                .filter(entry -> entry.get("name").text().startsWith("record-"))
                .map(entry -> entry.get("clientConfig"))
                .toList();
        List<String> stored = twins.stream()
                .map(RecordPath::secretIn)
                .filter(secret -> !secret.isEmpty())
                .distinct()
                .toList();
        // One that has been wiped is put back, since the other replicas know it.
        secrets = !stored.isEmpty()
                ? stored
                : !secrets.isEmpty() ? secrets : List.of(UUID.randomUUID().toString());
        trustsEveryCall = twins.isEmpty();
        ArrayNode patch = Json.array();
        for (Field twin :
                twins.stream().filter(each -> secretIn(each).isEmpty()).toList()) {
            String url = twin.get("url").text();
            patch.addObject()
                    .put("op", "add")
                    .put("path", "/" + String.join("/", twin.steps()) + (url.isEmpty() ? "/service/path" : "/url"))
                    .put("value", url + ROUTE + secrets.get(0));
        }
        if (!patch.isEmpty()) {
            patch.addObject()
                    .put("op", "replace")
                    .put("path", "/metadata/resourceVersion")
                    .put("value", found.get("metadata", "resourceVersion").text());
            watched.expire();
            api.orElseThrow().patch(watched.path(), patch);
        }
    }

    private static String secretIn(Field clientConfig) {
        return StringUtils.substringAfter(
                clientConfig.get("url").or(clientConfig.get("service", "path")).text(), ROUTE);
    }
}
