package io.gpuusher.cli;

import io.gpuusher.cli.option.ClusterOptions;
import io.gpuusher.cli.option.KubeOptions;
import io.gpuusher.cli.option.OutputOption;
import io.gpuusher.report.AuditReport;
import io.gpuusher.report.Auditor;
import io.gpuusher.report.ClusterReading;
import io.gpuusher.report.Console;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "audit",
        description =
                "Find what enforcement would refuse, GPU pods that were not patched, and pods that take up GPU nodes without using a GPU.")
final class AuditCommand implements Callable<Integer> {

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NS",
            description = "Only this namespace.")
    private @Nullable String namespace;

    @Option(
            names = {"-A", "--all-namespaces"},
            description = "Every namespace, which is the default.")
    private boolean everywhere;

    @Mixin
    private OutputOption output = new OutputOption();

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    private final Console console;

    AuditCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        String where = namespace == null || everywhere ? "" : KubeOptions.name(namespace);
        try (ClusterReading reading = cluster.read(ClusterReading.Scope.WORKLOADS)) {
            AuditReport report = new Auditor(reading.snapshot(console)).audit(reading, where, console);
            int status = output.show(report, console);
            report.errors().forEach(console::complain);
            return status;
        }
    }
}
