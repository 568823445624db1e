package io.gpuusher.cluster;

import com.google.common.io.CharSource;
import io.gpuusher.input.Documents;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Limits;
import io.gpuusher.input.Manifests;
import io.gpuusher.input.TextFile;
import io.gpuusher.inventory.NamespaceSettings;
import io.gpuusher.kube.WatchedKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Fills a cluster from files. */
public final class ClusterFiles {

    /** What matters of these is where they have been bound, which no manifest says or changes. */
    private static final Set<String> STATEFUL =
            Set.of("PersistentVolumeClaim", "PersistentVolume", "ResourceClaim", "Node");

    private ClusterFiles() {}

    /** Fills the cluster from the files, and shows every object to {@code others} as well. */
    public static void read(List<Path> files, Cluster cluster, Consumer<Field> others) {
        List<Field> summaries = new ArrayList<>();
        for (Path file :
                files.stream().flatMap(path -> Manifests.filesIn(path).stream()).toList()) {
            try {
                CharSource text = TextFile.source(file, Limits.CLUSTER_FILE_BYTES);
                // A failed kubectl leaves an empty file, which must not pass for a cluster without GPUs.
                if (TextFile.firstMark(text) < 0) {
                    throw new InputException("is empty");
                }
                Documents.objects(text, 0, object -> {
                    if (object.get("kind").text().isEmpty()
                            || object.get("apiVersion").text().isEmpty()) {
                        throw object.fault("is not a Kubernetes object: it has no kind or no apiVersion");
                    }
                    if (SnapshotFile.isSummary(object)) {
                        summaries.add(object);
                    }
                    cluster.add(object);
                    others.accept(object);
                });

            } catch (InputException e) {
                throw e.in(file.toString());
            }
        }
        cluster.complete();
        summaries.forEach(summary -> SnapshotFile.applyTo(cluster, summary));
    }

    /** Adds a namespace, claim or pool that is about to be applied along with the pods that need it. It outranks the cluster's own, as far as applying it would. */
    public static void anticipate(Cluster cluster, Field object, String namespace) {
        try {
            for (Store<?> store : cluster.storesFor(object)) {
                String key = store.kind().ofTenants()
                        ? WatchedKind.namespaced(WatchedKind.keyOf(object), namespace)
                        : WatchedKind.keyOf(object);
                Field projected = store.kind().projected(object);
                if (store.kind().equals(Namespaces.KIND)) {
                    cluster.store(Namespaces.KIND).apply(key, projected, NamespaceSettings::with);
                } else {
                    store.apply(
                            key,
                            projected,
                            (existing, applied) ->
                                    STATEFUL.contains(store.kind().name()) ? existing : applied);
                }
            }
        } catch (InputException malformed) {
            // It is not ours to judge, and the API server will refuse it.
        }
    }
}
