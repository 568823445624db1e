package io.gpuusher.inventory;

import java.util.BitSet;
import java.util.Collection;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** An answer for every candidate of an index at once, as two sets of positions. Never changed once made. */
public final class Match {
    public static final Match NONE = surely(new BitSet());

    private final BitSet possible;
    private final BitSet sure;

    private Match(BitSet possible, BitSet sure) {
        this.possible = possible;
        this.sure = sure;
    }

    static Match surely(BitSet yes) {
        return new Match(yes, yes);
    }

    static Match of(BitSet yes, BitSet maybe) {
        if (maybe.isEmpty()) {
            return surely(yes);
        }
        BitSet possible = copy(yes);
        possible.or(maybe);
        return new Match(possible, yes);
    }

    /** The candidates that match at least one of the options. */
    public static <T> Match anyOf(Collection<T> options, Function<T, Match> match) {
        Match any = NONE;
        for (T option : options) {
            any = any.isEmpty() ? match.apply(option) : any.or(match.apply(option));
        }
        return any;
    }

    public Match and(Match other) {
        return combine(other, BitSet::and);
    }

    public Match or(Match other) {
        return combine(other, BitSet::or);
    }

    /** These, but for those that {@code other} does not rule out. */
    public Match without(Match other) {
        return intersects(other) ? combine(surely(other.possible), BitSet::andNot) : this;
    }

    /** The same candidates, none better than maybe. */
    public Match doubted() {
        return new Match(possible, NONE.sure);
    }

    /** Those that answer yes, if any does; otherwise all. */
    public Match best() {
        return sure.isEmpty() ? this : surely(sure);
    }

    public boolean isEmpty() {
        return possible.isEmpty();
    }

    public boolean intersects(Match other) {
        return possible.intersects(other.possible);
    }

    public boolean isWithin(Match other) {
        return without(other).isEmpty();
    }

    public int count() {
        return possible.cardinality();
    }

    public Answer answer() {
        return sure.isEmpty() ? (isEmpty() ? Answer.NO : Answer.MAYBE) : Answer.YES;
    }

    public Answer answer(int position) {
        return sure.get(position) ? Answer.YES : possible.get(position) ? Answer.MAYBE : Answer.NO;
    }

    /** The positions that are not ruled out. */
    public IntStream positions() {
        return possible.stream();
    }

    /** The first position at or after {@code from} that is not ruled out, or -1. */
    public int next(int from) {
        return possible.nextSetBit(from);
    }

    @SuppressWarnings("ReferenceEquality") // Without doubt the two sets are one, which halves the work.
    private Match combine(Match other, BiConsumer<BitSet, BitSet> operation) {
        BitSet newPossible = copy(possible);
        operation.accept(newPossible, other.possible);
        if (possible == sure && other.possible == other.sure) {
            return surely(newPossible);
        }
        BitSet newSure = copy(sure);
        operation.accept(newSure, other.sure);
        return new Match(newPossible, newSure);
    }

    /** Not {@link BitSet#clone}, which may trim the original while another thread reads it. */
    static BitSet copy(BitSet bits) {
        BitSet copy = new BitSet(bits.length());
        copy.or(bits);
        return copy;
    }
}
