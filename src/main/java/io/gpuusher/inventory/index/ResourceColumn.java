package io.gpuusher.inventory.index;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Capacity;
import io.gpuusher.inventory.candidate.Sharing;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Quantity;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One resource across all candidates: who holds at least a given amount. */
public final class ResourceColumn {
    /** A set for every amount would grow with the square of the cluster, since like nodes differ by a few bytes of memory. */
    private static final int STRIDE = 64;

    /** @param unlisted the answer for a candidate that has no amount */
    record Cell(@Nullable Long amount, Answer unlisted, Answer grantsSeveral) {}

    private record Holder(long amount, int position) {}

    /** The holders' amounts, largest first, and their positions. Arrays, since the collector need not walk them. */
    private final long[] amounts;

    private final int[] positions;
    /** The nth has the first n strides of holders, and those whose amount is taken to fit. */
    private final List<BitSet> leaders = new ArrayList<>();

    private final BitSet unlistedYes = new BitSet();
    private final BitSet unlistedMaybe = new BitSet();
    private final CandidateSet severalUnits;
    private final CandidateSet everyHolder;
    private final CandidateSet offered;

    ResourceColumn(Cells<Cell> cells) {
        BitSet severalYes = new BitSet();
        BitSet severalMaybe = new BitSet();
        List<Holder> holders = new ArrayList<>();
        cells.forEach((cell, position) -> {
            if (cell.amount != null) {
                holders.add(new Holder(cell.amount, position));
            }
            mark(position, cell.unlisted, unlistedYes, unlistedMaybe);
            mark(position, cell.grantsSeveral, severalYes, severalMaybe);
        });
        holders.sort(Comparator.comparingLong(Holder::amount).reversed());
        amounts = holders.stream().mapToLong(Holder::amount).toArray();
        positions = holders.stream().mapToInt(Holder::position).toArray();
        leaders.add(unlistedYes);
        for (int count = STRIDE; count <= holders.size(); count += STRIDE) {
            leaders.add(extended(leaders.size() - 1, count));
        }
        severalUnits = CandidateSet.of(severalYes, severalMaybe);
        everyHolder = first(amounts.length);
        offered = atLeast(1);
    }

    static Function<Candidate, Cell> aspect(String name, Vocabulary vocabulary) {
        boolean accelerator = vocabulary.isAccelerator(name);
        IdentityHashMap<Capacity.Unlisted, Cell> unlisted = new IdentityHashMap<>();
        Sharing sharing = new Sharing(name);
        return candidate -> {
            Long amount = candidate.capacity().amounts().get(name);
            return amount == null
                    ? unlisted.computeIfAbsent(
                            candidate.capacity().unlisted(),
                            rule -> new Cell(null, rule.answer(name, accelerator), Answer.YES))
                    : new Cell(
                            Quantity.asScheduled(name, amount),
                            Answer.NO,
                            accelerator ? sharing.grantsSeveral(candidate) : Answer.YES);
        };
    }

    private static void mark(int position, Answer answer, BitSet yes, BitSet maybe) {
        if (answer != Answer.NO) {
            (answer == Answer.YES ? yes : maybe).set(position);
        }
    }

    private BitSet extended(int strides, int count) {
        BitSet first = CandidateSet.copy(leaders.get(strides));
        for (int at = strides * STRIDE; at < count; at++) {
            first.set(positions[at]);
        }
        return first;
    }

    private CandidateSet first(int count) {
        return CandidateSet.of(extended(count / STRIDE, count), unlistedMaybe);
    }

    public CandidateSet atLeast(long amount) {
        int enough = 0;
        int tooSmall = amounts.length;
        while (enough < tooSmall) {
            int middle = (enough + tooSmall) >>> 1;
            if (amounts[middle] >= amount) {
                enough = middle + 1;
            } else {
                tooSmall = middle;
            }
        }
        return enough == amounts.length ? everyHolder : first(enough);
    }

    public CandidateSet offered() {
        return offered;
    }

    /** The candidates that give one container more than one unit. */
    public CandidateSet severalUnits() {
        return severalUnits;
    }

    /** The most that one of these candidates holds; {@link Quantity#AMPLE} if one's amount is unknown. */
    public long largestAmong(CandidateSet candidates) {
        if (candidates.intersects(CandidateSet.surely(unlistedYes))
                || candidates.intersects(CandidateSet.surely(unlistedMaybe))) {
            return Quantity.AMPLE;
        }
        for (int at = 0; at < amounts.length; at++) {
            if (candidates.answer(positions[at]) != Answer.NO) {
                return amounts[at];
            }
        }
        return 0;
    }
}
