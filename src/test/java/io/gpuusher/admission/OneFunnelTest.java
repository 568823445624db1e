package io.gpuusher.admission;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.LaunchingConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.VMDeathEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import io.gpuusher.cli.Main;
import io.gpuusher.decision.filter.Funnel;
import io.gpuusher.support.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts funnels with the JDK's debugger, so that the product needs no counter. */
class OneFunnelTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"{}", "policy: {reservations: [{pools: [research], namespaces: [research]}]}"})
    void checkRunsOneFunnelForAPlainPod(String configuration) throws Exception {
        Path pod = Files.writeString(
                folder.resolve("pod.json"), Yaml.pod("nvidia.com/gpu: 1", "").toString());
        Path config = Files.writeString(folder.resolve("config.yaml"), configuration);
        LaunchingConnector launcher = Bootstrap.virtualMachineManager().defaultConnector();
        Map<String, Connector.Argument> arguments = launcher.defaultArguments();
        arguments.get("options").setValue("-cp \"" + System.getProperty("java.class.path") + "\"");
        arguments
                .get("main")
                .setValue("%s check -f \"%s\" --config \"%s\" --cluster examples/cluster.yaml"
                        .formatted(Main.class.getName(), pod, config));
        VirtualMachine command = launcher.launch(arguments);
        ClassPrepareRequest loading = command.eventRequestManager().createClassPrepareRequest();
        loading.addClassFilter(Funnel.class.getName());
        loading.enable();
        int funnels = 0;
        for (boolean running = true; running; ) {
            EventSet events = command.eventQueue().remove();
            for (var event : events) {
                if (event instanceof ClassPrepareEvent loaded) {
                    command.eventRequestManager()
                            .createBreakpointRequest(loaded.referenceType()
                                    .methodsByName("<init>")
                                    .get(0)
                                    .location())
                            .enable();
                }
                funnels += event instanceof BreakpointEvent ? 1 : 0;
                running &= !(event instanceof VMDeathEvent);
            }
            if (running) {
                events.resume();
            }
        }
        assertThat(List.of(funnels, command.process().waitFor())).containsExactly(1, 0);
    }
}
