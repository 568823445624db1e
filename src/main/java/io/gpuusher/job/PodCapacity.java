package io.gpuusher.job;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.inventory.Growth;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Workload;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/**
 * How many like pods their candidates hold, when empty and fully grown. Every figure is an upper bound, and {@link Quantity#AMPLE} where we know of none.
 *
 * @param amounts what each pod takes of a node
 * @param perNode the most that may share a node, whatever its size
 */
record PodCapacity(Evaluation evaluation, CandidateSet candidates, Map<String, Long> amounts, long perNode) {
    /** For the sets that ask for accelerators and have candidates. The others have an answer of their own. */
    static Map<Workload.PodSet, PodCapacity> of(
            Map<Workload.PodSet, Evaluation> evaluations, Function<Evaluation, CandidateSet> candidatesOf) {
        Map<Workload.PodSet, PodCapacity> capacities = new HashMap<>();
        evaluations.forEach((set, evaluation) -> {
            CandidateSet candidates = candidatesOf.apply(evaluation);
            if (!candidates.isEmpty() && set.count() > 0) {
                Map<String, Long> amounts = new TreeMap<>(evaluation.demand().amounts());
                Charges.devices(set.pod(), evaluation.context().inventory().claims())
                        .forEach(
                                (name, amount) -> amounts.merge(Vocabulary.DEVICE_CLASS + name, amount, Quantity::add));
                capacities.put(set, new PodCapacity(evaluation, candidates, amounts, Quantity.AMPLE));
            }
        });
        return capacities;
    }

    Inventory inventory() {
        return evaluation.context().inventory();
    }

    CandidateIndex index() {
        return inventory().index();
    }

    /** Another scheduler may count otherwise, or share devices. */
    boolean isCounted() {
        return index().vocabulary()
                .catalog()
                .placers()
                .schedulers()
                .contains(evaluation.pod().scheduling().schedulerName());
    }

    PodCapacity oneToANode() {
        return new PodCapacity(evaluation, candidates, amounts, 1);
    }

    PodCapacity byAcceleratorsAlone() {
        Map<String, Long> accelerators = new TreeMap<>(amounts);
        accelerators.keySet().removeIf(name -> !index().vocabulary().isAccelerator(name));
        return new PodCapacity(evaluation, candidates, accelerators, perNode);
    }

    long pods() {
        return byPool().values().stream().reduce(0L, Quantity::add);
    }

    Map<String, Long> byPool() {
        Map<String, Long> pods = new TreeMap<>();
        candidates
                .positions()
                .boxed()
                .collect(Collectors.groupingBy(
                        index()::pool, Collectors.mapping(index()::candidate, Collectors.toList())))
                .forEach((pool, members) -> pods.put(pool, inPool(pool, members)));
        return pods;
    }

    private long inPool(String pool, List<Candidate> members) {
        Growth growth = inventory().pool(pool).growth();
        long now =
                members.stream().filter(Candidate::isNode).mapToLong(this::on).reduce(0, Quantity::add);
        List<Candidate> planned =
                members.stream().filter(member -> !member.isNode()).toList();
        if (planned.isEmpty() && growth.zones().size() < 2) {
            return growth.visible() ? now : Quantity.AMPLE;
        }
        OptionalLong nodes = growth.maxNodesIn(members.stream()
                .map(member -> index().vocabulary().zone(member.labels().fixed()))
                .collect(Collectors.toSet()));
        if (nodes.isPresent()) {
            return Math.max(now, Quantity.times(nodes.getAsLong(), onLargest(members)));
        }
        Map<String, List<Candidate>> byOwner = planned.stream().collect(Collectors.groupingBy(Candidate::name));
        long provisioned = byOwner.entrySet().stream()
                .mapToLong(owner ->
                        within(inventory().pool(owner.getKey()).growth().limits(), owner.getValue()))
                .reduce(0, Quantity::add);
        // A provisioner's limits include the nodes that it has made.
        return byOwner.keySet().equals(Set.of(pool))
                ? Math.max(now, provisioned)
                : growth.visible() && !planned.isEmpty() ? Quantity.add(now, provisioned) : Quantity.AMPLE;
    }

    /** The most that whole machines of these kinds hold within a provisioner's limits. Under a limit on accelerators one always counts, since it may share them once it is up. */
    private long within(Map<String, Long> limits, List<Candidate> machines) {
        long onOne = onLargest(machines);
        long pods = Math.max(onOne, fitting(name -> limits.getOrDefault(name, Quantity.AMPLE)));
        for (Map.Entry<String, Long> limit : limits.entrySet()) {
            ToLongFunction<Candidate> share = machine -> Growth.share(machine, limit.getKey());
            long least = machines.stream().mapToLong(share).min().orElse(0);
            if (least > 0
                    && limit.getValue() != Quantity.AMPLE
                    && !index().vocabulary().isAccelerator(limit.getKey())) {
                // No mix of machines does better than as many as can be had of the smallest, nor than the kind that
                // holds most for its size.
                long byDensity = machines.stream()
                        .mapToLong(machine ->
                                (long) ((double) limit.getValue() * on(machine) / share.applyAsLong(machine) + 1e-6))
                        .max()
                        .orElse(0);
                pods = Math.min(pods, Math.min(byDensity, Quantity.times(limit.getValue() / least, onOne)));
            }
        }
        return pods;
    }

    private long onLargest(List<Candidate> some) {
        return some.stream().mapToLong(this::on).max().orElse(0);
    }

    private long on(Candidate candidate) {
        return Math.min(perNode, fitting(candidate.capacity()::atMost));
    }

    private long fitting(ToLongFunction<String> available) {
        long pods = Quantity.AMPLE;
        for (Map.Entry<String, Long> needed : amounts.entrySet()) {
            long there = available.applyAsLong(needed.getKey());
            pods = there == Quantity.AMPLE ? pods : Math.min(pods, there / needed.getValue());
        }
        return pods;
    }

    /** By the value of a label, which some may lack. Absent if nodes may come with other values. */
    Optional<Map<Optional<String>, Long>> byDomain(String key) {
        boolean zonal = index().vocabulary().canonical(key).equals(Vocabulary.ZONE);
        Map<Optional<String>, Long> pods = new HashMap<>();
        for (int position : candidates.positions().toArray()) {
            Candidate candidate = index().candidate(position);
            Optional<String> value = Optional.ofNullable(
                    candidate.labels().fixed().get(zonal && !candidate.isNode() ? Vocabulary.ZONE : key));
            boolean grows = !candidate.isNode()
                    || !inventory().pool(index().pool(position)).growth().visible();
            if (grows && (!zonal || value.isEmpty())) {
                return Optional.empty();
            }
            pods.merge(value, grows ? Quantity.AMPLE : on(candidate), Quantity::add);
        }
        return Optional.of(pods);
    }

    /** Such as "8 nvidia.com/gpu". */
    String accelerators() {
        List<String> each = byAcceleratorsAlone().amounts.entrySet().stream()
                .map(amount ->
                        Quantity.format(amount.getKey(), amount.getValue()) + " " + Wording.resource(amount.getKey()))
                .toList();
        return each.isEmpty() ? "its size" : Wording.joined(each, " and ");
    }
}
