package io.gpuusher.availability;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Growth;
import io.gpuusher.inventory.ScaleUp;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.model.Quantity;
import io.gpuusher.usage.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code scaling-up}, {@code scale-up-failing} and {@code at-maximum}: what becomes of each fitting pool that can change its size. */
final class PoolGrowth {
    private static final int POOLS_NAMED = 3;

    /** What an Event about the pod means, by a part of its reason or message. The first that fits counts. */
    private static final List<Map.Entry<Pattern, Cause>> SIGNS = List.of(
            Map.entry(Pattern.compile("^(TriggeredScaleUp|Nominated):"), Cause.SCALING_UP),
            Map.entry(
                    Pattern.compile(
                            "^FailedScaleUp:|in backoff after failed scale-up|not ready for scale-up|required offering"),
                    Cause.SCALE_UP_FAILING),
            Map.entry(
                    Pattern.compile(
                            "max node group size reached|max total nodes|exceeded quota:|exceed limits for nodepool|node limits have been exhausted"),
                    Cause.AT_MAXIMUM),
            Map.entry(Pattern.compile("^(NotTriggerScaleUp|FailedScheduling):"), Cause.UNKNOWN));

    private final Waiter waiter;
    private final Usage usage;
    private final CandidateIndex index;

    PoolGrowth(Waiter waiter, Usage usage) {
        this.waiter = waiter;
        this.usage = usage;
        index = waiter.inventory().index();
    }

    /** What the pools' own objects say. Hope comes first: one pool that is growing is enough. */
    List<Reason> ofPools() {
        Map<String, List<Candidate>> pools = waiter.evaluation()
                .remaining()
                .positions()
                .mapToObj(index::candidate)
                .filter(candidate -> usage.scaleUps().containsKey(ScaleUp.poolOf(candidate, index.vocabulary())))
                .collect(
                        groupingBy(candidate -> ScaleUp.poolOf(candidate, index.vocabulary()), TreeMap::new, toList()));
        List<Reason> reasons = pools.entrySet().stream()
                .flatMap(pool -> of(pool.getKey(), pool.getValue()))
                .toList();
        return Stream.of(Cause.SCALING_UP, Cause.SCALE_UP_FAILING, Cause.AT_MAXIMUM)
                .flatMap(cause -> reasons.stream()
                        .filter(reason -> reason.cause() == cause)
                        .limit(POOLS_NAMED))
                .toList();
    }

    /** Those reasons, corrected by what the autoscaler or Karpenter last said of this very pod. */
    List<Reason> withEvents(List<Reason> ofPools) {
        Optional<Reason> said = Lists.reverse(waiter.events(usage)).stream()
                .filter(event -> event.source().matches("cluster-autoscaler|karpenter"))
                .flatMap(event -> SIGNS.stream()
                        .filter(sign -> sign.getKey()
                                .matcher(event.reason() + ":" + event.message())
                                .find())
                        .limit(1)
                        .map(sign -> sign.getValue()
                                .because((event.source().equals("karpenter") ? "Karpenter" : "The autoscaler")
                                        + " says: " + Text.line(event.message(), 400))))
                .findFirst();
        if (said.isEmpty()
                || ofPools.stream()
                        .anyMatch(reason -> reason.cause() == said.get().cause())) {
            return ofPools;
        }
        // A pool that could grow is no hope for a pod that its autoscaler has turned down.
        List<Reason> firm = ofPools.stream()
                .filter(reason -> reason.cause() != Cause.SCALING_UP)
                .toList();
        // Its Event counts every group, also those that the pod does not fit, so a pool's own status outranks it.
        return firm.isEmpty() ? List.of(said.get()) : firm;
    }

    private Stream<Reason> of(String pool, List<Candidate> members) {
        List<Candidate> planned =
                members.stream().filter(member -> !member.isNode()).toList();
        Set<String> zones = members.stream()
                .map(member -> index.vocabulary().zone(member.labels().fixed()))
                .collect(toSet());
        Map<ScaleUp.Standing, List<ScaleUp>> states = usage.scaleUps().getOrDefault(pool, List.of()).stream()
                .filter(each -> zones.stream().anyMatch(each::isIn))
                .collect(groupingBy(ScaleUp::state));
        String name = "Pool " + Text.name(pool);
        List<Reason> reasons = new ArrayList<>();
        Optional<String> limit = planned.isEmpty() ? Optional.empty() : exhaustedLimit(pool, planned);
        if (states.containsKey(ScaleUp.Standing.IN_PROGRESS)) {
            reasons.add(Cause.SCALING_UP.because(name + size(pool) + "is adding a node."));
        } else if (states.containsKey(ScaleUp.Standing.POSSIBLE) && !planned.isEmpty() && limit.isEmpty()) {
            reasons.add(Cause.SCALING_UP.because(name + size(pool) + "may add a node for it."));
        } else if (!states.containsKey(ScaleUp.Standing.FAILING)
                && (limit.isPresent() || states.containsKey(ScaleUp.Standing.AT_MAXIMUM))) {
            reasons.add(Cause.AT_MAXIMUM.because(name + " is at "
                    + limit.map(resource -> "its limit for " + resource).orElse("its maximum size") + "."));
        }
        states.getOrDefault(ScaleUp.Standing.FAILING, List.of()).stream()
                .limit(1)
                .forEach(failure -> reasons.add(Cause.SCALE_UP_FAILING.because(name + " may add "
                        + (failure.room().isPresent()
                                ? Text.count(failure.room().getAsLong(), "node")
                                : "nodes") + ", but that has failed" + failure.failure() + ".")));
        return reasons.stream();
    }

    private String size(String pool) {
        OptionalLong most = waiter.inventory().pool(pool).maxNodes();
        return most.isPresent()
                ? " is at " + index.members(pool).and(index.nodes()).count() + " of "
                        + Text.count(most.getAsLong(), "node") + ", and "
                : " ";
    }

    /** Karpenter starts a machine only if the whole of it fits in what its pool's limits leave. */
    private Optional<String> exhaustedLimit(String pool, List<Candidate> planned) {
        Map<String, Long> used = usage.provisioned().getOrDefault(pool, Map.of());
        Map<String, Long> limits =
                new TreeMap<>(waiter.inventory().pool(pool).growth().limits());
        List<Optional<String>> exceeded = planned.stream()
                .map(machine -> limits.keySet().stream()
                        .filter(name -> Quantity.add(used.getOrDefault(name, 0L), Growth.share(machine, name))
                                > limits.getOrDefault(name, Quantity.AMPLE))
                        .findFirst())
                .toList();
        return exceeded.contains(Optional.<String>empty())
                ? Optional.empty()
                : exceeded.get(0).map(Text::name);
    }
}
