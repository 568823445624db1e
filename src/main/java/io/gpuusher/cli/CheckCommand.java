package io.gpuusher.cli;

import com.google.common.base.Enums;
import io.gpuusher.cli.option.ClusterOptions;
import io.gpuusher.cli.option.KubeOptions;
import io.gpuusher.decision.message.Code;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Text;
import io.gpuusher.report.ClusterReading;
import io.gpuusher.report.Console;
import io.gpuusher.report.InstalledWebhook;
import io.gpuusher.report.check.Checker;
import io.gpuusher.report.check.Input;
import io.gpuusher.report.check.Output;
import io.gpuusher.report.check.Totals;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Judge manifests as the webhook would, without creating anything.")
final class CheckCommand implements Callable<Integer> {

    @Option(
            names = {"-f", "--filename"},
            arity = "1..*",
            paramLabel = "FILE|DIR|-",
            description = "Manifests: a file, a folder, or standard input. May be repeated.")
    private List<Path> inputs = new ArrayList<>();

    @Parameters(paramLabel = "FILE|DIR", description = "The same, as a pre-commit hook passes them.")
    private List<Path> moreInputs = new ArrayList<>();

    @Option(
            names = "--exclude",
            paramLabel = "GLOB",
            description = "Files and folders to leave out, such as templates or 'test/*.yaml'. May be repeated.")
    private List<String> excluded = new ArrayList<>();

    @Option(
            names = "--fail-on",
            split = ",",
            paramLabel = "deny|warn|CODE",
            description =
                    "What fails beside a denial: warn for any warning or an empty input, or codes such as JOB_TOO_LARGE. May be repeated.")
    private List<String> failOn = new ArrayList<>();

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NS",
            description = "For objects that state none.")
    private @Nullable String namespace;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "text (default), json, sarif, or yaml for the patched manifests.")
    private Output.CheckFormat format = Output.CheckFormat.TEXT;

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    private final Console console;

    CheckCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        List<Path> paths = Stream.concat(inputs.stream(), moreInputs.stream()).toList();
        if (paths.isEmpty()) {
            throw new InputException("name what to check: -f FILE, -f DIR, or -f - for standard input");
        }
        Set<Code> failingCodes = failOn.stream()
                .filter(word -> !word.matches("(?i)deny|warn"))
                .map(CheckCommand::code)
                .collect(Collectors.toSet());
        try (ClusterReading reading = cluster.read(ClusterReading.Scope.INVENTORY)) {
            Optional<InstalledWebhook> webhook = reading.installedWebhook(console);
            if (webhook.isPresent() && format == Output.CheckFormat.YAML) {
                throw new InputException(
                        "-o yaml takes the right to list nodes; use kubectl create --dry-run=server -o yaml");
            }
            Totals totals = new Checker(
                            Input.of(paths, excluded, console),
                            reading,
                            webhook,
                            namespace == null ? reading.defaultNamespace() : KubeOptions.name(namespace),
                            console)
                    .check(Output.of(format, console));
            if (totals.isEmpty()) {
                console.err().println("warning: the input holds no objects");
            }
            totals.errors().forEach(fault -> console.complain(fault.toString()));
            return totals.exitStatus(failOn.stream().anyMatch("warn"::equalsIgnoreCase), failingCodes);
        }
    }

    private static Code code(String word) {
        return Enums.getIfPresent(Code.class, word.toUpperCase(Locale.ROOT))
                .toJavaUtil()
                .orElseThrow(() -> new InputException(
                        "--fail-on takes deny, warn, or a code such as JOB_TOO_LARGE, and not " + Text.quoted(word)));
    }
}
