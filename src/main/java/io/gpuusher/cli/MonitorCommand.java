package io.gpuusher.cli;

import io.gpuusher.cli.option.MonitorOptions;
import io.gpuusher.report.Console;
import io.gpuusher.report.Report;
import io.gpuusher.server.MonitorServer;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "monitor",
        description =
                "Tell people why their accelerator pods wait, by Events and metrics. It logs JSON lines to standard output.")
final class MonitorCommand implements Callable<Integer> {
    @Mixin
    private MonitorOptions options = new MonitorOptions();

    private final Console console;

    MonitorCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws InterruptedException {
        try (MonitorServer monitor = options.start(console.out())) {
            // It has nothing to save, and a stop that was asked for is a success.
            Runtime.getRuntime()
                    .addShutdownHook(new Thread(() -> Runtime.getRuntime().halt(Report.OK), "shutdown"));
            new CountDownLatch(1).await();
        }
        return Report.OK;
    }
}
