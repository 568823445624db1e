package io.gpuusher.cli;

import io.gpuusher.cli.option.KubeOptions;
import io.gpuusher.cluster.Installation;
import io.gpuusher.cluster.memory.PoolMemoryMap;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Text;
import io.gpuusher.kube.Api;
import io.gpuusher.report.Console;
import io.gpuusher.report.Report;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "forget", description = "Remove a pool that is gone for good from pool memory.")
final class ForgetCommand implements Callable<Integer> {
    @Parameters(paramLabel = "POOL", description = "Its name, as the pools command shows it.")
    private String pool = "";

    @Option(names = "--zone", paramLabel = "ZONE", description = "Forget it only in this zone.")
    private @Nullable String zone;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NS",
            description = "The webhook's namespace. Default: the one that its webhook configuration points to.")
    private @Nullable String namespace;

    @Mixin
    private KubeOptions kube = new KubeOptions();

    private final Console console;

    ForgetCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        try (Api api = kube.connect()) {
            List<String> zones = PoolMemoryMap.find(
                            api, namespace == null ? Installation.find(api).namespace() : KubeOptions.name(namespace))
                    .stream()
                    .flatMap(map -> map.forget(pool, each -> zone == null || zone.equals(each)).stream())
                    .distinct()
                    .toList();
            if (zones.isEmpty()) {
                throw new InputException("pool memory has no pool " + Text.quoted(pool)
                        + (zone == null ? "" : " in zone " + Text.name(zone)));
            }
            console.out()
                    .println("Forgot pool " + Text.name(pool)
                            + (zones.equals(List.of("")) ? "" : " in " + Text.names(zones, 10))
                            + ". If it has nodes, it will be remembered again.");
            return Report.OK;
        }
    }
}
