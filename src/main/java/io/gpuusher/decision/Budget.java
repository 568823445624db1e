package io.gpuusher.decision;

import io.gpuusher.decision.demand.AnnotationResolver;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.model.Container;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Term;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Bounds the work and the memory of one review. A pod is weighed by what it makes us look up and write, which its size does not tell. */
public final class Budget {
    /** Several times what an ordinary pod weighs, and a few milliseconds on the largest cluster. */
    private static final long LIGHT = 128;

    private static final long WORK = 500_000;

    public static final String REMEDY = "Use fewer affinity terms, selectors, tolerations or containers.";

    private Budget() {}

    public static boolean isLight(Pod pod, Inventory inventory) {
        return weight(pod, inventory) <= LIGHT;
    }

    /** Each point costs some operations on sets of all the candidates, so a larger cluster allows fewer. */
    public static long limit(Inventory inventory) {
        return WORK / (64 + inventory.index().size() / 64);
    }

    /** The words that name the limit, if these pod specs together are past it. */
    public static Optional<String> overBudgetReason(List<Pod> pods, Inventory inventory) {
        long weight = 0;
        for (Pod pod : pods) {
            weight += weight(pod, inventory);
        }
        return weight <= limit(inventory)
                ? Optional.empty()
                : Optional.of("its placement rules weigh " + weight + ", and the limit on this cluster is "
                        + limit(inventory));
    }

    static Finding doubt(String overBudgetReason) {
        return Finding.of(
                Code.UNVERIFIED, "Too costly to judge, so nothing more is added: " + overBudgetReason + ". " + REMEDY);
    }

    /** docs/limits.md gives these weights. */
    static long weight(Pod pod, Inventory inventory) {
        Pod.Scheduling scheduling = pod.scheduling();
        Set<String> columns = new HashSet<>(scheduling.nodeSelector().keySet());
        long text = 0;
        for (String value : scheduling.nodeSelector().values()) {
            text += value.length();
        }
        long weight = pod.containers().size()
                + scheduling.tolerations().size() / 4
                + 2L * pod.volumes().size()
                + 16L * pod.deviceClaims().size();
        for (Container container : pod.containers()) {
            columns.addAll(container.requests().keySet());
            columns.addAll(container.limits().keySet());
        }
        for (Term term : scheduling.affinity()) {
            weight += 8;
            for (Requirement requirement : term.requirements()) {
                columns.add(requirement.key());
                // A comparison reads every value that any node has.
                weight += requirement.isComparison() ? 64 : 1;
                text += requirement.key().length();
                for (String value : requirement.values()) {
                    text += 64 + value.length();
                }
            }
        }
        // What an annotation lists is written into every term.
        weight += (2L + scheduling.affinity().size()) * AnnotationResolver.countValues(pod, inventory);
        return weight + 6L * columns.size() + text / 256;
    }
}
