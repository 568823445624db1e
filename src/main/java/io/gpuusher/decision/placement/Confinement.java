package io.gpuusher.decision.placement;

import io.gpuusher.catalog.Dimension;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.policy.Clause;
import io.gpuusher.decision.policy.Fence;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Keeps a pod inside its namespace's fence by required affinity, which no later update can widen. */
public final class Confinement {
    private final PodConstraints constraints;
    private final CandidateIndex index;
    private final Fence fence;
    private final Pod pod;
    private final List<List<Requirement>> ways;

    /** The edits are those that the pod gets first. */
    public Confinement(PodConstraints constraints, List<PodEdit> edits) {
        this.constraints = constraints;
        index = constraints.index();
        fence = constraints.fence();
        pod = constraints.pod().with(edits);
        ways = ways(pod, constraints.inventory());
    }

    /** Nothing for a pod that we may not patch, one on a node that we can judge, or one of a compute class, beside which GKE refuses other selectors. */
    public List<Placement.Written> write() {
        List<Placement.Written> written = new ArrayList<>();
        if (!fence.closesAnything()
                || !constraints.injecting()
                || !knownNode().isEmpty()
                || PodConstraints.defaultClass(pod, constraints.inventory()).isPresent()
                || namesAComputeClass()) {
            return written;
        }
        Pod confined = pod;
        for (Clause clause : fence.clauses()) {
            List<PodEdit> edits = new AffinityWriter(index).require(confined, clause.anyOf());
            if (!edits.isEmpty()) {
                written.add(new Placement.Written(edits, clause.account()));
                confined = confined.with(edits);
            }
        }
        return written;
    }

    private boolean namesAComputeClass() {
        for (List<Requirement> way : ways) {
            if (computeClass(way).isPresent()) {
                return true;
            }
        }
        return false;
    }

    /** Whether the pod can only ever be bound to what is open. Taints do not count, since an update may add any toleration. */
    public boolean holds() {
        if (!knownNode().isEmpty()) {
            return !knownNode().intersects(fence.closed());
        }
        return ways.stream()
                .allMatch(way -> computeClass(way)
                                .map(this::isOpenClass)
                                .orElseGet(() -> fence.clauses().stream().allMatch(clause -> clause.isMetBy(way)))
                        && !reach(way).and(index.known()).best().intersects(fence.closed()));
    }

    /** A class that we cannot see might make anything. */
    private boolean isOpenClass(Requirement named) {
        return named.values().stream()
                .map(index.label(named.key())::holders)
                .allMatch(members -> !members.isEmpty()
                        && !members.and(constraints.offering()).intersects(fence.closed()));
    }

    /** The closed candidates that the pod's labels leave it, if they leave it no other, whatever else there may be. Absent if something may be open. */
    public Optional<CandidateSet> onlyClosed() {

        CandidateSet all = knownNode().isEmpty() ? CandidateSet.anyOf(ways, this::reach) : knownNode();
        return !all.isEmpty() && (all.isWithin(fence.closed()) || ways.stream().allMatch(fence::contradicts))
                ? Optional.of(all)
                : Optional.empty();
    }

    /** A pool that we know is taken for what we know of it. */
    private CandidateSet reach(List<Requirement> way) {
        CandidateSet reach = constraints.offering();
        for (Requirement each : way) {
            boolean namesKnownPools = each.isIn()
                    && index.vocabulary().dimension(each.key()) == Dimension.POOL
                    && index.label(each.key()).values().containsAll(each.values());
            reach = reach.and(namesKnownPools ? index.match(each).best() : index.match(each));
        }
        return reach;
    }

    /** The node that it is bound to, if we can say whether that is open. One whose labels are late cannot be judged. */
    private CandidateSet knownNode() {
        if (!pod.isBound()) {
            return CandidateSet.NONE;
        }
        CandidateSet node =
                index.label(Requirement.NODE_NAME).holders(pod.scheduling().nodeName());
        boolean sure = node.intersects(fence.closed())
                || fence.clauses().stream()
                        .allMatch(clause -> CandidateSet.anyOf(clause.anyOf(), index::match)
                                        .and(node)
                                        .answer()
                                == Answer.YES);
        return sure ? node : CandidateSet.NONE;
    }

    private static Optional<Requirement> computeClass(List<Requirement> way) {
        for (Requirement each : way) {
            if (each.isIn() && each.key().equals(Vocabulary.COMPUTE_CLASS)) {
                return Optional.of(each);
            }
        }
        return Optional.empty();
    }

    /** Each way in which a node can suit the pod: its selector, with one of its terms. An empty term is no way. */
    private static List<List<Requirement>> ways(Pod pod, Inventory inventory) {
        List<Requirement> always = new ArrayList<>();
        BiConsumer<String, String> require = (key, value) -> always.add(Requirement.in(key, value));
        pod.scheduling().nodeSelector().forEach(require);
        inventory.runtimeClassOf(pod).nodeSelector().forEach(require);
        List<List<Requirement>> ways = new ArrayList<>();
        for (Term term : pod.scheduling().affinity()) {
            if (!term.isEmpty()) {
                List<Requirement> way = new ArrayList<>(always);
                way.addAll(term.requirements());
                ways.add(way);
            }
        }
        return pod.scheduling().affinity().isEmpty() ? List.of(always) : ways;
    }
}
