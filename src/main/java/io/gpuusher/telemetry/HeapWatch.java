package io.gpuusher.telemetry;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.Comparator;
import java.util.function.DoubleSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says when the cluster is outgrowing the memory limit, while there is still time to raise it. */
public final class HeapWatch {
    private static final Logger LOG = LoggerFactory.getLogger(HeapWatch.class);
    /** A little above this, the largest body no longer fits the chart's heap. The chart's alert has the same figure. */
    private static final double HIGH = 0.8;

    private static final double EASED = 0.75;

    private final DoubleSupplier measure;
    private volatile double share;
    private boolean warned;

    public HeapWatch(DoubleSupplier measure) {
        this.measure = measure;
    }

    /** What the last collection left in the heap's largest space, which holds the lasting objects, as a share of the most that it can hold. */
    public static double measure() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .map(MemoryPoolMXBean::getCollectionUsage)
                .filter(usage -> usage != null && usage.getMax() > 0)
                .max(Comparator.comparingLong(MemoryUsage::getMax))
                .map(usage -> (double) usage.getUsed() / usage.getMax())
                .orElse(0.0);
    }

    public double share() {
        return share;
    }

    public void check() {
        share = measure.getAsDouble();
        if (share > HIGH && !warned) {
            LOG.atWarn()
                    .addKeyValue("percent", Math.round(100 * share))
                    .log("the heap is nearly full; raise resources.limits.memory");
        }
        warned = share > (warned ? EASED : HIGH);
    }
}
