package io.gpuusher.decision;

import io.gpuusher.config.Config;
import io.gpuusher.decision.demand.AnnotationRules;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.decision.filter.Feasibility;
import io.gpuusher.decision.filter.Funnel;
import io.gpuusher.decision.fix.Explainer;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Denial;
import io.gpuusher.decision.message.Warning;
import io.gpuusher.decision.placement.Placement;
import io.gpuusher.decision.placement.PreferencePlanner;
import io.gpuusher.decision.placement.RuntimeClassPlanner;
import io.gpuusher.decision.placement.SelectorPlanner;
import io.gpuusher.decision.placement.TolerationPlanner;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Answer;
import io.gpuusher.model.PlacedRecord;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The one decision that both webhooks and every command share. */
public final class Decider {
    private Decider() {}

    /** Judges the pod as it would be with the returned placement added. */
    public static Decision decide(Pod pod, Snapshot snapshot) {
        Optional<String> excess = Budget.excess(pod, snapshot);
        if (excess.isPresent()) {
            ResourceDemand demand = ResourceDemand.of(pod, snapshot.inventory());
            return Decision.admit(
                    demand,
                    Placement.NONE,
                    isOfInterest(pod, demand) ? List.of(Budget.warning(excess.get())) : List.of());
        }

        // A selector that we added unasked is judged afresh, since a later webhook may have sent the pod elsewhere.
        Map<String, String> ours = new TreeMap<>(PlacedRecord.of(pod).unaskedSelectors());
        ours.entrySet()
                .retainAll(
                        PodConstraints.isInjecting(pod, snapshot.inventory())
                                ? pod.scheduling().nodeSelector().entrySet()
                                : Set.of());
        Pod own = pod.with(ours.keySet().stream()
                .<PodEdit>map(key -> new PodEdit.SetSelector(key, null))
                .toList());
        Decision decision = withRuntimeClass(own, snapshot);
        return decision.placing(
                PolicyStage.confining(own, decision.placement(), snapshot).reconsidering(ours));
    }

    /** Whether a pod that cannot be judged may have needed it. */
    public static boolean isOfInterest(Pod pod, ResourceDemand demand) {
        return !demand.accelerators().isEmpty()
                || !demand.typos().isEmpty()
                || !pod.deviceClaims().isEmpty();
    }

    /** A class is left out if its selector or its overhead would cost the pod its place. */
    private static Decision withRuntimeClass(Pod pod, Snapshot snapshot) {
        Decision plain = decideOwn(pod, snapshot);
        return RuntimeClassPlanner.plan(pod, plain.demand(), snapshot)
                .map(runtime -> {
                    Decision classed = decideOwn(pod.with(runtime.edits()), snapshot);
                    return classed.denial() == null
                                    && classed.warnings().size()
                                            <= plain.warnings().size()
                            ? classed.placing(classed.placement().and(List.of(runtime)))
                            : plain;
                })
                .orElse(plain);
    }

    private static Decision decideOwn(Pod submitted, Snapshot snapshot) {
        Feasibility feasibility = Feasibility.of(submitted, snapshot);
        Pod pod = feasibility.pod();
        ResourceDemand demand = feasibility.demand();
        List<Warning> warnings = new ArrayList<>(UnverifiedWarnings.unheardOf(pod, demand));
        if (!pod.deviceClaims().isEmpty()) {
            warnings.addAll(
                    UnverifiedWarnings.missingClasses(pod, snapshot.inventory().claims()));
        }
        if (!demand.accelerators().isEmpty()) {
            warnings.addAll(AnnotationRules.unknownKeys(pod));
        }
        Placement placement = feasibility
                .funnel()
                .map(funnel -> placement(feasibility.renames(), funnel, snapshot.config()))
                .orElseGet(() -> new Placement(feasibility.renames(), List.of(), List.of(), Map.of()));
        if (feasibility.isPossible()) {
            Optional<Funnel> doubtful =
                    feasibility.funnel().filter(funnel -> funnel.remaining().answer() == Answer.MAYBE);
            doubtful.ifPresent(funnel -> warnings.add(0, UnverifiedWarnings.about(funnel)));
            return Decision.admit(demand, placement, warnings)
                    .likelyDenied(doubtful.flatMap(funnel -> byKnownPools(submitted, funnel, snapshot)));
        }
        // A wrong name or annotation stays wrong whoever places the pod, and however little we know of the nodes.
        return Decision.deny(demand, placement, warnings, Explainer.denial(feasibility, snapshot))
                .bindingIf(feasibility
                        .funnel()
                        .map(funnel -> !funnel.constraints().isPlacedByOthers()
                                && snapshot.inventory().blindSpots().isEmpty())
                        .orElse(pod.placer() != Pod.Placer.DAEMON_SET));
    }

    private static Optional<Denial> byKnownPools(Pod pod, Funnel funnel, Snapshot snapshot) {
        CandidateSet known = snapshot.inventory().index().known();
        if (pod.isBound() || funnel.remaining().intersects(known)) {
            return Optional.empty();
        }
        Snapshot certain = snapshot.within(known);
        return Optional.of(Feasibility.of(pod, certain))
                .filter(feasibility -> !feasibility.isPossible())
                .map(denied -> Explainer.denial(denied, certain));
    }

    private static Placement placement(List<PodEdit.Rename> renames, Funnel funnel, Config config) {
        PodConstraints constraints = funnel.constraints();
        TolerationPlanner planner = new TolerationPlanner(constraints);
        List<Placement.Written> asked = constraints.injecting() ? SelectorPlanner.asked(constraints) : List.of();
        if (!funnel.faults().isEmpty()) {
            CandidateSet nearest = funnel.faults().get(0).entered().and(constraints.offering());
            return new Placement(renames, planner.toReach(nearest, false), asked, Map.of());
        }
        boolean selecting = constraints.injecting() && config.addSelectors();
        return new Placement(
                        renames,
                        planner.toReach(funnel.remaining(), true),
                        asked,
                        selecting ? SelectorPlanner.agreed(constraints, funnel.remaining()) : Map.of())
                .and(PreferencePlanner.plan(constraints, funnel.remaining(), config.prefer()));
    }

    /** Judges the pod as it stands, for when nothing more will be added to it. */
    public static Decision decideFinal(Pod pod, Snapshot snapshot) {
        Decision patched = decide(pod, snapshot);
        Placement missing = patched.placement();
        if (patched.denial() != null || missing.isEmpty()) {
            return patched;
        }
        Decision standing = decide(pod.uninjected(), snapshot);
        if (standing.denial() != null || missing.asked().isEmpty()) {
            return standing;
        }
        Warning unwritten =
                Code.UNVERIFIED.warn("The pod was not patched, so it may run outside what it asks for; it lacks: "
                        + missing.asked().get(0).account() + ".");
        return Decision.admit(
                        standing.demand(),
                        standing.placement(),
                        Stream.concat(standing.warnings().stream(), Stream.of(unwritten))
                                .toList())
                .likelyDenied(standing.likelyDenial());
    }

    /** The funnel step by step, for people. Empty for a pod that asks for no accelerator, or is past the budget. */
    public static Optional<Trace> trace(Pod pod, Snapshot snapshot) {
        return Budget.excess(pod, snapshot).isPresent()
                ? Optional.empty()
                : Feasibility.of(pod, snapshot).funnel().map(Trace::of);
    }
}
