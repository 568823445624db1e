package io.gpuusher.cli;

import io.gpuusher.admission.json.Review;
import io.gpuusher.cli.option.ClusterOptions;
import io.gpuusher.cli.option.KubeOptions;
import io.gpuusher.cli.option.OutputOption;
import io.gpuusher.input.InputException;
import io.gpuusher.report.ClusterReading;
import io.gpuusher.report.Console;
import io.gpuusher.report.ExplainReport;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        description = "Say why a pod or a workload is Pending: it can never run, or what it is waiting for.")
final class ExplainCommand implements Callable<Integer> {
    @Parameters(paramLabel = "POD|KIND/NAME", description = "A pod's name, or a workload such as job/train.")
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
        try (ClusterReading reading = cluster.read()) {
            String where = KubeOptions.name(namespace == null ? reading.defaultNamespace() : namespace);
            String[] target = (name.contains("/") ? name : "pod/" + name).split("/", 2);
            Review object = reading.find(target[0], where, KubeOptions.name(target[1]))
                    .orElseThrow(() -> new InputException(
                            "there is no " + target[0] + " " + target[1] + " in namespace " + where));
            return output.show(ExplainReport.of(object, reading, console), console);
        }
    }
}
