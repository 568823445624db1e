package io.gpuusher.availability;

import static java.util.Objects.requireNonNull;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.decision.filter.Funnel;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Quantity;
import io.gpuusher.usage.NodeUsage;
import io.gpuusher.usage.Usage;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** {@code device-fault}: a node would hold the pod, but shows fewer devices than it has, or none. */
final class DeviceFault {
    private DeviceFault() {}

    /** A node that came up short may be too small for the pod as it stands, so the size is not held against it. */
    static Optional<Reason> of(Waiter waiter, Usage usage) {
        CandidateIndex index = waiter.inventory().index();
        String resource = waiter.accelerator();
        long needed = Math.max(Quantity.ONE, waiter.evaluation().demand().amount(resource));
        CandidateSet nodes = waiter.evaluation()
                .funnel()
                .map(Funnel::remainingAtAnySize)
                .orElse(CandidateSet.NONE)
                .and(index.nodes());
        List<NodeUsage> faulty = nodes.positions()
                .mapToObj(at ->
                        requireNonNull(usage.nodes().get(index.candidate(at).name())))
                .filter(node -> {
                    long has = has(node.node(), resource, index.vocabulary());
                    return node.allocatable(resource) < has
                            && node.unheld(resource) < needed
                            && has - node.used(resource) >= needed;
                })
                .toList();
        return faulty.stream()
                .findFirst()
                .map(node -> Cause.DEVICE_FAULT.because(describe(node, resource, index.vocabulary())
                        + (faulty.size() == 1
                                ? ""
                                : " " + Text.count(faulty.size() - 1, "more node") + " like it: "
                                        + Text.names(
                                                faulty.stream()
                                                        .skip(1)
                                                        .map(each -> each.node().name())
                                                        .toList(),
                                                3)
                                        + ".")));
    }

    /** By its capacity or its machine type. One that only seems to have accelerators may have any number. */
    private static long has(Candidate node, String resource, Vocabulary vocabulary) {
        if (!node.doubt().isEmpty()) {
            return Quantity.AMPLE;
        }
        // Cards that are cut up or shared show under other names, or in other numbers.
        boolean whole = node.capacity().accelerators(vocabulary).keySet().equals(Set.of(resource));
        long ofType = vocabulary
                .catalog()
                .machines()
                .type(vocabulary.catalog().machineType(node.labels().fixed()))
                .filter(type -> whole)
                .map(type -> type.surely().getOrDefault(resource, 0L))
                .orElse(0L);
        long capacity = node.capacity().amount(resource);
        return capacity == Quantity.AMPLE ? 0 : Math.max(capacity, ofType);
    }

    private static String describe(NodeUsage node, String resource, Vocabulary vocabulary) {
        String name = "Node " + Text.name(node.node().name());
        if (resource.startsWith(Vocabulary.DEVICE_CLASS)) {
            return name + " seems to have accelerators, but the DRA driver of " + Wording.resource(resource)
                    + " has published none. See the driver's pod on that node.";
        }
        long has = has(node.node(), resource, vocabulary);
        String shows = has == Quantity.AMPLE
                ? " seems to have accelerators, but offers no "
                : " offers " + node.allocatable(resource) / Quantity.ONE + " of its " + has / Quantity.ONE + " ";
        return name + shows + Text.name(resource) + ". See the device plugin's pod on that node.";
    }
}
