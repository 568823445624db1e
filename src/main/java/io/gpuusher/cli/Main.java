package io.gpuusher.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gpuusher.input.InputException;
import io.gpuusher.kube.ApiException;
import io.gpuusher.report.Console;
import io.gpuusher.report.Report;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point. */
@Command(
        name = "gpu-usher",
        scope = CommandLine.ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        sortOptions = false,
        description = "Makes GPU pods either run or fail at once with a fix.",
        footer = "%nExit status: 0 all admitted, 1 something denied, 2 bad usage or input.")
public final class Main {

    private Main() {}

    public static void main(String[] args) {
        // The system's resolver honours the pod's DNS settings, and starts faster than Netty's.
        System.setProperty("vertx.disableDnsResolver", "true");
        System.setProperty("vertx.disableWebsockets", "true");
        System.setProperty("vertx.disableFileCPResolving", "true");

        System.exit(run(Console.system(), args));
    }

    public static int run(Console console, String... args) {
        CommandLine line = new CommandLine(new Main());
        List<Object> commands = List.of(
                new ServeCommand(console),
                new MonitorCommand(console),
                new CheckCommand(console),
                new PoolsCommand(console),
                new ExplainCommand(console),
                new AuditCommand(console),
                new HistoryCommand(console),
                new SnapshotCommand(console),
                new ImportCommand(console),
                new ForgetCommand(console),
                new DemoCommand(console),
                new ProbeCommand(console),
                new WarmUpCommand());
        // Describing them all to the parser takes about 40 ms.
        List<Object> named = commands.stream()
                .filter(command -> args.length > 0
                        && command.getClass()
                                .getAnnotation(Command.class)
                                .name()
                                .equals(args[0]))
                .toList();
        (named.isEmpty() ? commands : named).forEach(line::addSubcommand);
        CommandLine completion = new CommandLine(new AutoComplete.GenerateCompletion()).setCommandName("completion");
        completion.getCommandSpec().usageMessage().description("Print the completion script for bash and zsh.");
        line.addSubcommand(completion);
        line.setOut(new PrintWriter(console.out(), true, UTF_8))
                .setErr(new PrintWriter(console.err(), true, UTF_8))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setColorScheme(CommandLine.Help.defaultColorScheme(
                        console.colour() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF))
                .setExecutionExceptionHandler((fault, command, parsed) -> report(fault, console));
        try {
            return line.execute(args);
        } catch (OutOfMemoryError e) {
            console.complain("out of memory; split the input, or raise the heap with JAVA_TOOL_OPTIONS=-Xmx4g");
            return Report.BAD_INPUT;
        } finally {
            console.out().flush();
        }
    }

    private static int report(Exception fault, Console console) {
        if (fault instanceof InputException || fault instanceof ApiException) {
            console.complain(String.valueOf(fault.getMessage()));
        } else {
            console.complain("internal error; please report it:");
            fault.printStackTrace(console.err());
        }
        return Report.BAD_INPUT;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "gpu-usher " + Objects.toString(Main.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
