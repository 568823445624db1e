package io.gpuusher.kube;

import io.fabric8.kubernetes.client.Config;
import io.gpuusher.input.Documents;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Limits;
import io.gpuusher.input.Text;
import io.gpuusher.input.TextFile;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the cluster as kubectl would, but never falls back on a default address. */
final class Kubeconfig {
    private Kubeconfig() {}

    static Config load(@Nullable Path file, @Nullable String context) {
        boolean inPod = System.getenv("KUBERNETES_SERVICE_HOST") != null
                && Files.exists(Path.of(Config.KUBERNETES_SERVICE_ACCOUNT_TOKEN_PATH));
        List<String> files = file != null
                ? List.of(file.toString())
                : Config.getKubeconfigFilenames().stream()
                        .filter(name -> new File(name).isFile())
                        .toList();
        if (files.isEmpty() && !inPod) {
            throw new InputException("no cluster to read: give --cluster FILE or --kubeconfig FILE, or set KUBECONFIG");
        }
        for (String name : files) {
            try {
                // The client's own errors would quote the file, credentials and all.
                Documents.single(TextFile.read(Path.of(name), Limits.FILE_BYTES))
                        .get("contexts")
                        .items();
            } catch (InputException e) {
                throw e.in(name);
            }
        }
        Config config;
        try {
            config = file != null ? Config.fromKubeconfig(context, file.toFile()) : Config.autoConfigure(context);
        } catch (RuntimeException e) {
            throw new InputException("is not a usable kubeconfig").in(String.join(", ", files));
        }
        if (!files.isEmpty()) {
            requireServer(config, context, String.join(", ", files));
        }
        return config;
    }

    private static void requireServer(Config config, @Nullable String context, String source) {
        var current = config.getCurrentContext();
        if (current == null || (context != null && !context.equals(current.getName()))) {
            throw new InputException(
                            context == null ? "has no current context" : "has no context " + Text.quoted(context))
                    .in(source);
        }
        if (config.getMasterUrl().equals(Config.empty().getMasterUrl())) {
            throw new InputException("its context names no server").in(source);
        }
    }
}
