package io.gpuusher.decision;

import io.gpuusher.inventory.CandidateIndex;
import io.gpuusher.inventory.Dimension;
import io.gpuusher.inventory.Match;
import io.gpuusher.inventory.Requirement;
import io.gpuusher.inventory.Syntax;
import io.gpuusher.inventory.Taint;
import io.gpuusher.inventory.TaintClass;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sorts the cluster's taints, for one pod, into those that we may tolerate for it and those that bar it. */
final class Tolerance {
    private final Needs needs;
    private final CandidateIndex index;
    private final List<CandidateIndex.Tainted> tolerable = new ArrayList<>();
    private final List<CandidateIndex.Tainted> barriers = new ArrayList<>();

    Tolerance(Needs needs) {
        this.needs = needs;
        index = needs.index();
        Collection<Match> namedPools = namedPools();
        for (CandidateIndex.Tainted tainted : index.taints()) {
            if (!applies(tainted.taint())) {
                continue;
            }
            boolean ours = tainted.taintClass() == TaintClass.ACCELERATOR
                    || (tainted.taintClass() == TaintClass.RESERVED && opens(namedPools, tainted.holders()));
            if (ours && needs.injecting()) {
                tolerable.add(tainted);
            } else if (tainted.taint().blocks()) {
                barriers.add(tainted);
            }
        }
    }

    /** A pod with a nodeName skips the scheduler, and the kubelet heeds only NoExecute. */
    private boolean applies(Taint taint) {
        return (!needs.pod().isBound() || taint.effect().equals(Taint.NO_EXECUTE))
                && !needs.pod().tolerates(taint);
    }

    /** A taint on only some of a pool's nodes is about those nodes, and naming the pool does not lift it. */
    private boolean opens(Collection<Match> namedPools, Match holders) {
        for (Match pool : namedPools) {
            if (pool.intersects(holders)
                    && (pool.and(index.nodes()).isWithin(holders)
                            || pool.without(index.nodes()).intersects(holders))) {
                return true;
            }
        }
        return false;
    }

    /** The members of each pool that the pod is confined to by name. */
    private Collection<Match> namedPools() {
        Map<Requirement, Match> pools = new HashMap<>();
        for (Requirement naming : confining()) {
            for (String value : naming.values()) {
                pools.put(
                        Requirement.in(naming.key(), value),
                        index.label(naming.key()).holders(value));
            }
        }
        pools.values().removeIf(Match::isEmpty);
        return pools.values();
    }

    /** Affinity confines a pod to pools only if every term names some. */
    private List<Requirement> confining() {
        List<Requirement> always = poolsNamedBy(needs.conditions());
        List<Requirement> withTerms = new ArrayList<>(always);
        for (List<Condition> term : needs.terms()) {
            List<Requirement> named = poolsNamedBy(term);
            if (named.isEmpty()) {
                return always;
            }
            withTerms.addAll(named);
        }
        return withTerms;
    }

    private List<Requirement> poolsNamedBy(List<Condition> conditions) {
        List<Requirement> naming = new ArrayList<>();
        for (Condition condition : conditions) {
            if (condition instanceof Condition.Ask ask && ask.dimension() == Dimension.POOL) {
                naming.addAll(ask.anyOf());
            } else if (condition instanceof Condition.Label label
                    && label.requirement().isIn()
                    && index.vocabulary().dimension(label.requirement().key()) == Dimension.POOL) {
                naming.add(label.requirement());
            }
        }
        return naming;
    }

    Match unbarred(Match candidates) {
        Match left = candidates;
        for (CandidateIndex.Tainted barrier : barriers) {
            left = left.without(barrier.holders());
        }
        return left;
    }

    List<CandidateIndex.Tainted> barriersAmong(Match candidates) {
        return barriers.stream()
                .filter(tainted -> tainted.holders().intersects(candidates))
                .toList();
    }

    /** What the pod must be given to run on these candidates. */
    List<Toleration> toReach(Match candidates, boolean reservedToo) {
        Set<Toleration> tolerations = new LinkedHashSet<>();
        if (needs.injecting() && candidates.intersects(index.unknownTaints())) {
            for (String accelerator : needs.demand().acceleratorNames()) {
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
        }
        for (CandidateIndex.Tainted tainted : tolerable) {
            if ((reservedToo || tainted.taintClass() == TaintClass.ACCELERATOR)
                    && tainted.holders().intersects(candidates)
                    && tolerations.stream().noneMatch(added -> added.tolerates(tainted.taint()))) {
                tolerations.add(tolerationFor(tainted.taint()));
            }
        }
        return List.copyOf(tolerations);
    }

    /** By key for a resource name, whose values vary, unless that would also let the pod onto a node in trouble. */
    Toleration tolerationFor(Taint taint) {
        return index.vocabulary().isAccelerator(taint.key()) && !index.isLifecycleKey(taint.key())
                ? Toleration.byKey(taint)
                : Toleration.byValue(taint);
    }
}
