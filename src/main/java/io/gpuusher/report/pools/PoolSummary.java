package io.gpuusher.report.pools;

import static java.util.Comparator.comparingLong;

import io.gpuusher.catalog.TaintClass;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.PoolFacts;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Capacity;
import io.gpuusher.inventory.candidate.Labels;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Taint;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One pool, from all its sources.
 *
 * @param source the strongest of its sources
 * @param maxNodes null if unknown, like {@code maxGpus}
 * @param largestNode what its node with the most accelerators holds; "any" where a count is taken to fit
 */
public record PoolSummary(
        String name,
        String source,
        long nodes,
        List<String> models,
        List<String> zones,
        Map<String, String> largestNode,
        TaintLists taints,
        List<String> sources,
        @Nullable Long maxNodes,
        Gpus gpus,
        @Nullable Long maxGpus) {
    /**
     * Its taints.
     *
     * @param injected tolerated for every pod
     * @param reserved those that a pod must name the pool for, or tolerate itself
     */
    public record TaintLists(List<String> injected, List<String> reserved) {}

    static List<PoolSummary> of(
            List<Candidate> candidates, Optional<Map<String, Map<String, Long>>> usage, Inventory inventory) {
        return candidates.stream()
                .collect(Collectors.groupingBy(
                        candidate -> candidate.pool(inventory.vocabulary()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(members -> summarise(members, Gpus.of(members, usage, inventory.vocabulary()), inventory))
                .toList();
    }

    /** Whether the candidate stands for nodes whose accelerators or zone we cannot tell. */
    static boolean isGuess(Candidate candidate) {
        return !candidate.doubt().isEmpty()
                && !candidate.source().equals(Source.REMEMBERED)
                && candidate.optIn().isEmpty();
    }

    private static PoolSummary summarise(List<Candidate> members, Gpus gpus, Inventory inventory) {
        Vocabulary vocabulary = inventory.vocabulary();
        Capacity biggest = members.stream()
                .map(Candidate::capacity)
                .max(Comparator.<Capacity>comparingLong(capacity -> accelerators(capacity, vocabulary)
                                .mapToLong(capacity::amount)
                                .max()
                                .orElse(0))
                        .thenComparingLong(capacity -> capacity.amount("cpu")))
                .orElseThrow();
        Map<String, String> largest = new LinkedHashMap<>();
        Stream.concat(accelerators(biggest, vocabulary), Stream.of("cpu", "memory"))
                .filter(name -> biggest.amount(name) > 0)
                .forEach(name -> largest.put(
                        name,
                        biggest.amount(name) == Quantity.AMPLE ? "any" : Quantity.format(name, biggest.amount(name))));
        Map<TaintClass, List<String>> taints = members.stream()
                .flatMap(member -> member.taints().stream().filter(taint -> !member.standing(taint).isFence()))
                .distinct()
                .sorted()
                .collect(Collectors.groupingBy(
                        vocabulary::classify, Collectors.mapping(Taint::toString, Collectors.toList())));
        String name = members.get(0).pool(vocabulary);
        List<String> sources = members.stream()
                .map(Candidate::source)
                .distinct()
                .sorted()
                .map(Source::label)
                .toList();
        OptionalLong maxNodes = inventory.pool(name).maxNodes();
        return new PoolSummary(
                name,
                sources.get(0),
                members.stream().filter(Candidate::isNode).count(),
                values(members, labels -> List.of(vocabulary.modelOrMachines(labels.fixed()))),
                values(members, labels -> labels.zones(vocabulary)),
                largest,
                new TaintLists(
                        taints.getOrDefault(TaintClass.ACCELERATOR, List.of()),
                        Stream.of(TaintClass.RESERVED, TaintClass.SYSTEM)
                                .flatMap(type -> taints.getOrDefault(type, List.of()).stream())
                                .toList()),
                sources,
                maxNodes.isPresent() ? maxNodes.getAsLong() : null,
                gpus,
                mostGpus(members, gpus, inventory.pool(name), vocabulary));
    }

    private static @Nullable Long mostGpus(List<Candidate> members, Gpus gpus, PoolFacts facts, Vocabulary vocabulary) {
        long onLargest = members.stream()
                .mapToLong(member -> Gpus.on(member, vocabulary))
                .max()
                .orElse(0);
        if (onLargest > 0 && facts.maxNodes().isPresent()) {
            return Math.max(gpus.total(), Quantity.times(facts.maxNodes().getAsLong(), onLargest));
        }
        return onLargest > 0 && facts.growth().visible() && members.stream().allMatch(Candidate::isNode)
                ? gpus.total()
                : null;
    }

    private static Stream<String> accelerators(Capacity capacity, Vocabulary vocabulary) {
        return capacity.amounts().keySet().stream()
                .filter(vocabulary::isAccelerator)
                .sorted();
    }

    private static List<String> values(List<Candidate> members, Function<Labels, List<String>> label) {
        return members.stream()
                .flatMap(member -> label.apply(member.labels()).stream())
                .filter(value -> !value.isEmpty())
                .distinct()
                .sorted()
                .toList();
    }
}
