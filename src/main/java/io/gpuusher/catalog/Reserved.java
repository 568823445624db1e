package io.gpuusher.catalog;

import io.gpuusher.model.Quantity;
import java.util.Map;
import java.util.TreeMap;

/** What a cloud keeps back of each machine, by its own formula. machines.yaml explains each part. */
public record Reserved(
        double kernel, Map<Integer, Double> cores, Map<Integer, Double> gib, Map<Integer, Integer> mibByCores) {
    /** The CPU that a node can allocate, in thousandths. */
    long cpu(Machines.Size size) {
        return Math.round((size.cpu() - byBrackets(cores, size.cpu())) * Quantity.ONE);
    }

    /** The memory that it can allocate, in thousandths of a byte. It is rounded down, since the formula is not exact. */
    long memory(Machines.Size size) {
        int fixed = mibByCores.entrySet().stream()
                .filter(step -> step.getKey() <= size.cpu())
                .mapToInt(Map.Entry::getValue)
                .max()
                .orElse(0);
        long mib = (long) ((size.gib() * (1 - kernel) - byBrackets(gib, size.gib())) * 1024) - fixed;
        long step = size.gib() < 64 ? 100 : 1024;
        return Math.max(0, mib / step * step) * (Quantity.ONE << 20);
    }

    /** Each share holds from its threshold up to the next. */
    private static double byBrackets(Map<Integer, Double> shares, double whole) {
        double taken = 0;
        double upTo = whole;
        for (Map.Entry<Integer, Double> bracket :
                new TreeMap<>(shares).descendingMap().entrySet()) {
            taken += Math.max(0, upTo - bracket.getKey()) * bracket.getValue();
            upTo = Math.min(upTo, bracket.getKey());
        }
        return taken;
    }
}
