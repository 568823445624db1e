package io.gpuusher.inventory.index;

import io.gpuusher.model.Answer;
import java.util.BitSet;
import java.util.Collection;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An answer for every candidate of an index at once, as two sets of positions. Never changed once made. */
public final class CandidateSet {
    private static final BitSet NOBODY = new BitSet();
    public static final CandidateSet NONE = surely(NOBODY);

    private final BitSet possible;
    /** Those among the possible that answer maybe. Mostly there are none, and then an operation makes one set. */
    private final BitSet doubtful;

    private CandidateSet(BitSet possible, BitSet doubtful) {
        this.possible = possible;
        this.doubtful = doubtful;
    }

    static CandidateSet surely(BitSet yes) {
        return new CandidateSet(yes, NOBODY);
    }

    public static CandidateSet at(IntStream positions) {
        return surely(positions.collect(BitSet::new, BitSet::set, BitSet::or));
    }

    /** @param maybe has none of {@code yes} */
    static CandidateSet of(BitSet yes, BitSet maybe) {
        return new CandidateSet(union(yes, maybe), maybe);
    }

    /** @param possible has all of {@code yes} */
    static CandidateSet between(BitSet yes, BitSet possible) {
        return new CandidateSet(possible, except(possible, yes));
    }

    /** The candidates that match at least one of the options. */
    public static <T> CandidateSet anyOf(Collection<T> options, Function<T, CandidateSet> match) {
        CandidateSet any = NONE;
        for (T option : options) {
            any = any.isEmpty() ? match.apply(option) : any.or(match.apply(option));
        }
        return any;
    }

    public CandidateSet and(CandidateSet other) {
        BitSet both = combined(possible, BitSet::and, other.possible);
        return new CandidateSet(both, union(among(doubtful, both), among(other.doubtful, both)));
    }

    public CandidateSet or(CandidateSet other) {
        BitSet doubts = union(doubtful, other.doubtful);
        return new CandidateSet(
                union(possible, other.possible),
                doubts.isEmpty() ? NOBODY : except(except(doubts, sure()), other.sure()));
    }

    /** These, but for those that {@code other} does not rule out. */
    public CandidateSet without(CandidateSet other) {
        return intersects(other)
                ? new CandidateSet(except(possible, other.possible), except(doubtful, other.possible))
                : this;
    }

    /** The same candidates, none better than maybe. */
    public CandidateSet doubted() {
        return new CandidateSet(possible, possible);
    }

    /** The same candidates, of which those among {@code some} are no better than maybe. */
    public CandidateSet doubting(CandidateSet some) {
        return intersects(some) ? new CandidateSet(possible, union(doubtful, among(some.possible, possible))) : this;
    }

    /** The same candidates, none better than this. */
    public CandidateSet atBest(Answer answer) {
        return answer == Answer.YES ? this : answer == Answer.MAYBE ? doubted() : NONE;
    }

    /** Those that answer yes, if any does; otherwise all. */
    public CandidateSet best() {
        return answer() == Answer.YES ? surely(sure()) : this;
    }

    public boolean isEmpty() {
        return possible.isEmpty();
    }

    public boolean intersects(CandidateSet other) {
        return possible.intersects(other.possible);
    }

    public boolean isWithin(CandidateSet other) {
        return without(other).isEmpty();
    }

    public int count() {
        return possible.cardinality();
    }

    public Answer answer() {
        return isEmpty() ? Answer.NO : possible.equals(doubtful) ? Answer.MAYBE : Answer.YES;
    }

    public Answer answer(int position) {
        return doubtful.get(position) ? Answer.MAYBE : Answer.of(possible.get(position));
    }

    /** The positions that are not ruled out. */
    public IntStream positions() {
        return possible.stream();
    }

    /** The first position at or after {@code from} that is not ruled out, or -1. */
    public int next(int from) {
        return possible.nextSetBit(from);
    }

    /** The positions that are not ruled out, as a value that can be compared. */
    public BitSet toBits() {
        return (BitSet) possible.clone();
    }

    private BitSet sure() {
        return except(possible, doubtful);
    }

    private static BitSet union(BitSet first, BitSet second) {
        if (first.isEmpty() || second.isEmpty()) {
            return first.isEmpty() ? second : first;
        }
        BitSet union = new BitSet(Math.max(first.length(), second.length()));
        union.or(first);
        union.or(second);
        return union;
    }

    private static BitSet among(BitSet bits, BitSet kept) {
        return bits.intersects(kept) ? combined(bits, BitSet::and, kept) : NOBODY;
    }

    private static BitSet except(BitSet bits, BitSet dropped) {
        return bits.intersects(dropped) ? combined(bits, BitSet::andNot, dropped) : bits;
    }

    private static BitSet combined(BitSet first, BiConsumer<BitSet, BitSet> operation, BitSet second) {
        BitSet result = copy(first);
        operation.accept(result, second);
        return result;
    }

    /** Not {@link BitSet#clone}, which may trim the original while another thread reads it. */
    static BitSet copy(BitSet bits) {
        BitSet copy = new BitSet(bits.length());
        copy.or(bits);
        return copy;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CandidateSet set && possible.equals(set.possible) && doubtful.equals(set.doubtful);
    }

    @Override
    public int hashCode() {
        return possible.hashCode();
    }
}
