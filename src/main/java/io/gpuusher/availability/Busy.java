package io.gpuusher.availability;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.input.Text;
import io.gpuusher.model.Answer;
import io.gpuusher.usage.NodeUsage;
import io.gpuusher.usage.ObjectRef;
import io.gpuusher.usage.Usage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** {@code busy} and {@code fragmented}: other pods hold the accelerators, so that too few are free in all, or on any one node. */
final class Busy {
    private Busy() {}

    /** Whether a node has all the pod's accelerators free. */
    static Answer fit(Waiter waiter, NodeUsage node, Answer ofClaims) {
        Vocabulary vocabulary = waiter.inventory().vocabulary();
        boolean counted = ofClaims == Answer.YES
                && !waiter.evaluation().funnel().orElseThrow().constraints().takesShares();
        for (Map.Entry<String, Long> asked :
                waiter.evaluation().demand().amounts().entrySet()) {
            if (vocabulary.isAccelerator(asked.getKey())) {
                if (node.unheld(asked.getKey()) < asked.getValue()) {
                    return Answer.NO;
                }
                counted &= !node.isSharedByOthers(asked.getKey(), vocabulary);
            }
        }
        return ofClaims == Answer.NO ? Answer.NO : counted ? Answer.YES : Answer.MAYBE;
    }

    static Optional<Reason> in(Survey survey, Waiter waiter, Usage usage) {
        List<NodeFit> open = survey.nodes().stream().filter(NodeFit::takesPods).toList();
        // Where no one holds any, something else is wrong.
        if (!open.stream().allMatch(node -> node.obstacles().containsKey(Cause.BUSY))
                || open.stream().noneMatch(node -> isHeld(node, waiter))) {
            return Optional.empty();
        }
        Survey.Free free = survey.free().orElse(new Survey.Free(0, 0));
        String needs = "It needs " + survey.wanted(waiter.inventory().vocabulary())
                + (survey.needed() > 1 ? " on one node. " : ". ");
        if (free.total() < survey.needed()) {
            return Optional.of(Cause.BUSY.because(needs
                    + (free.total() == 0
                            ? "None is free"
                            : "Only " + free.total() + (free.total() == 1 ? " is free" : " are free"))
                    + " on the " + Text.count(open.size(), "node") + " that it may use."
                    + ownPods(open, waiter, usage)));
        }
        return Optional.of(Cause.FRAGMENTED.because(needs + free.total() + " are free, but "
                + (free.largest() < survey.needed()
                        ? "at most " + free.largest() + " on one node."
                        : "no one node has all that it asks for.")));
    }

    private static boolean isHeld(NodeFit node, Waiter waiter) {
        return waiter.evaluation().demand().acceleratorNames().stream()
                .anyMatch(name -> node.usage().used(name) > 0);
    }

    /** A rollout's new pod often waits for the GPUs of the old ones, whose ReplicaSet differs only in its hash. */
    private static String ownPods(List<NodeFit> nodes, Waiter waiter, Usage usage) {
        Function<ObjectRef, String> workload = owner -> owner.kind().equals("ReplicaSet")
                ? owner.name().substring(0, owner.name().lastIndexOf('-') + 1)
                : owner.name();
        Optional<ObjectRef> owner = ObjectRef.ownerOf(waiter.stored());
        long older = owner.isEmpty()
                ? 0
                : usage.podsIn(waiter.pod().namespace()).stream()
                        .filter(pod -> pod.device()
                                && (pod.deleting() || !pod.owner().equals(owner))
                                && pod.owner().map(workload).equals(owner.map(workload))
                                && nodes.stream().anyMatch(node -> node.name().equals(pod.node())))
                        .count();
        return older == 0
                ? ""
                : " " + Text.count(older, "older pod") + " of its own workload " + (older == 1 ? "holds" : "hold")
                        + " some.";
    }
}
