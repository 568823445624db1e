package io.gpuusher.cluster.source;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.NodeTemplate;
import io.gpuusher.cluster.node.PoolNodeSummary;
import io.gpuusher.cluster.node.TaintDefinitions;
import io.gpuusher.cluster.pool.Pool;
import io.gpuusher.cluster.source.karpenter.NodeOverlay;
import io.gpuusher.cluster.source.karpenter.NodePool;
import io.gpuusher.cluster.source.karpenter.NodePoolCandidates;
import io.gpuusher.config.Config;
import io.gpuusher.input.Memo;
import io.gpuusher.inventory.ScaleUp;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.kube.WatchedKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Karpenter's NodePools, on AWS, Azure and EKS Auto Mode. */
final class Karpenter implements CandidateSource {
    private record Plan(NodePoolCandidates planner, NodePool pool, NodePoolCandidates.Context context) {
        List<Candidate> candidates() {
            return planner.of(pool, context);
        }
    }

    private final Memo<Vocabulary, NodePoolCandidates> planner = new Memo<>(NodePoolCandidates::new);

    /** A NodePool may have a hundred candidates, and a node that joins changes at most one NodePool's. */
    private final Map<String, Memo<Plan, List<Candidate>>> byPool = new HashMap<>();

    @Override
    public Source source() {
        return Source.KARPENTER;
    }

    @Override
    public List<? extends WatchedKind<?>> inputs() {
        return List.of(NodePool.KIND, NodeOverlay.KIND);
    }

    @Override
    public TaintDefinitions taints(SourceObjects objects, Config config, Vocabulary vocabulary) {
        return TaintDefinitions.ofPools(objects.of(NodePool.KIND), NodePool::name, NodePool::taints);
    }

    @Override
    public boolean makesPools() {
        return true;
    }

    @Override
    public List<Candidate> candidates(Evidence evidence) {
        NodePoolCandidates plans = planner.get(evidence.vocabulary());
        List<NodePool> pools = evidence.objects(NodePool.KIND);
        byPool.keySet().retainAll(pools.stream().map(NodePool::name).collect(Collectors.toSet()));
        if (pools.isEmpty()) {
            return List.of();
        }
        Map<String, Map<String, Long>> seen = evidence.seenByMachineType();
        List<String> zones = evidence.live().all(PoolNodeSummary::zones);
        List<String> regions = evidence.live().all(PoolNodeSummary::regions);
        return evidence.offerings()
                .narrow(pools.stream()
                        .flatMap(pool -> {
                            Optional<Pool> known = evidence.pools().named(pool.name());
                            List<NodeTemplate> own =
                                    known.stream().flatMap(Pool::everyTemplate).toList();
                            Set<String> keys = new HashSet<>(known.flatMap(Pool::nodeSummary)
                                    .map(PoolNodeSummary::labelKeys)
                                    .orElse(Set.of()));
                            own.forEach(
                                    template -> keys.addAll(template.labels().keySet()));
                            var context = new NodePoolCandidates.Context(
                                    evidence.objects(NodeOverlay.KIND), own, keys, seen, zones, regions);
                            return byPool
                                    .computeIfAbsent(pool.name(), unused -> new Memo<>(Plan::candidates))
                                    .get(new Plan(plans, pool, context))
                                    .stream();
                        })
                        .toList());
    }

    @Override
    public Map<String, Map<String, Long>> limits(Evidence evidence) {
        return evidence.objects(NodePool.KIND).stream()
                .collect(Collectors.toMap(NodePool::name, NodePool::limits, (first, second) -> first));
    }

    @Override
    public List<ScaleUp> scaleUps(Evidence evidence) {
        return evidence.objects(NodePool.KIND).stream().map(NodePool::scaleUp).toList();
    }
}
