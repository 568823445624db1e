package io.gpuusher.cli.option;

import io.gpuusher.input.InputException;
import io.gpuusher.input.Text;
import io.gpuusher.kube.Api;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to reach a live cluster. */
public final class KubeOptions {
    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            description = "Default: $KUBECONFIG, ~/.kube/config, or the pod's service account.")
    private @Nullable Path kubeconfig;

    @Option(names = "--context", paramLabel = "NAME", description = "The kubeconfig context to use.")
    private @Nullable String context;

    public Api connect() {
        return Api.connectWithRetries(kubeconfig, context);
    }

    Api connectToServe() {
        return Api.connect(kubeconfig, context);
    }

    /** Names become part of a URL. */
    public static String name(String text) {
        if (!text.matches("[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?")) {
            throw new InputException(Text.quoted(text) + " is not a valid Kubernetes name");
        }
        return text;
    }
}
