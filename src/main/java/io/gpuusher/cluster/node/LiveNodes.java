package io.gpuusher.cluster.node;

import io.gpuusher.inventory.candidate.Candidate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Function;

/**
 * The live nodes by pool and name, and what other sources need to know of them.
 *
 * @param templates of the nodes that have accelerators, or seem to
 */
public record LiveNodes(
        SortedMap<String, List<Candidate>> pools,
        List<NodeTemplate> templates,
        SortedMap<String, PoolNodeSummary> nodeSummary,
        Map<String, TaintHistory> taintHistories) {
    /** What one fact is across the whole cluster, sorted. */
    public List<String> all(Function<PoolNodeSummary, Set<String>> fact) {
        return nodeSummary.values().stream()
                .flatMap(each -> fact.apply(each).stream())
                .distinct()
                .sorted()
                .toList();
    }
}
