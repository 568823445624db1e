package io.gpuusher.cli.option;

import io.gpuusher.config.CatalogFile;
import io.gpuusher.config.Config;
import io.gpuusher.config.ConfigFile;
import io.gpuusher.config.ConfigReader;
import io.gpuusher.input.InputException;
import io.gpuusher.kube.Api;
import io.gpuusher.report.ClusterReading;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which cluster to judge against, and under which configuration. */
public final class ClusterOptions {
    @Option(
            names = "--cluster",
            paramLabel = "FILE",
            description = "Cluster objects, as from kubectl get -o yaml, in place of a live cluster. May be repeated.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description =
                    "The configuration, or chart values that hold it. The commands take several, and later ones win, as in Helm.")
    private List<Path> configs = new ArrayList<>();

    @Mixin
    private KubeOptions kube = new KubeOptions();

    Optional<ConfigFile> configToFollow() {
        if (configs.size() > 1) {
            throw new InputException("a server follows one --config file");
        }
        return configs.stream().findFirst().map(ConfigFile::new);
    }

    /** Empty if the cluster comes from files. */
    Optional<Api> connectToServe() {
        return files.isEmpty() ? Optional.of(kube.connectToServe()) : Optional.empty();
    }

    List<Path> files() {
        return files;
    }

    public ClusterReading read(ClusterReading.Scope scope) {
        // Reading the built-in data takes about as long as connecting, and needs only another core.
        Thread preload = new Thread(
                () -> {
                    CatalogFile.load();
                    ConfigReader.defaults();
                },
                "preload");
        preload.setDaemon(true);
        preload.start();
        Optional<Config> given =
                Optional.of(configs).filter(some -> !some.isEmpty()).map(ConfigReader::read);
        return new ClusterReading(
                files.isEmpty() ? Optional.of(kube.connect()) : Optional.empty(),
                files,
                given,
                scope,
                Clock.systemUTC());
    }
}
