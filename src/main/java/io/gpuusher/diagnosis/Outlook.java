package io.gpuusher.diagnosis;

import io.gpuusher.availability.NodeFit;
import io.gpuusher.availability.Survey;
import io.gpuusher.model.Quantity;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The pod's accelerator on the nodes that it may use.
 *
 * @param free absent if it cannot be counted
 * @param holders how many each namespace holds, the most first
 * @param nearest the few nodes that come closest to fitting
 */
public record Outlook(Optional<Survey.Free> free, List<Holder> holders, List<NodeRow> nearest, int nodes) {
    public static final Outlook NONE = new Outlook(Optional.empty(), List.of(), List.of(), 0);
    private static final int NODES_SHOWN = 5;

    public record Holder(String namespace, long count) {}

    /**
     * One node's accelerators.
     *
     * @param unusable those that are unhealthy, or idle on a node that takes no pods
     */
    public record NodeRow(String node, long free, long unusable, List<Holder> holders) {
        public long held() {
            return holders.stream().mapToLong(Holder::count).sum();
        }
    }

    static Outlook of(Survey survey) {
        return new Outlook(
                survey.free(),
                holders(survey.holders()),
                survey.free().isEmpty()
                        ? List.of()
                        : survey.nodes().stream()
                                .limit(NODES_SHOWN)
                                .map(node -> row(node, survey.accelerator()))
                                .toList(),
                survey.nodes().size());
    }

    private static NodeRow row(NodeFit node, String accelerator) {
        long free = node.takesPods() ? node.free() : 0;
        long all = node.usage().node().capacity().amount(accelerator);
        long idle = all == Quantity.AMPLE ? free : (all - node.usage().used(accelerator)) / Quantity.ONE;
        return new NodeRow(
                node.name(),
                free,
                Math.max(0, idle - free),
                holders(node.usage().holders(accelerator)));
    }

    private static List<Holder> holders(Map<String, Long> byNamespace) {
        return byNamespace.entrySet().stream()
                .map(each -> new Holder(each.getKey(), each.getValue()))
                .sorted(Comparator.comparingLong(holder -> -holder.count))
                .toList();
    }
}
