package io.gpuusher.availability;

import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.usage.NodeUsage;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code node-unavailable}: a node has room, but is cordoned, fenced or not ready, or has yet to get a label that the pod selects. */
final class NodeUnavailable {
    private static final Map<String, String> USUAL = Map.of(
            "node.kubernetes.io/unschedulable",
            "is cordoned",
            "node.kubernetes.io/not-ready",
            "is not ready",
            "node.kubernetes.io/unreachable",
            "is unreachable");

    private NodeUnavailable() {}

    static Optional<Reason> in(Survey survey) {
        return survey.reason(Cause.NODE_UNAVAILABLE, NodeFit::hasRoom, "room");
    }

    static Optional<String> obstacle(Waiter waiter, NodeUsage usage) {
        Candidate node = usage.node();
        return waiter.untolerated(node)
                .map(taint -> USUAL.getOrDefault(taint.key(), "has the taint " + Text.name(taint.toString())))
                .or(() -> waiter.selects(node)
                        ? Optional.empty()
                        : Optional.of("does not have " + missingLabel(waiter, node) + " now"));
    }

    private static String missingLabel(Waiter waiter, Candidate node) {
        return waiter.inventory().waysToSuit(waiter.pod()).stream()
                .flatMap(List::stream)
                .filter(each -> !each.isMetBy(node.labels().fixed()))
                .findFirst()
                .map(each -> Wording.requirement(each, waiter.inventory().vocabulary()))
                .orElse("the labels that the pod selects");
    }
}
