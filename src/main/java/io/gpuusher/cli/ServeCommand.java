package io.gpuusher.cli;

import io.gpuusher.cli.option.ServeOptions;
import io.gpuusher.kube.Reflector;
import io.gpuusher.report.Console;
import io.gpuusher.report.Report;
import io.gpuusher.server.WebhookServer;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "serve", description = "Run the webhook. It logs JSON lines to standard output.")
final class ServeCommand implements Callable<Integer> {
    /** With the default delay, well within a pod's grace period of 30 s. */
    private static final Duration CLOSING = Duration.ofSeconds(15);

    @Mixin
    private ServeOptions options = new ServeOptions();

    private final Console console;

    ServeCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws InterruptedException {
        WebhookServer service = options.start(console.out(), Reflector.Pace.USUAL);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(service), "shutdown"));
        new CountDownLatch(1).await();
        return Report.OK;
    }

    private void stop(WebhookServer service) {
        try {
            service.leave(options.shutdownDelay());
            service.closeWithin(CLOSING);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        // A stop that was asked for is a success, whichever signal asked.
        Runtime.getRuntime().halt(Report.OK);
    }
}
