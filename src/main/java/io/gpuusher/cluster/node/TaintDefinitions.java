package io.gpuusher.cluster.node;

import io.gpuusher.model.Taint;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The taints that declarations and provisioners' objects list.
 *
 * @param byPool all of a pool's own
 * @param ofUnnamedPools those of objects whose nodes no pool label ties to them, such as machine sets
 */
public record TaintDefinitions(Map<String, List<Taint>> byPool, Set<Taint> ofUnnamedPools) {
    public static final TaintDefinitions NONE = new TaintDefinitions(Map.of(), Set.of());

    public static <T> TaintDefinitions ofPools(
            List<T> objects, Function<T, String> pool, Function<T, List<Taint>> taints) {
        return new TaintDefinitions(
                objects.stream().collect(Collectors.toMap(pool, taints, TaintDefinitions::both)), Set.of());
    }

    public static TaintDefinitions ofUnnamedPools(Stream<Taint> taints) {
        return new TaintDefinitions(Map.of(), taints.collect(Collectors.toSet()));
    }

    public TaintDefinitions and(TaintDefinitions other) {
        Map<String, List<Taint>> pools = new HashMap<>(byPool);
        other.byPool.forEach((pool, taints) -> pools.merge(pool, taints, TaintDefinitions::both));
        Set<Taint> unnamed = new HashSet<>(ofUnnamedPools);
        unnamed.addAll(other.ofUnnamedPools);
        return new TaintDefinitions(pools, unnamed);
    }

    private static List<Taint> both(List<Taint> first, List<Taint> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    boolean lists(String pool, Taint taint) {
        return byPool.getOrDefault(pool, List.of()).contains(taint) || ofUnnamedPools.contains(taint);
    }
}
