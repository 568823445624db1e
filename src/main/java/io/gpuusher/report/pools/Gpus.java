package io.gpuusher.report.pools;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.model.Quantity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The accelerators of some candidates' live nodes, counted as they are advertised.
 *
 * @param used null, like {@code free}, if the pods cannot be listed or the devices are handed out by claims
 * @param free on the nodes that are schedulable now
 */
public record Gpus(
        long total, @Nullable Long used, @Nullable Long free) {
    /** The usage is what the pods on each node ask for. */
    static Gpus of(List<Candidate> members, Optional<Map<String, Map<String, Long>>> usage, Vocabulary vocabulary) {
        long total = 0;
        long used = 0;
        long free = 0;
        boolean known = usage.isPresent();
        for (Candidate node : members.stream().filter(Candidate::isNode).toList()) {
            Map<String, Long> asked = usage.orElse(Map.of()).getOrDefault(node.name(), Map.of());
            Map<String, Long> devices = devices(node, vocabulary);
            long taken = devices.keySet().stream()
                    .mapToLong(name -> asked.getOrDefault(name, 0L) / Quantity.ONE)
                    .sum();
            long held = on(node, vocabulary);
            total += held;
            used += taken;
            free += node.isUsableNow(vocabulary) ? Math.max(0, held - taken) : 0;
            known &= devices.keySet().stream().noneMatch(Gpus::isClaimed);
        }
        return new Gpus(total, known ? used : null, known ? free : null);
    }

    /** 0 if no count is known. */
    static long on(Candidate candidate, Vocabulary vocabulary) {
        return devices(candidate, vocabulary).values().stream()
                .mapToLong(amount -> amount / Quantity.ONE)
                .sum();
    }

    /** A device may show under a plugin's name and under several classes, so the classes count only where there is nothing else, and only once. */
    private static Map<String, Long> devices(Candidate candidate, Vocabulary vocabulary) {
        Map<String, Long> all = new TreeMap<>(candidate.capacity().accelerators(vocabulary));
        all.values().removeIf(amount -> amount == Quantity.AMPLE);
        Optional<Map<String, Long>> largestClass = all.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(each -> Map.of(each.getKey(), each.getValue()));
        all.keySet().removeIf(Gpus::isClaimed);
        return all.isEmpty() ? largestClass.orElse(all) : all;
    }

    private static boolean isClaimed(String name) {
        return name.startsWith(Vocabulary.DEVICE_CLASS);
    }
}
