package io.gpuusher.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gpuusher.input.Field;
import io.gpuusher.kube.Reflector;
import io.gpuusher.tls.Pem;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** The image's build runs this once, so that the JVM can record which classes the webhook loads. */
@Command(name = "warm-up", hidden = true, description = "Exercise the webhook on loopback.")
final class WarmUpCommand implements Callable<Integer> {

    @Override
    public Integer call() throws IOException {
        try (Rehearsal rehearsal = new Rehearsal()) {
            for (Field pod : Rehearsal.examplePods()) {
                rehearsal.admit(pod.node());
            }
            loadClient(rehearsal);
            return rehearsal.scrape().contains("gpu_usher_decisions_total") ? Main.OK : Main.BAD_INPUT;
        }
    }

    /** A second server takes the first for its API server. Every call is refused, but the client's code has run. */
    private static void loadClient(Rehearsal rehearsal) throws IOException {
        String roots = Base64.getEncoder()
                .encodeToString(Pem.write(rehearsal.service().roots()).getBytes(UTF_8));
        Path kubeconfig = Files.writeString(
                Files.createTempFile("gpu-usher", ".kubeconfig"), """
                current-context: c
                contexts: [{name: c, context: {cluster: c, user: c}}]
                clusters: [{name: c, cluster: {server: "%s", certificate-authority-data: "%s"}}]
                users: [{name: c, user: {token: none}}]""".formatted(rehearsal.url(), roots));
        try (Service second = Service.start(
                OutputStream.nullOutputStream(),
                Reflector.Pace.USUAL,
                "--kubeconfig",
                kubeconfig.toString(),
                "--bind",
                "127.0.0.1",
                "--port",
                "0",
                "--health-port",
                "0",
                "--ca-secret",
                "ca",
                "--webhook-configuration",
                "gpu-usher")) {
            second.leave(Duration.ofSeconds(2));
        } finally {
            Files.delete(kubeconfig);
        }
    }
}
