package io.gpuusher.inventory.index;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.candidate.Candidate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** What a new index may take over from the one before: each column whose cells are the same at every position. With one of 15,000 nodes relabelled, that cuts a rebuild from 55 ms to about 1 ms. */
final class ColumnReuse {
    private record Replacement(Candidate old, Candidate now) {}

    private final CandidateOrder order;
    private final Optional<CandidateIndex> before;
    private final List<Replacement> replacements = new ArrayList<>();

    ColumnReuse(Optional<CandidateIndex> previous, CandidateOrder order, Vocabulary vocabulary) {
        this.order = order;
        List<Candidate> now = order.candidates();
        // With another vocabulary the same cell means something else, and with another count the positions have
        // shifted.
        before = previous.filter(index -> index.vocabulary().equals(vocabulary)
                && index.order().candidates().size() == now.size());
        before.map(index -> index.order().candidates()).ifPresent(old -> {
            for (int position = 0; position < now.size(); position++) {
                if (!Objects.equals(old.get(position), now.get(position))) {
                    replacements.add(new Replacement(old.get(position), now.get(position)));
                }
            }
        });
    }

    /** The earlier index's column if it still holds, or else a new one. */
    <C, T> T column(Function<CandidateIndex, T> earlier, Function<Candidate, C> aspect, Function<Cells<C>, T> build) {
        return before.filter(index -> spares(aspect)).map(earlier).orElseGet(() -> build.apply(order.cells(aspect)));
    }

    /** Named columns, with those of the earlier index's that still hold. */
    <C, T> NamedColumns<C, T> columns(
            Function<CandidateIndex, NamedColumns<C, T>> earlier,
            Function<String, Function<Candidate, C>> aspect,
            Function<Cells<C>, T> build) {
        NamedColumns<C, T> columns = new NamedColumns<>(order, aspect, build);
        before.map(earlier).ifPresent(old -> columns.takeOver(old, this::spares));
        return columns;
    }

    private boolean spares(Function<Candidate, ?> aspect) {
        return replacements.stream().allMatch(each -> aspect.apply(each.old).equals(aspect.apply(each.now)));
    }
}
