package io.gpuusher.decision.filter;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpuusher.inventory.Snapshot;
import io.gpuusher.support.Devices;
import io.gpuusher.support.Snapshots;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeviceFilterTest {
    private static Trial trial(String step, String model, int count) {
        Snapshot cluster = Snapshots.of(
                List.of(
                        Devices.CLASS,
                        Devices.node("two"),
                        Devices.slice("two", "A100", 2),
                        Devices.node("four"),
                        Devices.slice("four", "T4", 4),
                        Devices.template(model, count)),
                "");
        return Trial.on(cluster, "default", filter -> filter.name().equals(step), "", Devices.CLAIMING);
    }

    @Test
    void keepsTheRightKindAndThenTheRightNumber() {
        assertThat(trial("devices", "A100", 3).kept()).containsExactly("two");
        assertThat(trial("device count", "A100", 3).kept()).isEmpty();
        assertThat(trial("device count", "T4", 3).kept()).containsExactly("four");
    }

    @Test
    void saysWhatWasAskedAndWhatExists() {
        assertThat(trial("devices", "H100", 1).explained())
                .startsWith("[NOT_OFFERED] No node has the devices that suit claim gpus, which selects")
                .contains("H100", "Nodes have:", "A100", "T4");
        assertThat(trial("device count", "A100", 3).explained())
                .startsWith("[TOO_LARGE] No matching node can give claim gpus its 3 devices");
    }
}
