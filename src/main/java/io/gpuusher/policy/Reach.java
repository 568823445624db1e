package io.gpuusher.policy;

import io.gpuusher.catalog.Dimension;
import io.gpuusher.decision.context.AllowedNodes;
import io.gpuusher.decision.demand.ComputeClassRules;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Requirement;
import java.util.List;
import java.util.Optional;

/** Where a pod's labels could ever take it, beside the nodes that it is allowed. Taints do not count, since an update may add any toleration. */
final class Reach {
    private final CandidateIndex index;
    private final AllowedNodes allowed;
    private final CandidateSet offering;
    private final CandidateSet boundTo;
    private final List<List<Requirement>> ways;

    /** @param pod the pod of the constraints, or that pod with more selectors */
    Reach(PodConstraints constraints, Pod pod) {
        index = constraints.index();
        allowed = constraints.allowed();
        offering = constraints.offering();
        boundTo = allowed.judgedNode(pod, index);
        ways = constraints.inventory().waysToSuit(pod);
    }

    /** Whether the pod can only ever be bound to what is open. */
    boolean isConfined() {
        if (!allowed.closesAnything() || !boundTo.isEmpty()) {
            return !boundTo.intersects(allowed.closed());
        }
        return ways.stream()
                .allMatch(way -> ComputeClassRules.namedIn(way)
                                .map(this::isOpenClass)
                                .orElseGet(() -> allowed.clauses().stream().allMatch(clause -> clause.isMetBy(way)))
                        && !candidates(way).and(index.known()).best().intersects(allowed.closed()));
    }

    /** A class that we cannot see might make anything. */
    private boolean isOpenClass(Requirement named) {
        return named.values().stream()
                .map(index.label(named.key())::holders)
                .allMatch(
                        members -> !members.isEmpty() && !members.and(offering).intersects(allowed.closed()));
    }

    /** The nodes that the pod selects, if its namespace may use none of them. For example, it selects another team's pool. */
    Optional<CandidateSet> onlyClosed() {
        CandidateSet all = boundTo.isEmpty() ? CandidateSet.anyOf(ways, this::candidates) : boundTo;
        return !all.isEmpty()
                        && (all.isWithin(allowed.closed()) || ways.stream().allMatch(allowed::contradicts))
                ? Optional.of(all)
                : Optional.empty();
    }

    /** A pool that we know is taken for what we know of it. */
    private CandidateSet candidates(List<Requirement> way) {
        CandidateSet left = offering;
        for (Requirement each : way) {
            boolean namesKnownPools = each.isIn()
                    && index.vocabulary().dimension(each.key()) == Dimension.POOL
                    && index.label(each.key()).values().containsAll(each.values());
            left = left.and(namesKnownPools ? index.match(each).best() : index.match(each));
        }
        return left;
    }
}
