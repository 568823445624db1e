package io.gpuusher.cli;

import io.gpuusher.admission.json.Review;
import io.gpuusher.cli.option.ClusterOptions;
import io.gpuusher.cli.option.KubeOptions;
import io.gpuusher.cli.option.OutputOption;
import io.gpuusher.input.InputException;
import io.gpuusher.report.ClusterReading;
import io.gpuusher.report.Console;
import io.gpuusher.report.ExplainReport;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "explain", description = "Say why a pod is Pending: it can never run, or what it is waiting for.")
final class ExplainCommand implements Callable<Integer> {
    @Parameters(paramLabel = "POD", description = "The pod's name.")
    private String name = "";

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NS",
            description = "Default: the context's.")
    private @Nullable String namespace;

    @Mixin
    private OutputOption output = new OutputOption();

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    private final Console console;

    ExplainCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        try (ClusterReading reading = cluster.read(List.of(ClusterReading.Type.POD))) {
            String where = KubeOptions.name(namespace == null ? reading.defaultNamespace() : namespace);
            Review pod = reading.pod(where, KubeOptions.name(name.replaceFirst("^pods?/", "")))
                    .orElseThrow(() -> new InputException("there is no pod " + name + " in namespace " + where));
            return output.show(ExplainReport.of(pod, reading, console), console);
        }
    }
}
