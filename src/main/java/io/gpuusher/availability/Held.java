package io.gpuusher.availability;

import io.gpuusher.input.Field;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.quota.ClusterQueue;
import io.gpuusher.model.Quantity;
import io.gpuusher.usage.ObjectRef;
import io.gpuusher.usage.QueueEntry;
import io.gpuusher.usage.Usage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code queued}, {@code gated} and {@code preempting}: someone holds the pod back, or is making room for it. */
public final class Held {
    private static final String KUEUE = "kueue.x-k8s.io/";

    private Held() {}

    static Optional<Reason> of(Waiter waiter, Usage usage) {
        List<String> gates = waiter.spec()
                .get("schedulingGates")
                .map(gate -> gate.get("name").text());
        if (gates.stream().anyMatch(gate -> gate.startsWith(KUEUE))) {
            List<ObjectRef> objects = Stream.concat(
                            Stream.of(ObjectRef.to(waiter.stored())), ObjectRef.ownerOf(waiter.stored()).stream())
                    .toList();
            return Optional.of(queued(
                    entry(waiter.pod().namespace(), objects, usage), waiter.accelerator(), waiter.inventory(), usage));
        }
        if (!gates.isEmpty()) {
            return Optional.of(byGates(waiter.spec()));
        }
        return Optional.of(waiter.stored().get("status", "nominatedNodeName").text())
                .filter(node -> !node.isEmpty())
                .map(node -> Cause.PREEMPTING.because("Node " + Text.name(node)
                        + " is nominated for it, and it starts once any pods that it displaces have stopped."));
    }

    public static Reason byGates(Field spec) {
        return Cause.GATED.because("It is held by the scheduling gate "
                + Text.names(
                        spec.get("schedulingGates").map(gate -> gate.get("name").text()), 3)
                + ". Whoever removes that may still change where it goes.");
    }

    /** Kueue's Workload for any of these objects. */
    private static Optional<QueueEntry> entry(String namespace, List<ObjectRef> objects, Usage usage) {
        return usage.queued().stream()
                .filter(entry -> entry.namespace().equals(namespace)
                        && entry.owners().stream()
                                .anyMatch(owner -> objects.stream().anyMatch(owner::isSameAs)))
                .findFirst();
    }

    public static Reason queued(Optional<QueueEntry> entry, String accelerator, Inventory inventory, Usage usage) {
        return Cause.QUEUED.because(entry.map(found -> "Kueue holds it in queue " + Text.name(found.queue())
                        + (found.reason().isEmpty()
                                ? "."
                                : ": " + found.reason().replaceFirst("[.]?$", "."))
                        + room(found, accelerator, inventory, usage))
                .orElse("Kueue holds it, and has given no reason that gpu-usher can read."));
    }

    /** By flavor, what the queue may still reserve at most. Preemption may free more. */
    private static String room(QueueEntry entry, String accelerator, Inventory inventory, Usage usage) {
        ClusterQueue queue =
                inventory.allowances().behind(entry.namespace(), entry.queue()).orElse(null);
        String name = queue == null ? "" : queue.name();
        Map<String, Long> reserved = usage.reserved().get(name);
        List<String> flavors = queue == null || reserved == null
                ? List.of()
                : queue.groups().stream()
                        .flatMap(group -> group.offers().stream())
                        .filter(offer -> offer.ceilings().containsKey(accelerator))
                        .map(offer -> Quantity.format(
                                        accelerator,
                                        reserved.getOrDefault(offer.flavor().name() + "/" + accelerator, 0L))
                                + " of "
                                + Quantity.format(accelerator, offer.ceilings().getOrDefault(accelerator, 0L))
                                + " in flavor " + Text.name(offer.flavor().name()))
                        .toList();
        return flavors.isEmpty()
                ? ""
                : " Of " + Text.name(accelerator) + ", ClusterQueue " + Text.name(name) + " has reserved "
                        + Text.list(flavors, 3) + ".";
    }
}
