package io.gpuusher.inventory.index;

import io.gpuusher.model.Answer;
import io.gpuusher.model.Quantity;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** The candidates' amounts of one resource, in order, to find those that hold at least so much. */
final class AmountLadder {
    /** A set for every amount would grow with the square of the cluster, since like nodes differ by a few bytes of memory. */
    private static final int STRIDE = 64;

    record Holder(long amount, int position) {}

    /** Largest first. Arrays, since the collector need not walk them. */
    private final long[] amounts;

    private final int[] positions;

    /** The nth has the first n strides of holders, and those that hold any amount. */
    private final List<BitSet> leaders = new ArrayList<>();

    AmountLadder(List<Holder> holders, BitSet holdAny) {
        holders.sort(Comparator.comparingLong(Holder::amount).reversed());
        amounts = holders.stream().mapToLong(Holder::amount).toArray();
        positions = holders.stream().mapToInt(Holder::position).toArray();
        leaders.add(holdAny);
        for (int count = STRIDE; count <= holders.size(); count += STRIDE) {
            leaders.add(extended(leaders.size() - 1, count));
        }
    }

    private BitSet extended(int strides, int count) {
        BitSet first = CandidateSet.copy(leaders.get(strides));
        for (int at = strides * STRIDE; at < count; at++) {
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
        return extended(enough / STRIDE, enough);
    }

    long largestAmong(CandidateSet candidates) {
        if (candidates.intersects(CandidateSet.surely(leaders.get(0)))) {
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
