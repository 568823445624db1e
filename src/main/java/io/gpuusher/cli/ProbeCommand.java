package io.gpuusher.cli;

import io.gpuusher.cli.option.KubeOptions;
import io.gpuusher.config.ConfigReader;
import io.gpuusher.kube.Api;
import io.gpuusher.report.Console;
import io.gpuusher.report.InstalledWebhook;
import io.gpuusher.report.Report;
import java.util.List;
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
                List<String> silent = new InstalledWebhook(api, ConfigReader.defaults()).silentRoutes(where);
                if (silent.isEmpty()) {
                    console.out().println("The API server calls /mutate and /validate.");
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
}
