package io.gpuusher.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import io.gpuusher.input.Pem;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.ApiException;
import io.gpuusher.kube.Query;
import io.gpuusher.kube.WatchedObject;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;

/** The {@code caBundle} of every entry in our two webhook configurations. No other field is ever written. */
public final class WebhookBundles implements Bundles {
    private static final String FIELDS = "metadata(resourceVersion) webhooks(clientConfig(caBundle))";
    private static final int ATTEMPTS = 4;

    private final Api api;
    private final String name;
    private final Set<WatchedObject> missing = ConcurrentHashMap.newKeySet();
    private final List<WatchedObject> configurations;

    public WebhookBundles(Api api, String name) {
        this.api = api;
        this.name = name;
        configurations = Stream.of("mutating", "validating")
                .map(type -> new WatchedObject(
                        api, Query.all("admissionregistration.k8s.io", type + "webhookconfigurations", FIELDS), name))
                .toList();
    }

    @Override
    public List<List<X509Certificate>> update(UnaryOperator<List<X509Certificate>> change) {
        List<List<X509Certificate>> bundles = configurations.stream()
                .flatMap(watched -> update(watched, change, 1).stream())
                .distinct()
                .toList();
        if (bundles.isEmpty()) {
            throw new InputException("there is no webhook configuration named " + name);
        }
        return bundles;
    }

    private List<List<X509Certificate>> update(
            WatchedObject watched, UnaryOperator<List<X509Certificate>> change, int attempt) {
        Field configuration = watched.get().orElse(Field.root(Json.object()));
        if (configuration.get("webhooks").isPresent()) {
            missing.remove(watched);
        } else {
            missing.add(watched);
        }
        List<List<X509Certificate>> bundles = new ArrayList<>();
        ArrayNode patch = Json.array();
        for (Field webhook : configuration.get("webhooks").items()) {
            List<X509Certificate> before =
                    roots(webhook.get("clientConfig", "caBundle").text());
            List<X509Certificate> after = change.apply(before);
            bundles.add(after);
            if (!after.equals(before)) {
                patch.addObject()
                        .put("op", "add")
                        .put("path", "/webhooks/" + webhook.key() + "/clientConfig/caBundle")
                        .put("value", Pem.write(after).getBytes(UTF_8));
            }
        }
        if (patch.isEmpty()) {
            return bundles;
        }
        // With the version that we read, the write fails if anyone has written since.
        patch.addObject()
                .put("op", "replace")
                .put("path", "/metadata/resourceVersion")
                .put("value", configuration.get("metadata", "resourceVersion").text());
        watched.expire();
        try {
            api.patch(watched.path(), patch);
            return bundles;
        } catch (ApiException e) {
            if (!e.isConflict() || attempt == ATTEMPTS) {
                throw e;
            }
            return update(watched, change, attempt + 1);
        }
    }

    private static List<X509Certificate> roots(String base64) {
        try {
            return Pem.certificates(new String(Base64.getDecoder().decode(base64), UTF_8));
        } catch (InputException emptyOrDamaged) {
            return List.of();
        }
    }

    @Override
    public int missing() {
        return missing.size();
    }
}
