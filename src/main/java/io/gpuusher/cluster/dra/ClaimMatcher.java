package io.gpuusher.cluster.dra;

import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.device.Allocator;
import io.gpuusher.inventory.device.ClaimFit;
import io.gpuusher.inventory.device.ClaimView;
import io.gpuusher.inventory.device.DeviceClaim;
import io.gpuusher.inventory.device.DeviceRequest;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Answer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One claim against the layouts of a cluster. It keeps what it has worked out for as long as a node has that layout. */
final class ClaimMatcher {
    /** More views than this are each node's own, and would take too much memory to tell apart. */
    private static final int VIEWS = 64;

    /** Compared by identity, since there is one instance for each view. */
    private static final class Judged {
        final ClaimView view;
        final boolean offered;
        final Answer holds;
        final Optional<String> error;

        Judged(ClaimView view, Predicate<DeviceRequest> decisive) {
            this.view = view;
            error = Allocator.schedulerError(view);
            // The scheduler may fail on one request before it finds that another has no device.
            offered = Allocator.isOffered(view, decisive) || error.isPresent();
            holds = Allocator.answer(List.of(view), decisive);
        }
    }

    private final DeviceClaim claim;
    private final List<DeviceRequest.Option> options;
    private final List<List<Selector>> selectors;
    private final Predicate<DeviceRequest> decisive;
    private final Map<Layouts.Layout, Optional<Judged>> byLayout = new WeakHashMap<>();
    private final Map<ClaimView, Judged> views = new HashMap<>();

    /** Takes the selectors of each of the claim's options, its class's first. */
    ClaimMatcher(DeviceClaim claim, List<List<Selector>> selectors, Predicate<DeviceRequest> decisive) {
        this.claim = claim;
        this.selectors = selectors;
        this.decisive = decisive;
        options = claim.options();
    }

    Reads reads() {
        Reads constrained = new Reads(
                false,
                Stream.concat(
                                claim.constraints().stream().map(DeviceClaim.Constraint::attribute),
                                options.stream().flatMap(option -> option.capacity().keySet().stream()))
                        .map(name -> name.substring(name.indexOf('/') + 1))
                        .collect(Collectors.toSet()));
        return selectors.stream().flatMap(List::stream).map(Selector::reads).reduce(constrained, Reads::and);
    }

    /** Candidates that the budget leaves no work for answer maybe, until a later call gets to them. */
    ClaimFit fit(
            CandidateIndex index,
            Function<Candidate, Optional<Layouts.Layout>> layouts,
            ClaimJudge.RoundOfWork budget) {
        Map<Judged, CandidateSet> groups =
                index.by(candidate -> layouts.apply(candidate).flatMap(layout -> judge(layout, budget)));
        CandidateSet unknown = index.all()
                .or(index.unknownNode())
                .without(CandidateSet.anyOf(groups.values(), each -> each))
                .doubted();
        Map<String, CandidateSet> errors = new TreeMap<>();
        groups.forEach(
                (judged, candidates) -> judged.error.ifPresent(why -> errors.merge(why, candidates, CandidateSet::or)));
        return new ClaimFit(
                groups.entrySet().stream().collect(Collectors.toMap(group -> group.getKey().view, Map.Entry::getValue)),
                CandidateSet.anyOf(
                                groups.entrySet(), group -> group.getValue().atBest(Answer.of(group.getKey().offered)))
                        .or(unknown),
                CandidateSet.anyOf(groups.entrySet(), group -> group.getValue().atBest(group.getKey().holds))
                        .or(unknown),
                unknown,
                errors);
    }

    private Optional<Judged> judge(Layouts.Layout layout, ClaimJudge.RoundOfWork budget) {
        if (!byLayout.containsKey(layout) && budget.isSpent()) {
            return Optional.empty();
        }
        return byLayout.computeIfAbsent(layout, unused -> {
            ClaimView view = view(layout, budget);
            return Optional.ofNullable(
                    views.size() < VIEWS
                            ? views.computeIfAbsent(view, fresh -> new Judged(fresh, decisive))
                            : views.get(view));
        });
    }

    private ClaimView view(Layouts.Layout layout, ClaimJudge.RoundOfWork budget) {
        List<String> values = new ArrayList<>();
        SortedSet<String> failures = new TreeSet<>();
        List<ClaimView.Match> matches = layout.devices.stream()
                .map(device -> new ClaimView.Match(
                        IntStream.range(0, options.size())
                                .mapToObj(option -> suits(device, option, failures, budget))
                                .toList(),
                        claim.constraints().stream()
                                .map(constraint -> device.attribute(constraint.attribute())
                                        .map(value -> Device.text(value).startsWith("[")
                                                ? ClaimView.INCOMPARABLE
                                                : numberOf(value, values))
                                        .orElse(constraint.mayBeDerived() ? ClaimView.INCOMPARABLE : ClaimView.LACKING))
                                .toList(),
                        device.shareable(),
                        device.overlaps(),
                        false))
                .toList();
        return new ClaimView(claim, matches, layout.partial, failures.isEmpty() ? "" : failures.first());
    }

    /** As in the scheduler, the first selector that is not true ends the test. */
    private Answer suits(Device device, int option, Set<String> failures, ClaimJudge.RoundOfWork budget) {
        for (Selector selector : selectors.get(option)) {
            Selector.Evaluated result = budget.test(selector, device);
            if (result.answer() == Answer.MAYBE) {
                failures.add(result.failure());
            }
            if (result.answer() != Answer.YES) {
                return result.answer();
            }
        }
        return device.serves(options.get(option));
    }

    private static int numberOf(String value, List<String> seen) {
        if (!seen.contains(value)) {
            seen.add(value);
        }
        return seen.indexOf(value);
    }
}
