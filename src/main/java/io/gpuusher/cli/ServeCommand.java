package io.gpuusher.cli;

import io.gpuusher.cli.option.ServeOptions;
import io.gpuusher.kube.Reflector;
import io.gpuusher.report.Console;
import io.gpuusher.report.Report;
import io.gpuusher.server.WebhookServer;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "serve", description = "Run the webhook. It logs JSON lines to standard output.")
final class ServeCommand implements Callable<Integer> {
    @Mixin
    private ServeOptions options = new ServeOptions();

    private final Console console;

    ServeCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws InterruptedException {
        WebhookServer service = options.start(console.out(), Reflector.Pace.USUAL);
        CountDownLatch stopped = new CountDownLatch(1);
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> {
                            service.leave(options.shutdownDelay());
                            service.close();
                            stopped.countDown();
                            // An orderly stop is a success, whichever signal asked for it.
                            Runtime.getRuntime().halt(Report.OK);
                        },
                        "shutdown"));
        stopped.await();
        return Report.OK;
    }
}
