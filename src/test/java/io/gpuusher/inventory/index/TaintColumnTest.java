package io.gpuusher.inventory.index;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.model.Taint;
import io.gpuusher.support.Snapshots;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TaintColumnTest {
    private static final ThreadMXBean THREAD = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** Far down a long index, where a bit set for each of the thousand would take 125 MB. */
    @Test
    void aTaintOfOneNodeTakesNoSetOfAllNodes() {
        Vocabulary vocabulary = Snapshots.of(List.of(), "").inventory().vocabulary();
        TaintColumn.Cell untainted = new TaintColumn.Cell(Collections.emptyList(), Map.of());
        Cells<TaintColumn.Cell> cells = new Cells<>(
                1_000_000,
                at -> at < 999_000
                        ? untainted
                        : new TaintColumn.Cell(
                                List.of(new Taint("example.com/owner", "user-" + at, Taint.NO_SCHEDULE)), Map.of()));
        long before = THREAD.getCurrentThreadAllocatedBytes();
        List<Tainted> taints = TaintColumn.of(cells, vocabulary).lasting();
        CandidateSet holders = Tainted.holders(taints);
        assertThat(THREAD.getCurrentThreadAllocatedBytes() - before).isLessThan(20_000_000);
        assertThat(holders.count()).isEqualTo(1_000);
        assertThat(taints.get(7).holders().positions()).containsExactly(999_007);
    }
}
