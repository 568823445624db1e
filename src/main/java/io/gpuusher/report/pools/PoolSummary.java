package io.gpuusher.report.pools;

import io.gpuusher.catalog.TaintClass;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.diagnosis.PoolTotals;
import io.gpuusher.inventory.Growth;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.PoolFacts;
import io.gpuusher.inventory.ScaleUp;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Capacity;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Taint;
import io.gpuusher.usage.CardCount;
import io.gpuusher.usage.NodeUsage;
import io.gpuusher.usage.Usage;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.ToLongFunction;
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
        CardCount gpus,
        @Nullable Long maxGpus,
        @Nullable Long waiting,
        List<Failure> failingScaleUps) {
    /**
     * A scale-up that is failing.
     *
     * @param code the cloud's own
     */
    public record Failure(String zone, String code, String since) {}

    /**
     * Its taints.
     *
     * @param injected tolerated for every pod
     * @param reserved those that a pod must name the pool for, or tolerate itself
     */
    public record TaintLists(List<String> injected, List<String> reserved) {}

    /** @param totals absent if the pods are unknown, and no one has counted them for us */
    static List<PoolSummary> of(
            List<Candidate> candidates, Usage usage, Optional<PoolTotals> totals, Inventory inventory) {
        return candidates.stream()
                .collect(Collectors.groupingBy(
                        candidate -> candidate.pool(inventory.vocabulary()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(members -> summarise(members, usage, totals, inventory))
                .toList();
    }

    /** The accelerators of those that are live nodes. */
    static CardCount count(List<Candidate> members, Usage usage, Vocabulary vocabulary) {
        return nodes(members, usage)
                .map(node -> CardCount.of(node, usage.knowsPods(), vocabulary))
                .reduce(usage.knowsPods() ? CardCount.NONE : CardCount.UNKNOWN, CardCount::plus);
    }

    private static Stream<NodeUsage> nodes(List<Candidate> members, Usage usage) {
        return members.stream()
                .filter(Candidate::isNode)
                .flatMap(node -> Stream.ofNullable(usage.nodes().get(node.name())));
    }

    static String model(Candidate candidate, Usage usage, Vocabulary vocabulary) {
        return nodes(List.of(candidate), usage)
                .map(node -> node.model(vocabulary))
                .findFirst()
                .orElseGet(() -> vocabulary.modelOrMachines(candidate.labels().fixed()));
    }

    /** Whether the candidate stands for nodes whose accelerators or zone we cannot tell. */
    static boolean isGuess(Candidate candidate) {
        return !candidate.doubt().isEmpty()
                && !candidate.source().equals(Source.REMEMBERED)
                && candidate.optIn().isEmpty();
    }

    private static PoolSummary summarise(
            List<Candidate> members, Usage usage, Optional<PoolTotals> totals, Inventory inventory) {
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
                .flatMap(member -> member.taints().stream()
                        .filter(taint -> !member.standing(taint).isFence()))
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
        Optional<PoolTotals.Total> total =
                totals.map(all -> all.pools().getOrDefault(name, new PoolTotals.Total(CardCount.NONE, 0)));
        CardCount gpus = usage.knowsPods() || total.isEmpty()
                ? count(members, usage, vocabulary)
                : total.get().gpus();
        List<Failure> failures = members.stream()
                .map(member -> ScaleUp.poolOf(member, vocabulary))
                .distinct()
                .flatMap(pool -> usage.scaleUps().getOrDefault(pool, List.of()).stream())
                .filter(scaleUp -> scaleUp.state() == ScaleUp.Standing.FAILING)
                .map(scaleUp -> new Failure(scaleUp.zone(), scaleUp.code(), scaleUp.since()))
                .distinct()
                .toList();
        return new PoolSummary(
                name,
                sources.get(0),
                members.stream().filter(Candidate::isNode).count(),
                values(members, member -> List.of(model(member, usage, vocabulary))),
                values(members, member -> member.labels().zones(vocabulary)),
                largest,
                new TaintLists(
                        taints.getOrDefault(TaintClass.ACCELERATOR, List.of()),
                        Stream.of(TaintClass.RESERVED, TaintClass.SYSTEM)
                                .flatMap(type -> taints.getOrDefault(type, List.of()).stream())
                                .toList()),
                sources,
                maxNodes.isPresent() ? maxNodes.getAsLong() : null,
                gpus,
                mostGpus(members, gpus, inventory.pool(name), vocabulary),
                total.map(PoolTotals.Total::waiting).orElse(null),
                failures);
    }

    private static @Nullable Long mostGpus(
            List<Candidate> members, CardCount gpus, PoolFacts facts, Vocabulary vocabulary) {
        ToLongFunction<Candidate> cards = member -> NodeUsage.units(member, vocabulary).stream()
                .mapToLong(unit -> member.capacity().amount(unit) / Quantity.ONE)
                .sum();
        long onLargest = members.stream().mapToLong(cards).max().orElse(0);
        if (onLargest == 0) {
            return null;
        }
        if (facts.maxNodes().isPresent()) {
            return Math.max(gpus.total(), Quantity.times(facts.maxNodes().getAsLong(), onLargest));
        }
        // A provisioner's limit goes furthest on the machine that takes the least of it for each card.
        OptionalLong limited = facts.growth().limits().entrySet().stream()
                .mapToLong(limit -> members.stream()
                        .mapToLong(member -> {
                            long share = Growth.share(member, limit.getKey());
                            return cards.applyAsLong(member) == 0
                                    ? 0
                                    : share == 0
                                            ? Long.MAX_VALUE
                                            : limit.getValue() / share * cards.applyAsLong(member);
                        })
                        .max()
                        .orElseThrow())
                .filter(most -> most != Long.MAX_VALUE)
                .min();
        if (limited.isPresent()) {
            return Math.max(gpus.total(), limited.getAsLong());
        }
        return facts.growth().visible() && members.stream().allMatch(Candidate::isNode) ? gpus.total() : null;
    }

    private static Stream<String> accelerators(Capacity capacity, Vocabulary vocabulary) {
        return capacity.amounts().keySet().stream()
                .filter(vocabulary::isAccelerator)
                .sorted();
    }

    private static List<String> values(List<Candidate> members, Function<Candidate, List<String>> label) {
        return members.stream()
                .flatMap(member -> label.apply(member).stream())
                .filter(value -> !value.isEmpty())
                .distinct()
                .sorted()
                .toList();
    }
}
