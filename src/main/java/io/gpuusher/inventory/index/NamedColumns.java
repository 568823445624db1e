package io.gpuusher.inventory.index;

import io.gpuusher.inventory.candidate.Candidate;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** Columns of one sort by name, each built on first use and kept while it holds. */
final class NamedColumns<C, T> {
    /** Pods can name any key, so the columns kept for them are bounded. */
    private static final int KEPT = 256;

    private final CandidateOrder order;
    private final Function<String, Function<Candidate, C>> aspect;
    private final Function<Cells<C>, T> build;
    private final Map<String, T> kept = new ConcurrentHashMap<>();

    NamedColumns(CandidateOrder order, Function<String, Function<Candidate, C>> aspect, Function<Cells<C>, T> build) {
        this.order = order;
        this.aspect = aspect;
        this.build = build;
    }

    /** Half the room is left free, so that names which pods have stopped using cannot crowd out the others for good. */
    void takeOver(NamedColumns<C, T> earlier, Predicate<Function<Candidate, C>> spared) {
        if (earlier.kept.size() <= KEPT / 2) {
            earlier.kept.forEach((name, column) -> {
                if (spared.test(aspect.apply(name))) {
                    kept.put(name, column);
                }
            });
        }
    }

    T get(String name) {
        T column = kept.get(name);
        if (column != null) {
            return column;
        }
        return kept.size() < KEPT ? kept.computeIfAbsent(name, this::built) : built(name);
    }

    private T built(String name) {
        return build.apply(order.cells(aspect.apply(name)));
    }
}
