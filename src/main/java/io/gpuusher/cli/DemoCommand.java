package io.gpuusher.cli;

import io.gpuusher.admission.Verdict;
import io.gpuusher.cli.option.ServeOptions;
import io.gpuusher.history.Ledger;
import io.gpuusher.input.Field;
import io.gpuusher.input.TextFile;
import io.gpuusher.model.Pod;
import io.gpuusher.report.Console;
import io.gpuusher.report.HistoryReport;
import io.gpuusher.server.LoopbackWebhook;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
        name = "demo",
        description =
                "Start the webhook on loopback with an example cluster, and send it example pods. Then show the history, and explain a job that waits.")
final class DemoCommand implements Callable<Integer> {
    private final Console console;

    DemoCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        Ledger history = Ledger.EMPTY;
        for (LoopbackWebhook.Example example : LoopbackWebhook.Example.ALL) {
            try (LoopbackWebhook loopback = new LoopbackWebhook(ServeOptions::startQuietly, example)) {
                console.out()
                        .println("=== Serving " + loopback.url() + " with examples/cluster.yaml"
                                + example.config().map(name -> " and " + name).orElse("") + ", and sending it "
                                + example.file() + ".");
                for (Field object : example.objects()) {
                    show(object, loopback.admit(object.node()));
                }
                console.out().println();
                console.out().flush();
                history = history.plus(loopback.service().takeUnstoredHistory());
            }
        }
        console.out().println("=== gpu-usher history, after all that.\n");
        HistoryReport.of(history, Optional.empty()).print(console);
        console.out().println("\n=== gpu-usher explain job/train, on the cluster in examples/busy.yaml.\n");
        Path busy = Files.writeString(
                Files.createTempFile("gpu-usher-busy", ".yaml"), TextFile.resource("examples/busy.yaml"));
        try {
            return Main.run(console, "explain", "job/train", "-n", "research", "--cluster", busy.toString());
        } finally {
            Files.delete(busy);
        }
    }

    private void show(Field pod, LoopbackWebhook.Answers result) {
        PrintStream out = console.out();
        boolean allowed = result.response().path("allowed").asBoolean();
        String verdict = result.response().has("warnings")
                ? console.paint(Verdict.WARN, "admitted with a warning")
                : allowed
                        ? console.paint(
                                Verdict.ALLOW, result.patch().isEmpty() ? "admitted untouched" : "admitted and patched")
                        : console.paint(Verdict.DENY, "refused");
        out.println();
        out.println(pod.get("metadata", "name").text() + " ("
                + pod.get("metadata", "annotations", "example").text() + "): " + verdict);
        if (allowed && !result.patch().isEmpty()) {
            out.print(result.patched()
                    .path("metadata")
                    .path("annotations")
                    .path(Pod.PLACED)
                    .asString()
                    .replace("; ", "\n")
                    .indent(2));
        }
        result.response().path("warnings").forEach(warning -> out.println("  " + warning.asString()));
        out.print(result.response().path("status").path("message").asString("").indent(2));
    }
}
