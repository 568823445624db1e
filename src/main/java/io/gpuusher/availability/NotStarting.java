package io.gpuusher.availability;

import com.google.common.collect.Lists;
import io.gpuusher.input.Field;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.usage.ClusterEvent;
import io.gpuusher.usage.ObjectRef;
import io.gpuusher.usage.Usage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code not-starting}: the pod has its node, and the kubelet has not got it running. */
public final class NotStarting {
    private static final List<String> DRIVER_LABELS = List.of(
            "nvidia.com/cuda.driver-version.full",
            "cloud.google.com/gke-gpu-driver-version",
            "amd.com/gpu.driver-version");

    private NotStarting() {}

    /** For a pod that is bound. It is {@code none} if the pod runs or has succeeded. */
    public static Reason of(Field pod, String namespace, Inventory inventory, Usage usage) {
        return of(
                pod,
                hardware(pod.get("spec", "nodeName").text(), inventory, usage),
                usage.eventsAbout(namespace, ObjectRef.to(pod)));
    }

    /** The same, from nothing but the pod. */
    public static Reason byStatus(Field pod) {
        return of(pod, "", List.of());
    }

    private static Reason of(Field pod, String hardware, List<ClusterEvent> events) {
        String node = pod.get("spec", "nodeName").text();
        Field status = pod.get("status");
        String phase = status.get("phase").text("Running");
        Optional<String> reason = Stream.concat(
                        Stream.of(status),
                        Stream.of("initContainerStatuses", "containerStatuses")
                                .flatMap(list -> status.get(list).items().stream())
                                .map(container -> container.get("state", "waiting")))
                .filter(state -> state.get("reason").isPresent())
                .map(state ->
                        said(state.get("reason").text(), state.get("message").text()))
                .findFirst();
        if (phase.equals("Succeeded") || (phase.equals("Running") && reason.isEmpty())) {
            return Cause.NONE.because("It is on node " + Text.name(node) + ".");
        }
        // While containers are being created, only an Event says what is wrong.
        Optional<String> event = Lists.reverse(events).stream()
                .filter(each -> each.source().equals("kubelet"))
                .map(each -> said(each.reason(), each.message()))
                .findFirst();
        Optional<String> words = reason.filter(each -> !each.matches("ContainerCreating|PodInitializing"))
                .or(() -> event)
                .or(() -> reason);
        return Cause.NOT_STARTING.because("It is on node " + Text.name(node) + hardware + ", and "
                + words.map(each -> "the kubelet says: " + each)
                        .orElse(phase.equals("Failed") ? "has failed." : "the kubelet has not reported on it."));
    }

    private static String said(String reason, String message) {
        return Text.name(reason) + (message.isEmpty() ? "" : ": " + Text.line(message, 400));
    }

    private static String hardware(String node, Inventory inventory, Usage usage) {
        Map<String, String> labels = Optional.ofNullable(usage.nodes().get(node))
                .map(found -> found.node().labels().fixed())
                .orElse(Map.of());
        List<String> facts = Stream.concat(
                        Stream.of(inventory.vocabulary().modelOrMachines(labels))
                                .filter(model -> !model.isEmpty()),
                        DRIVER_LABELS.stream()
                                .filter(labels::containsKey)
                                .limit(1)
                                .map(key -> "driver " + labels.get(key)))
                .toList();
        return facts.isEmpty() ? "" : " (" + Text.names(facts, 2) + ")";
    }
}
