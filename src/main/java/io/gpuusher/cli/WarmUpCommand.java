package io.gpuusher.cli;

import io.gpuusher.cli.option.ServeOptions;
import io.gpuusher.input.Pem;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.Reflector;
import io.gpuusher.report.Report;
import io.gpuusher.server.LoopbackWebhook;
import io.gpuusher.server.WebhookServer;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** The image's build runs this once, so that the JVM can record which classes the webhook loads. */
@Command(name = "warm-up", hidden = true, description = "Exercise the webhook on loopback.")
final class WarmUpCommand implements Callable<Integer> {

    @Override
    public Integer call() throws IOException {
        for (LoopbackWebhook.Example example : LoopbackWebhook.Example.ALL) {
            try (LoopbackWebhook loopback = new LoopbackWebhook(ServeOptions::startQuietly, example)) {
                example.objects().forEach(object -> loopback.admit(object.node()));
                loadClient(loopback);
                if (!loopback.scrape().contains("gpu_usher_decisions_total")) {
                    return Report.BAD_INPUT;
                }
            }
        }
        return Report.OK;
    }

    /** A second server takes the first for its API server. Every call is refused, but the client's code has run. */
    private static void loadClient(LoopbackWebhook loopback) {
        ServeOptions options = ServeOptions.of(
                "--bind=127.0.0.1",
                "--port=0",
                "--health-port=0",
                "--ca-secret=ca",
                "--webhook-configuration=gpu-usher");
        // Not by a kubeconfig: a pod has none, and the classes that read one would take megabytes in every replica.
        Api api = Api.at(loopback.url(), Pem.write(loopback.service().roots()));
        try (WebhookServer second =
                options.start(() -> Optional.of(api), OutputStream.nullOutputStream(), Reflector.Pace.USUAL)) {
            second.leave(Duration.ofSeconds(2));
        }
    }
}
