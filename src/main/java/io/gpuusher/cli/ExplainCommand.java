package io.gpuusher.cli;

import com.google.common.primitives.Booleans;
import io.gpuusher.admission.json.Review;
import io.gpuusher.cli.option.ClusterOptions;
import io.gpuusher.cli.option.KubeOptions;
import io.gpuusher.input.InputException;
import io.gpuusher.report.ClusterReading;
import io.gpuusher.report.Console;
import io.gpuusher.report.Report;
import io.gpuusher.report.check.Input;
import io.gpuusher.report.explain.ExplainList;
import io.gpuusher.report.explain.ExplainReport;
import io.gpuusher.report.explain.Inquiry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "explain", description = "Say why a pod or a workload is not running, and what would start now.")
final class ExplainCommand implements Callable<Integer> {
    @Parameters(
            arity = "0..1",
            paramLabel = "POD|KIND/NAME",
            description = "A pod's name, or a workload such as job/train. Without one: all that waits.")
    private @Nullable String name;

    @Option(
            names = {"-f", "--filename"},
            paramLabel = "FILE|DIR|-",
            description = "Manifests that are not applied yet. May be repeated.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NS",
            description = "Default: the context's.")
    private @Nullable String namespace;

    @Option(
            names = {"-A", "--all-namespaces"},
            description = "All that waits, in every namespace.")
    private boolean everywhere;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "text (default), wide for the funnel too, or json.")
    private TableFormat format = TableFormat.TEXT;

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    private final Console console;

    ExplainCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        if (Booleans.countTrue(name != null, !files.isEmpty(), everywhere) > 1) {
            throw new InputException("give only one of a name, -f and -A");
        }
        Optional<String[]> target =
                Optional.ofNullable(name).map(given -> (given.contains("/") ? given : "pod/" + given).split("/", 2));
        ClusterReading.Scope scope = new ClusterReading.Scope(
                true,
                object -> files.isEmpty()
                        && target.map(parts -> object.name().equals(parts[1])).orElse(!object.isPod()));
        try (ClusterReading reading = cluster.read(scope)) {
            String where = KubeOptions.name(namespace == null ? reading.defaultNamespace() : namespace);
            if (target.isPresent()) {
                String[] parts = target.get();
                Review object = reading.objects()
                        .find(parts[0], where, KubeOptions.name(parts[1]))
                        .orElseThrow(() -> new InputException(
                                "there is no " + parts[0] + " " + parts[1] + " in namespace " + where));
                return show(new Inquiry(reading, console).stored(object));
            }
            if (files.isEmpty()) {
                return show(new Inquiry(reading, console).everything(everywhere ? "" : where));
            }
            List<ExplainReport> reports =
                    new Inquiry(reading, console).manifests(Input.of(files, List.of(), console), where);
            return show(reports.size() == 1 ? reports.get(0) : new ExplainList(reports));
        }
    }

    private int show(Report report) {
        if (format == TableFormat.JSON) {
            console.printJson(report);
        } else {
            report.print(console);
        }
        if (format == TableFormat.WIDE && report instanceof ExplainReport one) {
            one.printFunnel(console.out());
        }
        return report.exitStatus();
    }
}
