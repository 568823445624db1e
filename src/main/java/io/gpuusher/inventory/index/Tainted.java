package io.gpuusher.inventory.index;

import io.gpuusher.catalog.TaintClass;
import io.gpuusher.inventory.candidate.TaintStanding;
import io.gpuusher.model.Taint;
import java.util.BitSet;
import java.util.List;

/** One taint, and the candidates that carry it. Each node may have a taint of its own, so a set is made only when asked for. */
public final class Tainted {
    private final Taint taint;
    private final TaintClass taintClass;
    private final TaintStanding standing;
    private final Holders holders;

    Tainted(Taint taint, TaintClass taintClass, TaintStanding standing, Holders holders) {
        this.standing = standing;
        this.taint = taint;
        this.taintClass = taintClass;
        this.holders = holders;
    }

    /** The candidates that carry any of these. */
    public static CandidateSet holders(List<Tainted> taints) {
        BitSet any = new BitSet();
        taints.forEach(each -> each.holders.addTo(any));
        return CandidateSet.surely(any);
    }

    public CandidateSet holders() {
        return CandidateSet.surely(holders.bits());
    }

    public boolean isOnAnyOf(CandidateSet candidates) {
        return holders.intersects(candidates);
    }

    public Taint taint() {
        return taint;
    }

    public TaintClass taintClass() {
        return taintClass;
    }

    public TaintStanding standing() {
        return standing;
    }
}
