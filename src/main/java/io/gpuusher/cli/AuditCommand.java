package io.gpuusher.cli;

import io.gpuusher.cli.option.ClusterOptions;
import io.gpuusher.cli.option.KubeOptions;
import io.gpuusher.cli.option.OutputOption;
import io.gpuusher.input.InputException;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.report.ClusterReading;
import io.gpuusher.report.Console;
import io.gpuusher.report.audit.AuditReport;
import io.gpuusher.report.audit.Auditor;
import io.gpuusher.report.audit.Question;
import io.gpuusher.report.audit.UnderEnforcement;
import io.gpuusher.report.audit.WithoutOurPatch;
import io.gpuusher.report.audit.WithoutPools;
import java.util.ArrayList;
import java.util.List;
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

    @Option(
            names = "--without-pool",
            paramLabel = "NAME",
            description = "List instead what would stop working if this pool went. May be repeated.")
    private List<String> withoutPools = new ArrayList<>();

    @Option(
            names = "--unpatched",
            description = "List instead what relies on gpu-usher's patch, as before an uninstall.")
    private boolean unpatched;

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
        if (unpatched && !withoutPools.isEmpty()) {
            throw new InputException("give only one of --without-pool and --unpatched");
        }
        String where = namespace == null || everywhere ? "" : KubeOptions.name(namespace);
        try (ClusterReading reading = cluster.read(ClusterReading.Scope.WORKLOADS)) {
            AuditReport report = new Auditor(reading, question(reading.snapshot(console)), console).audit(where);
            int status = output.show(report, console);
            report.errors().forEach(console::complain);
            return status;
        }
    }

    private Question question(Snapshot snapshot) {
        if (unpatched) {
            return new WithoutOurPatch(snapshot);
        }
        return withoutPools.isEmpty() ? new UnderEnforcement(snapshot) : new WithoutPools(snapshot, withoutPools);
    }
}
