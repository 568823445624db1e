package io.gpuusher.decision.placement;

import io.gpuusher.catalog.TaintClass;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.decision.demand.AnnotationResolver;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.inventory.TolerationWhitelist;
import io.gpuusher.inventory.candidate.TaintStanding;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.inventory.index.Tainted;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Syntax;
import io.gpuusher.model.Taint;
import io.gpuusher.model.Toleration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Sorts the cluster's taints, for one pod, into those that we may tolerate for it, those that bar it, and those that bar it only for now. */
public final class TolerationPlanner {
    private final PodConstraints constraints;
    private final CandidateIndex index;
    private final TolerationWhitelist whitelist;
    private final List<Tainted> tolerable = new ArrayList<>();
    private final List<Tainted> barriers = new ArrayList<>();
    private final List<Tainted> doubts = new ArrayList<>();

    public TolerationPlanner(PodConstraints constraints) {
        this.constraints = constraints;
        index = constraints.index();
        whitelist =
                constraints.inventory().namespace(constraints.pod().namespace()).whitelist();
        Collection<CandidateSet> namedPools = constraints.namedPools().values();
        for (Tainted tainted : index.taints()) {
            if (!applies(tainted.taint())) {
                continue;
            }
            boolean ours = tainted.taintClass() == TaintClass.ACCELERATOR
                    || (tainted.taintClass() == TaintClass.RESERVED
                            && !tainted.standing().isFence()
                            && (opens(namedPools, tainted) || isGranted(tainted)));
            if (ours && constraints.injecting() && isAllowed(tainted.taint())) {
                tolerable.add(tainted);
            } else if (tainted.taint().blocks()) {
                (tainted.standing() == TaintStanding.OWN ? barriers : doubts).add(tainted);
            }
        }
    }

    /** Spot capacity is the pod's own choice. Any other taint of a pool goes with the pool's reservation. */
    private boolean isGranted(Tainted tainted) {
        boolean takesSpot = AnnotationResolver.takesSpot(constraints.pod(), constraints.inventory());
        if (!takesSpot && !tainted.isOnAnyOf(constraints.allowed().owned())) {
            return false;
        }
        if (index.vocabulary().catalog().isSpot(tainted.taint())) {
            return takesSpot;
        }
        CandidateSet owned = constraints.allowed().owned().and(tainted.holders());
        return !owned.isEmpty()
                && opens(
                        index.pools(owned).stream()
                                .map(pool -> index.members(pool)
                                        .and(constraints.allowed().owned()))
                                .toList(),
                        tainted);
    }

    /** A pod with a nodeName skips the scheduler, and the kubelet heeds only NoExecute. */
    private boolean applies(Taint taint) {
        return (!constraints.pod().isBound() || taint.effect().equals(Taint.NO_EXECUTE))
                && !constraints.pod().tolerates(taint)
                && !taint.isToleratedBy(constraints
                        .inventory()
                        .runtimeClassOf(constraints.pod())
                        .tolerations());
    }

    /** A taint on only some of a pool's nodes is about those nodes, and naming the pool does not lift it. */
    private boolean opens(Collection<CandidateSet> namedPools, Tainted tainted) {
        for (CandidateSet pool : namedPools) {
            if (tainted.isOnAnyOf(pool)
                    && (pool.and(index.nodes()).isWithin(tainted.holders())
                            || tainted.isOnAnyOf(pool.without(index.nodes())))) {
                return true;
            }
        }
        return false;
    }

    public CandidateSet unbarred(CandidateSet candidates) {
        return candidates.without(Tainted.holders(barriers)).doubting(Tainted.holders(doubts));
    }

    /** The nodes that a fence keeps the pod off. */
    public CandidateSet fenced() {
        return Tainted.holders(
                doubts.stream().filter(tainted -> tainted.standing().isFence()).toList());
    }

    /** A taint that keeps the pod off this candidate, and may pass. */
    public Optional<Tainted> doubtAbout(int position) {
        return doubts.stream()
                .filter(tainted -> tainted.holders().answer(position) != Answer.NO)
                .findFirst();
    }

    public List<Tainted> barriersAmong(CandidateSet candidates) {
        return barriers.stream()
                .filter(tainted -> tainted.isOnAnyOf(candidates))
                .toList();
    }

    /** What the pod must be given to run on these candidates. */
    public List<Toleration> tolerations(CandidateSet candidates) {
        return toReach(candidates, tolerable);
    }

    /** The same without those that open a reserved pool. */
    public List<Toleration> acceleratorTolerations(CandidateSet candidates) {
        return toReach(
                candidates,
                tolerable.stream()
                        .filter(tainted -> tainted.taintClass() == TaintClass.ACCELERATOR)
                        .toList());
    }

    private List<Toleration> toReach(CandidateSet candidates, List<Tainted> taints) {
        Set<Toleration> tolerations = new LinkedHashSet<>();
        if (constraints.injecting() && candidates.intersects(index.unknownTaints())) {
            for (String accelerator : constraints.demand().acceleratorNames()) {
                // No toleration by value can match this value, just as none is sure to match the unknown one.
                Taint likely = new Taint(index.vocabulary().taintKey(accelerator), "?", Taint.NO_SCHEDULE);
                if (applies(likely) && Syntax.isLabelKey(likely.key())) {
                    tolerations.add(Toleration.byKey(likely));
                }
            }
            index.platforms().stream()
                    .flatMap(platform -> platform.taints().stream())
                    .filter(this::applies)
                    .map(Toleration::byValue)
                    .forEach(tolerations::add);
            if (AnnotationResolver.takesSpot(constraints.pod(), constraints.inventory())) {
                index.vocabulary().catalog().spot().stream()
                        .filter(label -> index.platforms().stream().anyMatch(platform -> platform.owns(label.key())))
                        .map(label -> new Taint(label.key(), label.values().get(0), Taint.NO_SCHEDULE))
                        .filter(this::applies)
                        .map(Toleration::byValue)
                        .forEach(tolerations::add);
            }
        }
        for (Tainted tainted : taints) {
            if (tainted.isOnAnyOf(candidates) && !tainted.taint().isToleratedBy(tolerations)) {
                tolerations.add(tolerationFor(tainted.taint()));
            }
        }
        tolerations.removeIf(toleration -> !whitelist.allows(toleration));
        return List.copyOf(tolerations);
    }

    /** For a pod whose claim is not there yet: the accelerator tolerations of the nodes that publish devices. */
    public List<Toleration> forUnseenClaim() {
        List<String> classes = constraints.inventory().claims().classes().stream()
                .map(name -> Vocabulary.DEVICE_CLASS + name)
                .filter(index.vocabulary()::isAccelerator)
                .toList();
        return acceleratorTolerations(PodConstraints.offered(classes, index).and(index.known()));
    }

    /** By key for a resource name, whose values vary, unless that would also let the pod onto a node in trouble. */
    public Toleration tolerationFor(Taint taint) {
        return index.vocabulary().isAccelerator(taint.key())
                        && !index.isLifecycleKey(taint.key())
                        && whitelist.allows(Toleration.byKey(taint))
                ? Toleration.byKey(taint)
                : Toleration.byValue(taint);
    }

    /** Whether the namespace's whitelist lets the pod tolerate it. */
    public boolean isAllowed(Taint taint) {
        return whitelist.allows(tolerationFor(taint));
    }
}
