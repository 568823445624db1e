package io.gpuusher.cli;

import io.gpuusher.cli.option.KubeOptions;
import io.gpuusher.cluster.Installation;
import io.gpuusher.config.Config;
import io.gpuusher.config.ConfigReader;
import io.gpuusher.kube.Api;
import io.gpuusher.report.Console;
import io.gpuusher.report.InstalledWebhook;
import io.gpuusher.report.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "probe", description = "Prove, by a dry run, that the API server calls both webhooks.")
final class ProbeCommand implements Callable<Integer> {
    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NS",
            description = "One that the webhooks cover. Default: the context's.")
    private @Nullable String namespace;

    @Option(names = "--attempts", paramLabel = "N", description = "One a second. Default: ${DEFAULT-VALUE}.")
    private int attempts = 15;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "The configuration that it should have. Default: the installed one.")
    private @Nullable Path config;

    @Mixin
    private KubeOptions kube = new KubeOptions();

    private final Console console;

    ProbeCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws InterruptedException {

        try (Api api = kube.connect()) {
            String where = KubeOptions.name(namespace == null ? api.namespace() : namespace);
            for (int attempt = 1; ; attempt++) {
                InstalledWebhook.Probe probe = new InstalledWebhook(api, ConfigReader.defaults()).probe(where);
                List<String> silent = probe.silentRoutes();
                if (silent.isEmpty()) {
                    console.out().println("The API server calls /mutate and /validate.");
                    console.out()
                            .println(compared(
                                    probe.configurations(),
                                    config == null
                                            ? Installation.configuration(api)
                                            : Optional.of(ConfigReader.read(List.of(config)))));
                    return Report.OK;
                }
                if (attempt >= attempts) {
                    console.complain("the API server did not reach " + String.join(" or ", silent)
                            + "; see docs/troubleshooting.md");
                    return Report.DENIED;
                }
                Thread.sleep(1000);
            }
        }
    }

    private static String compared(Set<String> live, Optional<Config> installed) {
        String has = live.isEmpty()
                ? "The replica does not say which configuration it has"
                : "It answers with configuration " + String.join(" and ", live);
        if (installed.isEmpty()) {
            return has + ". The installed one could not be read.";
        }
        String hash = installed.get().hash();
        return live.equals(Set.of(hash))
                ? has + ", which is the installed one."
                : has + ", but the installed one is " + hash
                        + ". A change takes about a minute to arrive; if it stays so, see the log.";
    }
}
