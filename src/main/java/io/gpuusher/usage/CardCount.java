package io.gpuusher.usage;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.model.Quantity;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Some nodes' accelerators, in one unit.
 *
 * @param used null, like {@code free} and {@code largest}, if the pods cannot be listed or a sharing layer keeps its own books
 * @param free on the nodes that are ready and schedulable
 * @param largest the most that is free on one node
 * @param unavailable those that are unhealthy, or idle on a node that takes no pods
 */
public record CardCount(
        long total,
        @Nullable Long used,
        @Nullable Long free,
        @Nullable Long largest,
        long unavailable) {
    public static final CardCount NONE = new CardCount(0, 0L, 0L, 0L, 0);

    public static final CardCount UNKNOWN = new CardCount(0, null, null, null, 0);

    /** @param podsAreKnown whether all that runs on the node has been seen */
    private static CardCount of(NodeUsage node, String resource, boolean podsAreKnown, Vocabulary vocabulary) {
        long total = node.node().capacity().amount(resource) / Quantity.ONE;
        long used = Math.min(total, node.used(resource) / Quantity.ONE);
        long free = node.node().isUsableNow(vocabulary) ? node.unheld(resource) / Quantity.ONE : 0;
        long unavailable = Math.max(0, total - used - free);
        return podsAreKnown && !node.isSharedByOthers(resource, vocabulary)
                ? new CardCount(total, used, free, free, unavailable)
                : new CardCount(total, null, null, null, unavailable);
    }

    /** Over all the units in which the node's accelerators are counted. */
    public static CardCount of(NodeUsage node, boolean podsAreKnown, Vocabulary vocabulary) {
        return node.units(vocabulary).stream()
                .map(unit -> of(node, unit, podsAreKnown, vocabulary))
                .reduce(NONE, CardCount::plus);
    }

    public CardCount plus(CardCount other) {
        return new CardCount(
                total + other.total,
                both(used, other.used, Long::sum),
                both(free, other.free, Long::sum),
                both(largest, other.largest, Math::max),
                unavailable + other.unavailable);
    }

    private static @Nullable Long both(@Nullable Long first, @Nullable Long second, BinaryOperator<Long> combine) {
        return first == null || second == null ? null : combine.apply(first, second);
    }
}
