package io.gpuusher.cluster;

import io.gpuusher.config.Config;
import io.gpuusher.input.Field;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.ApiException;
import io.gpuusher.kube.Listing;
import io.gpuusher.kube.OurObjects;
import io.gpuusher.kube.Query;
import io.gpuusher.kube.WatchedKind;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Where the webhook is installed. Anyone can label a ConfigMap as ours, so the commands trust only this namespace.
 *
 * @param release the name of its webhook configuration and its ConfigMap, if one was found
 */
public record Installation(String namespace, Optional<String> release) {
    /** For a webhook that is called by its URL, and so has no Service to say where it is. */
    private static final String NAMESPACE = "gpu-usher/namespace";

    private static final String FIELDS =
            "metadata(name annotations(" + NAMESPACE + ")) webhooks(clientConfig(service(namespace)))";

    /** The namespace that the webhook configuration points to; without one, the context's. */
    public static Installation find(Api api) {
        // The chart's readers may list only the first, since the second holds the history's secret path.
        return find(api, "mutatingwebhookconfigurations")
                .or(() -> find(api, "validatingwebhookconfigurations"))
                .orElse(new Installation(api.namespace(), Optional.empty()));
    }

    private static Optional<Installation> find(Api api, String plural) {
        List<Installation> found = new ArrayList<>();
        try {
            Listing.at(
                            api,
                            "v1",
                            Query.all("admissionregistration.k8s.io", plural, FIELDS)
                                    .labelled(OurObjects.LABEL + "=" + OurObjects.NAME))
                    .list(configuration -> found.add(new Installation(
                            configuration.get("webhooks").items().stream()
                                    .map(webhook -> webhook.get("clientConfig", "service", "namespace")
                                            .text())
                                    .filter(name -> !name.isEmpty())
                                    .findFirst()
                                    .orElse(configuration
                                            .get("metadata", "annotations", NAMESPACE)
                                            .text(api.namespace())),
                            Optional.of(WatchedKind.nameOf(configuration)))));
        } catch (ApiException e) {
            if (!e.isForbidden()) {
                throw e;
            }
        }
        return found.stream().findFirst();
    }

    /** The installed configuration, if there is one that we may read. */
    public static Optional<Config> configuration(Api api) {
        Cluster cluster = new Cluster(InstantSource.fixed(Instant.EPOCH));
        find(api).list(cluster.store(InstalledConfig.KIND), "", api);
        return InstalledConfig.in(cluster);
    }

    /** Lists our ConfigMaps of one kind. The chart's readers may do that only by name, which is the release's with a suffix. */
    void list(Store<?> store, String suffix, Api api) {
        Query ours = store.kind().query().in(namespace);
        ClusterWatcher.list(store, ours, api);
        if (store.lastStatus() == 403) {
            ClusterWatcher.list(store, ours.where("metadata.name=" + release.orElse(OurObjects.NAME) + suffix), api);
        }
    }

    /** A value in one of the release's ConfigMaps, if it is there and we may read it. */
    public Optional<String> read(String configMap, String key, Api api) {
        try {
            return api.get("/api/v1/namespaces/" + namespace + "/configmaps/" + configMap)
                    .map(map -> map.get("data", key))
                    .filter(Field::isPresent)
                    .map(Field::text);
        } catch (ApiException e) {
            if (!e.isForbidden()) {
                throw e;
            }
            return Optional.empty();
        }
    }
}
