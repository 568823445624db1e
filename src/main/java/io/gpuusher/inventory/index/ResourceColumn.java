package io.gpuusher.inventory.index;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Capacity;
import io.gpuusher.inventory.candidate.Sharing;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Quantity;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** One resource across all candidates: who holds at least a given amount. */
public final class ResourceColumn {
    /** What a candidate surely has and what it may have; {@link Quantity#AMPLE} for any amount. */
    record Cell(long surely, long atMost, Answer grantsSeveral) {}

    private final AmountLadder surely;
    private final AmountLadder atMost;
    private final CandidateSet severalUnits;
    private final CandidateSet offered;

    ResourceColumn(Cells<Cell> cells) {
        surely = ladder(cells, Cell::surely);
        atMost = cells.where(cell -> cell.atMost > cell.surely && cell.atMost > 0)
                        .isEmpty()
                ? surely
                : ladder(cells, Cell::atMost);
        severalUnits = cells.where(cell -> cell.grantsSeveral == Answer.YES)
                .or(cells.where(cell -> cell.grantsSeveral == Answer.MAYBE).doubted());
        offered = atLeast(1);
    }

    private static AmountLadder ladder(Cells<Cell> cells, ToLongFunction<Cell> amount) {
        List<AmountLadder.Rung> holders = new ArrayList<>();
        BitSet holdAny = new BitSet();
        cells.forEach((cell, position) -> {
            long held = amount.applyAsLong(cell);
            if (held == Quantity.AMPLE) {
                holdAny.set(position);
            } else if (held >= 0) {
                holders.add(new AmountLadder.Rung(held, position));
            }
        });
        return new AmountLadder(holders, holdAny);
    }

    static Function<Candidate, Cell> aspect(String name, Vocabulary vocabulary) {
        boolean accelerator = vocabulary.isAccelerator(name);
        IdentityHashMap<Capacity.Unlisted, Answer> unlisted = new IdentityHashMap<>();
        Sharing sharing = new Sharing(name);
        return candidate -> {
            Capacity capacity = candidate.capacity();
            Long amount = capacity.amounts().get(name);
            Long bound = capacity.bounds().get(name);
            if (amount == null && bound == null) {
                Answer answer = unlisted.computeIfAbsent(capacity.unlisted(), rule -> rule.answer(name, accelerator));
                return new Cell(
                        answer == Answer.YES ? Quantity.AMPLE : -1,
                        answer == Answer.NO ? -1 : Quantity.AMPLE,
                        Answer.YES);
            }
            long sure = amount == null ? -1 : Quantity.asScheduled(name, amount);
            return new Cell(
                    sure,
                    bound == null ? sure : Math.max(sure, bound),
                    accelerator ? sharing.grantsSeveral(candidate) : Answer.YES);
        };
    }

    @SuppressWarnings("ReferenceEquality") // One ladder serves as both where nothing is in doubt.
    public CandidateSet atLeast(long amount) {
        return atMost == surely
                ? CandidateSet.surely(surely.atLeast(amount))
                : CandidateSet.between(surely.atLeast(amount), atMost.atLeast(amount));
    }

    public CandidateSet offered() {
        return offered;
    }

    /** The candidates that give one container more than one unit. */
    public CandidateSet severalUnits() {
        return severalUnits;
    }

    /** The most that one of these candidates surely holds; {@link Quantity#AMPLE} if any amount is taken to fit. */
    public long largestAmong(CandidateSet candidates) {
        return surely.largestAmong(candidates);
    }

    /** The most that one of them may hold. */
    public long boundAmong(CandidateSet candidates) {
        return atMost.largestAmong(candidates);
    }
}
