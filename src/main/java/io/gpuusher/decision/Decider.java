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
import java.util.TreeMap;
import java.util.stream.Stream;

/** The one decision that both webhooks and every command share. */
public final class Decider {
    private Decider() {}

    /** Judges the pod as it would be with the returned placement added. */
    public static Decision decide(Assessment subject) {
        Pod pod = subject.pod();
        Snapshot snapshot = subject.snapshot();
        Optional<String> excess = subject.excess();
        if (excess.isPresent()) {
            ResourceDemand demand = subject.demand();
            return Decision.admit(
                    demand,
                    Placement.NONE,
                    isOfInterest(pod, demand) ? List.of(Budget.warning(excess.get())) : List.of());
        }

        // A selector that we added unasked is judged afresh, since a later webhook may have sent the pod elsewhere.
        Map<String, String> ours = addedUnasked(pod, snapshot);
        List<PodEdit> removals = new ArrayList<>();
        ours.keySet().forEach(key -> removals.add(new PodEdit.SetSelector(key, null)));
        Assessment own = subject.with(removals);
        Decision decision = withRuntimeClass(own);
        return decision.placing(PolicyStage.confining(own, decision.placement()).reconsidering(ours));
    }

    public static Decision decide(Pod pod, Snapshot snapshot) {
        return decide(new Assessment(pod, snapshot));
    }

    private static Map<String, String> addedUnasked(Pod pod, Snapshot snapshot) {
        if (!pod.annotations().containsKey(Pod.PLACED) || !PodConstraints.isInjecting(pod, snapshot.inventory())) {
            return Map.of();
        }
        Map<String, String> ours = new TreeMap<>(PlacedRecord.of(pod).unaskedSelectors());
        ours.entrySet().retainAll(pod.scheduling().nodeSelector().entrySet());
        return ours;
    }

    /** Whether a pod that cannot be judged may have needed it. */
    public static boolean isOfInterest(Pod pod, ResourceDemand demand) {
        return !demand.accelerators().isEmpty()
                || !demand.typos().isEmpty()
                || !pod.deviceClaims().isEmpty();
    }

    /** A class is left out if its selector or its overhead would cost the pod its place. */
    private static Decision withRuntimeClass(Assessment subject) {
        Decision plain = decideOwn(subject);
        return RuntimeClassPlanner.plan(subject.pod(), plain.demand(), subject.snapshot())
                .map(runtime -> {
                    Decision classed = decideOwn(subject.with(runtime.edits()));
                    return classed.denial() == null
                                    && classed.warnings().size()
                                            <= plain.warnings().size()
                            ? classed.placing(classed.placement().and(List.of(runtime)))
                            : plain;
                })
                .orElse(plain);
    }

    private static Decision decideOwn(Assessment subject) {
        Snapshot snapshot = subject.snapshot();
        Feasibility feasibility = subject.feasibility();
        Pod pod = feasibility.pod();
        ResourceDemand demand = feasibility.demand();
        List<Warning> warnings = new ArrayList<>(UnverifiedWarnings.unheardOf(pod, demand));
        if (!pod.deviceClaims().isEmpty()) {
            warnings.addAll(
                    UnverifiedWarnings.unseenClaims(pod, snapshot.inventory().claims()));
            warnings.addAll(
                    UnverifiedWarnings.missingClasses(pod, snapshot.inventory().claims()));
        }
        if (!demand.accelerators().isEmpty()) {
            warnings.addAll(AnnotationRules.unknownKeys(pod));
        }
        Placement placement = feasibility
                .funnel()
                .map(funnel -> placement(feasibility.renames(), funnel, snapshot.config()))
                .orElseGet(() -> new Placement(
                        feasibility.renames(),
                        snapshot.inventory().claims().unseen(pod).isEmpty()
                                ? List.of()
                                : new TolerationPlanner(subject.renamed().constraints()).forUnseenClaim(),
                        List.of(),
                        Map.of()));
        if (feasibility.isPossible()) {
            Optional<Funnel> doubtful =
                    feasibility.funnel().filter(funnel -> funnel.remaining().answer() == Answer.MAYBE);
            doubtful.ifPresent(funnel -> warnings.add(0, UnverifiedWarnings.about(funnel)));
            return Decision.admit(demand, placement, warnings)
                    .likelyDenied(doubtful.flatMap(funnel -> byKnownPools(subject.pod(), funnel, snapshot)));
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
        return pod.isBound()
                        || funnel.remaining()
                                .intersects(snapshot.inventory().index().known())
                ? Optional.empty()
                : Explainer.byKnownPools(pod, snapshot);
    }

    private static Placement placement(List<PodEdit.Rename> renames, Funnel funnel, Config config) {
        PodConstraints constraints = funnel.constraints();
        TolerationPlanner planner = new TolerationPlanner(constraints);
        List<Placement.Written> asked = constraints.injecting() ? SelectorPlanner.asked(constraints) : List.of();
        if (!funnel.faults().isEmpty()) {
            CandidateSet nearest = funnel.faults().get(0).entered().and(constraints.offering());
            return new Placement(renames, planner.toReach(nearest, false), asked, Map.of());
        }

        return new Placement(
                        renames,
                        planner.toReach(funnel.remaining(), true),
                        asked,
                        SelectorPlanner.agreed(constraints, funnel.remaining(), config.addSelectors()))
                .and(PreferencePlanner.plan(constraints, funnel.remaining(), config.prefer()));
    }

    /** Judges the pod as it stands, for when nothing more will be added to it. */
    public static Decision decideFinal(Assessment subject) {
        Decision patched = decide(subject);
        Placement missing = patched.placement();
        if (patched.denial() != null || missing.isEmpty()) {
            return patched;
        }
        Decision standing = decide(subject.pod().uninjected(), subject.snapshot());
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
        Assessment subject = new Assessment(pod, snapshot);
        return subject.excess().isPresent()
                ? Optional.empty()
                : subject.feasibility().funnel().map(Trace::of);
    }
}
