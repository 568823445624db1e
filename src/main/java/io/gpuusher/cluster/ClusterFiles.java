package io.gpuusher.cluster;

import com.google.common.io.CharSource;
import io.gpuusher.input.Documents;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Limits;
import io.gpuusher.input.Manifests;
import io.gpuusher.input.TextFile;
import io.gpuusher.kube.WatchedKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Fills a cluster from files. */
public final class ClusterFiles {

    private ClusterFiles() {}

    /** Fills the cluster from the files, and shows every object to {@code others} as well. */
    public static void read(List<Path> files, Cluster cluster, Consumer<Field> others) {
        List<Field> headers = new ArrayList<>();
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
                    if (SnapshotFile.isHeader(object)) {
                        headers.add(object);
                    }
                    cluster.add(object);
                    others.accept(object);
                });

            } catch (InputException e) {
                throw e.in(file.toString());
            }
        }
        cluster.complete();
        headers.forEach(header -> SnapshotFile.applyTo(cluster, header));
    }

    /** Adds a namespace, claim or pool that is about to be applied along with the pods that need it, unless it exists already. */
    public static void anticipate(Cluster cluster, Field object, String namespace) {
        try {
            String key = WatchedKind.keyOf(object);
            for (Store<?> store : cluster.storesFor(object)) {
                store.putIfNew(
                        store.kind().ofTenants() ? WatchedKind.namespaced(key, namespace) : key,
                        store.kind().projected(object));
            }
        } catch (InputException malformed) {
            // It is not ours to judge, and the API server will refuse it.
        }
    }
}
