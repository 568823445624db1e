package io.gpuusher.cluster.dra;

import static java.util.Objects.requireNonNull;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.device.ClaimFit;
import io.gpuusher.inventory.device.Claims;
import io.gpuusher.inventory.device.DeviceClaim;
import io.gpuusher.inventory.device.DeviceRequest;
import io.gpuusher.inventory.index.CandidateIndex;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Evaluates every claim for an accelerator ahead of its pods, so that no request waits for CEL. Not thread-safe. */
public final class ClaimJudge {
    /** Tenants write claims, so what they can make us keep is bounded. Those past a bound are not evaluated. */
    private static final int CLAIMS = 256;

    private static final int CLAIMS_PER_NAMESPACE = 64;
    private static final int SELECTOR_CHARACTERS = 64 << 10;

    /** Nodes times the distinct sets of attributes that claims read. */
    private static final int LAYOUTS = 60_000;

    /** The work of one round, after which the inventory goes out without the rest. */
    static final class RoundOfWork {
        private long left = 2_000_000;

        boolean isSpent() {
            return left <= 0;
        }

        Selector.Evaluated test(Selector selector, Device device) {
            // A node in hand is finished if it can be, but one of many devices and costly selectors is given up.
            if (left < -2_000_000) {
                return Selector.Evaluated.maybe("is too costly to evaluate here");
            }
            long before = selector.spent();
            Selector.Evaluated result = selector.test(device);
            left -= 10 + selector.spent() - before;
            return result;
        }
    }

    private final DeviceClasses classes;
    private final Vocabulary vocabulary;
    private final Map<String, Selector> selectors = new HashMap<>();
    private final Map<DeviceClaim, ClaimMatcher> matchers = new HashMap<>();
    private final Map<Reads, Layouts> layouts = new HashMap<>();
    private int unfinishedRounds;
    private boolean finished = true;

    public ClaimJudge(DeviceClasses classes, Vocabulary vocabulary) {
        this.classes = classes;
        this.vocabulary = vocabulary;
    }

    /** It goes up whenever a round leaves work for the next. */
    public int unfinishedRounds() {
        return unfinishedRounds;
    }

    public boolean isFinished() {
        return finished;
    }

    public Claims judge(Map<String, DeviceClaim> byReference, DeviceTracker tracker, CandidateIndex index) {
        List<String> names = List.copyOf(classes.byName().keySet());
        Set<DeviceClaim> wanted = wanted(byReference);
        matchers.keySet().retainAll(wanted);
        selectors
                .keySet()
                .retainAll(wanted.stream().flatMap(this::everyExpression).collect(Collectors.toSet()));
        layouts.keySet()
                .retainAll(matchers.values().stream().map(ClaimMatcher::reads).collect(Collectors.toSet()));
        if (wanted.isEmpty()) {
            finished = true;
            return new Claims(names, byReference, Map.of(), Map.of());
        }
        Function<Candidate, Optional<NodeDevices>> devices = tracker.among(index);
        Map<DeviceClaim, ClaimFit> fits = new HashMap<>();
        RoundOfWork budget = new RoundOfWork();
        // Those that read least go first: they are the usual ones, and the cheapest.
        wanted.forEach(claim -> matchers.computeIfAbsent(claim, this::matcher));
        for (DeviceClaim claim : wanted.stream()
                .sorted(Comparator.comparing(
                        each -> requireNonNull(matchers.get(each)).reads().everything()))
                .toList()) {
            ClaimMatcher matcher = requireNonNull(matchers.get(claim));
            if (layouts.containsKey(matcher.reads())
                    || (long) layouts.size() * index.nodes().count() < LAYOUTS) {
                Layouts read = layouts.computeIfAbsent(matcher.reads(), Layouts::new);
                fits.put(
                        claim,
                        matcher.fit(index, candidate -> devices.apply(candidate).map(read::of), budget));
            }
        }
        finished = !budget.isSpent();
        unfinishedRounds += finished ? 0 : 1;
        return new Claims(
                names,
                byReference,
                fits,
                index.by(candidate -> devices.apply(candidate).map(NodeDevices::description)));
    }

    private Set<DeviceClaim> wanted(Map<String, DeviceClaim> byReference) {
        Set<DeviceClaim> wanted = new LinkedHashSet<>();
        Map<String, Integer> perNamespace = new HashMap<>();
        Set<String> expressions = new HashSet<>();
        long characters = 0;
        for (Map.Entry<String, DeviceClaim> entry : new TreeMap<>(byReference).entrySet()) {
            DeviceClaim claim = entry.getValue();
            if (wanted.size() < CLAIMS
                    && !wanted.contains(claim)
                    && Claims.isJudged(claim, vocabulary)
                    && claim.options().stream()
                            .allMatch(option -> classes.byName().containsKey(option.deviceClass()))
                    && perNamespace.merge(entry.getKey().split("/", 3)[1], 1, Integer::sum) <= CLAIMS_PER_NAMESPACE) {
                List<String> fresh = everyExpression(claim)
                        .distinct()
                        .filter(each -> !expressions.contains(each))
                        .toList();
                long more = fresh.stream().mapToLong(String::length).sum();
                if (characters + more <= SELECTOR_CHARACTERS) {
                    characters += more;
                    expressions.addAll(fresh);
                    wanted.add(claim);
                }
            }
        }
        return wanted;
    }

    private Stream<String> everyExpression(DeviceClaim claim) {
        return claim.options().stream().flatMap(this::expressions);
    }

    private Stream<String> expressions(DeviceRequest.Option option) {
        return Stream.concat(
                requireNonNull(classes.byName().get(option.deviceClass())).selectors().stream(),
                option.selectors().stream());
    }

    private ClaimMatcher matcher(DeviceClaim claim) {
        return new ClaimMatcher(
                claim,
                claim.options().stream()
                        .map(option -> expressions(option)
                                .map(each -> selectors.computeIfAbsent(each, Selector::compile))
                                .toList())
                        .toList(),
                Claims.forAccelerators(vocabulary));
    }
}
