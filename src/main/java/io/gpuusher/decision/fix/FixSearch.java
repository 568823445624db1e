package io.gpuusher.decision.fix;

import com.google.common.collect.Iterables;
import io.gpuusher.catalog.Machines;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.decision.context.DecisionContext;
import io.gpuusher.decision.demand.ComputeClassRules;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.decision.demand.Spelling;
import io.gpuusher.decision.filter.Feasibility;
import io.gpuusher.decision.filter.Filter;
import io.gpuusher.decision.filter.Funnel;
import io.gpuusher.decision.filter.Relaxation;
import io.gpuusher.decision.placement.TolerationPlanner;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Syntax;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/** Looks for the smallest change that admits a pod. Nothing is suggested that the funnel has not confirmed. */
final class FixSearch {
    private static final List<Filter> CHANGEABLE = Funnel.FILTERS.stream()
            .filter(filter -> filter.concession() != Filter.Concession.IMPOSSIBLE)
            .sorted(Comparator.comparing(Filter::concession))
            .toList();
    /** A pod that names more accelerators than this is no honest mistake, and gets no search. */
    private static final int ACCELERATORS_TRIED = 4;

    /** For the DaemonSets that a node runs too, where the pod asks for that resource. */
    private static final Map<String, Long> ROOM = Map.of("cpu", 250L, "memory", 512 * (Quantity.ONE << 20));

    private final DecisionContext context;

    FixSearch(DecisionContext context) {
        this.context = context;
    }

    /** No edits if the pod needs none; absent if none were found. It avoids the pools and zones that cannot grow just now, if another will do. */
    Optional<List<PodEdit>> find(Funnel funnel) {
        Inventory inventory = context.inventory();
        if (!inventory.usable().intersects(inventory.scaleUps().failing())
                || funnel.faults().isEmpty()) {
            return withRoom(funnel);
        }
        DecisionContext healthy =
                context.within(inventory.usable().without(inventory.scaleUps().failing()));
        return Feasibility.of(funnel.constraints().pod(), healthy)
                .funnel()
                .filter(there -> !there.constraints().offering().isEmpty())
                .flatMap(new FixSearch(healthy)::withRoom)
                .or(() -> withRoom(funnel));
    }

    /** Where it can, the fix leaves room for DaemonSets. */
    private Optional<List<PodEdit>> withRoom(Funnel funnel) {
        Map<String, Long> room = new HashMap<>(ROOM);
        room.keySet().retainAll(funnel.constraints().demand().amounts().keySet());
        return room.isEmpty()
                ? search(funnel)
                : Feasibility.of(funnel.constraints().pod().needing(room), context)
                        .funnel()
                        .flatMap(this::search)
                        .or(() -> search(funnel));
    }

    private Optional<List<PodEdit>> search(Funnel funnel) {
        if (funnel.faults().isEmpty()) {
            return Optional.of(List.of());
        }
        return funnel.constraints().offering().isEmpty()
                ? withOtherAccelerators(funnel.constraints())
                : withOtherPlacement(funnel);
    }

    /** Relaxes one step if that is enough, else the failing ones, else all that the pod's author can change. */
    private Optional<List<PodEdit>> withOtherPlacement(Funnel funnel) {
        Pod pod = funnel.constraints().pod();
        Set<Filter> failing = funnel.faults().stream()
                .map(Funnel.Stage::filter)
                .filter(CHANGEABLE::contains)
                .collect(Collectors.toSet());
        Set<Set<Filter>> relaxations = new LinkedHashSet<>();
        CHANGEABLE.stream().filter(failing::contains).forEach(filter -> relaxations.add(Set.of(filter)));
        CHANGEABLE.forEach(filter -> relaxations.add(Set.of(filter)));
        relaxations.add(failing);
        relaxations.add(Set.copyOf(CHANGEABLE));
        Optional<List<PodEdit>> behindAFence = Optional.empty();
        for (Set<Filter> relaxed : relaxations) {
            for (List<PodEdit> proposal : Relaxation.proposals(funnel, relaxed)) {
                Feasibility fixed = Feasibility.of(pod.with(proposal), context);
                if (fixed.isPossible()
                        && fixed.funnel().filter(FixSearch::leadsOnlyToFences).isEmpty()) {
                    return Optional.of(proposal);
                }
                if (fixed.isPossible() && behindAFence.isEmpty()) {
                    behindAFence = Optional.of(proposal);
                }
            }
        }
        return behindAFence;
    }

    static boolean leadsOnlyToFences(Funnel fixed) {
        return fixed.remaining().answer() != Answer.YES
                && fixed.remaining().isWithin(new TolerationPlanner(fixed.constraints()).fenced());
    }

    private Optional<List<PodEdit>> withOtherAccelerators(PodConstraints constraints) {
        Pod pod = constraints.pod();
        for (String name : Iterables.limit(ComputeClassRules.unselected(constraints), ACCELERATORS_TRIED)) {
            List<PodEdit> selecting = List.of(new PodEdit.SetSelector(Vocabulary.COMPUTE_CLASS, name));
            if (Feasibility.of(pod.with(selecting), context).isPossible()) {
                return Optional.of(selecting);
            }
        }
        List<String> requested = constraints.demand().acceleratorNames().stream()
                .filter(constraints.demand().amounts()::containsKey)
                .toList();
        List<String> offered = constraints.index().offeredAccelerators().stream()
                .filter(Syntax::isExtendedResource)
                .toList();
        if (requested.isEmpty() || requested.size() > ACCELERATORS_TRIED || offered.isEmpty()) {
            return Optional.empty();
        }
        for (String kept : requested.stream()
                .sorted(Comparator.comparing(name -> !offered.contains(name)))
                .toList()) {
            List<PodEdit> edits = new ArrayList<>();
            requested.stream()
                    .filter(name -> !name.equals(kept))
                    .forEach(name -> edits.addAll(PodEdit.renames(pod, name, null)));
            if (!offered.contains(kept)) {
                Optional<String> substitute = substitute(kept, offered);
                if (substitute.isEmpty()) {
                    continue;
                }
                edits.addAll(PodEdit.renames(pod.with(edits), kept, substitute.get()));
            }
            Optional<List<PodEdit>> rest = Feasibility.of(pod.with(edits), context)
                    .funnel()
                    .filter(next -> !next.constraints().offering().isEmpty())
                    .flatMap(this::search);
            if (rest.isPresent()) {
                edits.addAll(rest.get());
                return Optional.of(edits);
            }
        }
        return Optional.empty();
    }

    /** The same vendor's, since the image would not run on another's. For a slice: the nearest that is as large, else a whole GPU, else the largest. */
    private Optional<String> substitute(String wanted, List<String> offered) {
        Vocabulary vocabulary = context.inventory().vocabulary();
        List<String> own = offered.stream()
                .filter(name -> vocabulary.taintKey(name).equals(vocabulary.taintKey(wanted)))
                .toList();
        ToIntFunction<String> gib = name -> Machines.sliceGib(name).orElse(Integer.MAX_VALUE);
        int least = own.stream()
                .mapToInt(gib)
                .filter(size -> size >= gib.applyAsInt(wanted))
                .min()
                .orElseGet(() -> own.stream().mapToInt(gib).max().orElse(0));
        return own.isEmpty()
                ? Optional.empty()
                : Optional.of(Spelling.closest(
                        wanted,
                        own.stream()
                                .filter(name -> gib.applyAsInt(name) == least)
                                .toList()));
    }

    static List<PodEdit> corrections(Pod pod, ResourceDemand demand) {
        List<PodEdit> edits = new ArrayList<>();
        demand.typos()
                .forEach((name, corrections) ->
                        edits.addAll(PodEdit.renames(pod.with(edits), name, corrections.get(0))));
        return edits;
    }
}
