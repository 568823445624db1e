package io.gpuusher.inventory.index;

import io.gpuusher.model.Answer;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The positions that have one value of a label, or one taint. A few are kept as a list: a bit set for each host name would grow with the square of the cluster. */
final class Holders {
    private static final int FEW = 16;
    private static final int[] NONE = {};

    private int[] few = NONE;
    private @Nullable BitSet many;

    /** In ascending order, and only while the column is being built. */
    void add(int position) {
        if (many == null && few.length < Math.min(FEW, position / Long.SIZE)) {
            few = Arrays.copyOf(few, few.length + 1);
            few[few.length - 1] = position;
        } else {
            many = bits();
            many.set(position);
            few = NONE;
        }
    }

    void addTo(BitSet others) {
        if (many != null) {
            others.or(many);
        }
        for (int position : few) {
            others.set(position);
        }
    }

    boolean intersects(CandidateSet candidates) {
        for (int position : few) {
            if (candidates.answer(position) != Answer.NO) {
                return true;
            }
        }
        return many != null && candidates.intersects(CandidateSet.surely(many));
    }

    BitSet bits() {
        if (many != null) {
            return many;
        }
        BitSet bits = new BitSet(few.length == 0 ? 0 : few[few.length - 1] + 1);
        addTo(bits);
        return bits;
    }
}
