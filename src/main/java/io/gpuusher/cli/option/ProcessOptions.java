package io.gpuusher.cli.option;

import io.gpuusher.cluster.memory.PoolMemoryMap;
import io.gpuusher.kube.Api;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code serve} and {@code monitor} can both be told. */
final class ProcessOptions {
    @Mixin
    ClusterOptions cluster = new ClusterOptions();

    @Option(names = "--bind", paramLabel = "ADDRESS", description = "Default: all addresses.")
    String bind = "0.0.0.0";

    @Option(
            names = "--health-port",
            paramLabel = "PORT",
            description = "HTTP, for /healthz, /readyz and /metrics. Default: ${DEFAULT-VALUE}.")
    int healthPort = 8080;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NS",
            description = "Where its ConfigMaps and its Secret are kept. Default: the pod's or the context's.")
    private @Nullable String namespace;

    @Option(
            names = "--pool-memory",
            paramLabel = "NAME",
            description = "The ConfigMap for pool memory. Default: ${DEFAULT-VALUE}.")
    String poolMemory = PoolMemoryMap.DEFAULT_NAME;

    String namespace(Optional<Api> api) {
        return KubeOptions.name(
                namespace != null ? namespace : api.map(Api::namespace).orElse("default"));
    }

    static boolean isPort(int number) {
        return number >= 0 && number <= 65_535;
    }
}
