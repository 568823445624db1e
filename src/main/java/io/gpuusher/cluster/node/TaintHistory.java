package io.gpuusher.cluster.node;

import io.gpuusher.model.Taint;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The taints that a pool's nodes come with, as far as we have seen. A taint that turns up on a node later is not among them.
 *
 * @param newestNode when the newest node that we have seen was made, in seconds by the API server's clock
 * @param joinedWith the taints that this node had when we first saw it, and that the pool has had ever since
 */
public record TaintHistory(long newestNode, Set<Taint> joinedWith) {
    /** For a pool that we have never seen without the taints that all its nodes have. */
    static TaintHistory atFirstSight(List<Node> nodes, Set<Taint> onAll) {
        return new TaintHistory(nodes.stream().mapToLong(Node::created).max().orElseThrow(), onAll);
    }

    /** The history once these are the pool's nodes. */
    TaintHistory after(List<Node> nodes, Predicate<Taint> matters) {
        long newest = nodes.stream().mapToLong(Node::created).max().orElseThrow();
        if (newest > newestNode) {
            return new TaintHistory(
                    newest,
                    PoolTaints.onAll(
                            nodes.stream()
                                    .filter(node -> node.created() == newest)
                                    .toList(),
                            matters));
        }
        return new TaintHistory(
                newestNode,
                joinedWith.stream()
                        .filter(taint ->
                                nodes.stream().anyMatch(node -> node.taints().contains(taint)))
                        .collect(Collectors.toUnmodifiableSet()));
    }

    /** What two replicas know together, in either order. Until another node joins, a taint can only drop out. */
    public TaintHistory merge(TaintHistory other) {
        if (newestNode != other.newestNode) {
            return newestNode > other.newestNode ? this : other;
        }
        return new TaintHistory(
                newestNode,
                joinedWith.stream().filter(other.joinedWith::contains).collect(Collectors.toUnmodifiableSet()));
    }
}
