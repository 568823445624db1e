package io.gpuusher.cluster.node;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.TaintClass;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.input.Interner;
import io.gpuusher.inventory.candidate.TaintStanding;
import io.gpuusher.model.Taint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Tells a pool's own taints from the fences that people put round nodes. A taint is the pool's own if:
 *
 * <ol>
 *   <li>the pool's definition lists it; or
 *   <li>the whole pool has it, it has no word of repair, and it reserves in a usual way; or
 *   <li>no definition lists the pool's taints, the whole pool has it, it has no such word, and the pool's nodes come with it.
 * </ol>
 *
 * Accelerator, system and lifecycle taints mean the same on any node, and are not sorted here.
 */
public record PoolTaints(TaintDefinitions definitions, Vocabulary vocabulary) {
    /** What is known of one taint on one node or template. */
    private record TaintEvidence(
            boolean listed,
            boolean poolIsDefined,
            boolean onWholePool,
            boolean nodesComeWithIt,
            Map<String, String> labels) {}

    /** The standings of one pool's taints. */
    final class OfPool {
        private final String pool;
        private final Set<Taint> onAll;
        private final TaintHistory history;
        // A pool's nodes share their taints, and telling what one means takes several patterns.
        private final Map<Taint, Boolean> sorted = new HashMap<>();

        private OfPool(String pool, List<Node> nodes, Optional<TaintHistory> known) {
            this.pool = pool;
            Predicate<Taint> matters =
                    taint -> isSorted(taint) && !vocabulary.catalog().taints().speaksOfRepair(taint);
            onAll = onAll(nodes, matters);
            history = known.map(earlier -> earlier.after(nodes, matters))
                    .orElseGet(() -> TaintHistory.atFirstSight(nodes, onAll));
        }

        TaintHistory history() {
            return history;
        }

        Map<Taint, TaintStanding> standings(Node node, List<Taint> taints) {
            Map<Taint, TaintStanding> standings = new HashMap<>();
            for (Taint taint : taints) {
                if (sorted.computeIfAbsent(taint, PoolTaints.this::isSorted)) {
                    TaintStanding standing = standing(
                            taint,
                            new TaintEvidence(
                                    definitions.lists(pool, taint)
                                            || node.listedTaints()
                                                    .orElse(List.of())
                                                    .contains(taint),
                                    definitions.byPool().containsKey(pool)
                                            || node.listedTaints().isPresent(),
                                    onAll.contains(taint),
                                    history.joinedWith().contains(taint),
                                    node.labels()));
                    // While a node has it, a mistake would heal with that node.
                    if (standing != TaintStanding.OWN && standing != TaintStanding.ASSUMED) {
                        standings.put(taint, standing);
                    }
                }
            }
            return standings.isEmpty() ? Map.of() : Interner.copy(Map.copyOf(standings));
        }
    }

    OfPool of(String pool, List<Node> nodes, Optional<TaintHistory> known) {
        return new OfPool(pool, nodes, known);
    }

    /**
     * A remembered template, without what would be a fence today. It was stored with the taints of its whole pool.
     *
     * @param now the pool's history, if it has nodes
     */
    public NodeTemplate recalled(NodeTemplate template, Optional<TaintHistory> now) {
        Map<Taint, TaintStanding> standings = new HashMap<>();
        for (Taint taint : template.taints()) {
            if (isSorted(taint)) {
                standings.put(
                        taint,
                        standing(
                                taint,
                                new TaintEvidence(
                                        template.standings().get(taint) == TaintStanding.LISTED
                                                || definitions.lists(template.pool(), taint),
                                        definitions.byPool().containsKey(template.pool()),
                                        true,
                                        now.map(history -> history.joinedWith().contains(taint))
                                                .orElse(true),
                                        template.labels())));
            }
        }
        List<Taint> own = template.taints().stream()
                .filter(taint ->
                        !standings.getOrDefault(taint, TaintStanding.OWN).isFence())
                .toList();
        standings.values().removeIf(standing -> standing != TaintStanding.ASSUMED);
        return new NodeTemplate(
                template.pool(), template.zone(), template.labels(), own, Map.copyOf(standings), template.amounts());
    }

    private TaintStanding standing(Taint taint, TaintEvidence evidence) {
        Catalog catalog = vocabulary.catalog();
        if (evidence.listed) {
            return TaintStanding.LISTED;
        }
        if (catalog.taints().speaksOfRepair(taint)) {
            return TaintStanding.REPAIR;
        }
        // A pool may mix spot and other nodes, and a node is the one or the other for life.
        if (catalog.isSpot(taint) || (evidence.onWholePool && reservesAsUsual(taint, evidence.labels))) {
            return TaintStanding.OWN;
        }
        return !evidence.poolIsDefined && evidence.onWholePool && evidence.nodesComeWithIt
                ? TaintStanding.ASSUMED
                : TaintStanding.FENCE;
    }

    private boolean reservesAsUsual(Taint taint, Map<String, String> labels) {
        return taint.value().equals(labels.get(taint.key()))
                || vocabulary
                        .catalog()
                        .taints()
                        .reserving()
                        .matcher(taint.key())
                        .matches();
    }

    private boolean isSorted(Taint taint) {
        return vocabulary.classify(taint) == TaintClass.RESERVED;
    }

    static Set<Taint> onAll(List<Node> nodes, Predicate<Taint> matters) {
        return nodes.get(0).taints().stream()
                .filter(taint -> matters.test(taint)
                        && nodes.stream().allMatch(node -> node.taints().contains(taint)))
                .collect(Collectors.toUnmodifiableSet());
    }
}
