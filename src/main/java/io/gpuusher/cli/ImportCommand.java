package io.gpuusher.cli;

import io.gpuusher.config.CatalogFile;
import io.gpuusher.importer.Findings;
import io.gpuusher.importer.Importer;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import io.gpuusher.input.YamlWriter;
import io.gpuusher.report.Console;
import io.gpuusher.report.Report;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description =
                "Print a configuration from Terraform plans or states, eksctl files, and the clouds' JSON. It needs no cluster and no cloud.")
final class ImportCommand implements Callable<Integer> {
    private enum ConfigSyntax {
        YAML,
        JSON
    }

    @Parameters(arity = "1..*", paramLabel = "FILE|-", description = "Inputs, told apart by their content, and merged.")
    private List<Path> inputs = new ArrayList<>();

    @Option(names = "--values", description = "Put it under the chart's config key, for helm -f.")
    private boolean values;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "yaml (default) or json.")
    private ConfigSyntax format = ConfigSyntax.YAML;

    private final Console console;

    ImportCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Importer importer = new Importer(CatalogFile.load());
        for (Path input : inputs) {
            try {
                importer.read(console.read(input));
            } catch (InputException e) {
                throw e.in(Console.nameOf(input));
            }
        }
        Findings findings = importer.findings();
        Object printed = values ? Map.of("config", findings.configuration()) : findings.configuration();
        if (format == ConfigSyntax.JSON) {
            console.printJson(printed);
        } else {
            console.out().print(YamlWriter.write(Json.MAPPER.valueToTree(printed)));
        }
        console.out().flush();
        findings.notes().forEach(note -> console.err().println("warning: " + note));
        findings.faults().forEach(console::complain);
        return findings.faults().isEmpty() ? Report.OK : Report.DENIED;
    }
}
