package io.gpuusher.inventory.index;

import static java.util.Objects.requireNonNull;

import io.gpuusher.model.Answer;
import io.gpuusher.model.Quantity;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The candidates' amounts of one resource, in order, to find those that hold at least so much. */
final class AmountLadder {
    /** A set for every amount would grow with the square of the cluster, since like nodes differ by a few bytes of memory. */
    private static final int RUNGS = 64;

    record Rung(long amount, int position) {}

    /** Largest first. Arrays, since the collector need not walk them. */
    private final long[] amounts;

    private final int[] positions;

    /** By a count of the first holders, those and the ones that hold any amount. Each count is where an amount ends, since no question stops elsewhere. */
    private final NavigableMap<Integer, BitSet> leaders = new TreeMap<>();

    AmountLadder(List<Rung> holders, BitSet holdAny) {
        holders.sort(Comparator.comparingLong(Rung::amount).reversed());
        amounts = holders.stream().mapToLong(Rung::amount).toArray();
        positions = holders.stream().mapToInt(Rung::position).toArray();
        leaders.put(0, holdAny);
        int stride = amounts.length / RUNGS + 1;
        for (int count = 1, last = 0; count <= amounts.length; count++) {
            if (count - last >= stride && (count == amounts.length || amounts[count] < amounts[count - 1])) {
                leaders.put(count, first(count));
                last = count;
            }
        }
    }

    private BitSet first(int count) {
        Map.Entry<Integer, BitSet> rung = requireNonNull(leaders.floorEntry(count));
        if (rung.getKey() == count) {
            return rung.getValue();
        }
        BitSet first = CandidateSet.copy(rung.getValue());
        for (int at = rung.getKey(); at < count; at++) {
            first.set(positions[at]);
        }
        return first;
    }

    BitSet atLeast(long amount) {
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
        return first(enough);
    }

    long largestAmong(CandidateSet candidates) {
        if (candidates.intersects(CandidateSet.surely(first(0)))) {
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
