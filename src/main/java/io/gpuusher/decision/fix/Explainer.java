package io.gpuusher.decision.fix;

import io.gpuusher.decision.context.DecisionContext;
import io.gpuusher.decision.demand.ComputeClassRules;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.filter.DeviceFilter;
import io.gpuusher.decision.filter.Feasibility;
import io.gpuusher.decision.filter.Funnel;
import io.gpuusher.decision.filter.PolicyFilter;
import io.gpuusher.decision.filter.VolumeFilter;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Puts a denial together: its findings, and a confirmed fix or else advice for an administrator. */
public final class Explainer {
    public static final String ASK_FOR_ACCESS = "Ask an administrator for access.";

    private final Feasibility denied;
    private final DecisionContext context;

    private Explainer(Feasibility denied, DecisionContext context) {
        this.denied = denied;
        this.context = context;
    }

    /** The denial of a pod that cannot run. */
    public static Finding denial(Feasibility denied, DecisionContext context) {
        Explainer explainer = new Explainer(denied, context);
        return denied.funnel()
                .map(funnel -> Finding.of(
                        funnel.faults().get(0).filter().code(), () -> explainer.explain(List.of(), List.of(), funnel)))
                .orElseGet(() -> denied.unreadable().isEmpty()
                        ? Finding.of(Code.UNKNOWN_RESOURCE, explainer::misspelt)
                        : Finding.of(Code.INVALID_ANNOTATION, explainer::unreadable));
    }

    /** The denial that the pod would get if there were only the pools that we know. */
    public static Optional<Finding> byKnownPools(Pod pod, DecisionContext context) {
        DecisionContext certain = context.within(context.inventory().index().known());
        return Optional.of(Feasibility.of(pod, certain))
                .filter(feasibility -> !feasibility.isPossible())
                .map(denied -> denial(denied, certain));
    }

    private Explanation unreadable() {
        return new Explanation(denied.unreadable(), List.of(), List.of());
    }

    private Explanation misspelt() {
        Set<String> retired =
                context.inventory().vocabulary().catalog().resources().retired().keySet();
        List<String> sentences = new ArrayList<>();
        denied.demand()
                .typos()
                .forEach((name, corrections) ->
                        sentences.add(Text.name(name) + " (from " + Wording.sources(denied.pod(), name) + ") "
                                + (retired.contains(name) ? "is retired" : "is not an accelerator's name")
                                + "; the right name is " + corrections.get(0)));
        List<Explanation.Fault> typos =
                List.of(new Explanation.Fault(Code.UNKNOWN_RESOURCE, Wording.joined(sentences, ". ") + ".", ""));
        List<PodEdit> corrections = FixSearch.corrections(denied.pod(), denied.demand());
        return Feasibility.of(denied.pod().with(corrections), context)
                .funnel()
                .map(funnel -> explain(typos, corrections, funnel))
                .orElseGet(() -> new Explanation(typos, List.of(), List.of("Correct the names.")));
    }

    private Explanation explain(List<Explanation.Fault> typos, List<PodEdit> corrections, Funnel funnel) {
        List<Explanation.Fault> faults =
                Stream.concat(typos.stream(), funnel.explainFaults().stream()).toList();
        Optional<List<PodEdit>> rest = new FixSearch(context).find(funnel);
        if (rest.isEmpty()) {
            return new Explanation(
                    faults,
                    List.of(),
                    Stream.concat(Stream.of(advice(funnel)), caveat(funnel).stream())
                            .filter(line -> !line.isEmpty())
                            .toList());
        }
        List<PodEdit> fix =
                Stream.concat(corrections.stream(), rest.get().stream()).toList();
        List<String> notes = Feasibility.of(denied.pod().with(fix), context)
                .funnel()
                .map(fixed -> FixNotes.of(funnel, rest.get(), fixed))
                .orElse(List.of());
        List<String> remedy = Stream.of(Stream.of(instructions(fix)), notes.stream(), caveat(funnel).stream())
                .flatMap(each -> each)
                .toList();
        // The fix was found for the renamed pod, so it applies to the submitted one only after the renames.
        return new Explanation(
                faults, Stream.concat(denied.renames().stream(), fix.stream()).toList(), remedy);
    }

    /** Whole steps only. If there are too many, it says where to find the rest. */
    private String instructions(List<PodEdit> fix) {
        List<String> steps =
                fix.stream().map(edit -> edit.describe(denied.pod())).toList();
        StringJoiner shown = new StringJoiner("; ", "Fix: ", "");
        int count = 0;
        while (count < steps.size()
                && (count == 0 || shown.length() + steps.get(count).length() < Wording.REMEDY_LENGTH)) {
            shown.add(steps.get(count++));
        }
        return shown
                + (count == steps.size()
                        ? "."
                        : "; and " + Text.count(steps.size() - count, "more step")
                                + ", which `gpu-usher check -o json` lists.");
    }

    private static String advice(Funnel funnel) {
        PodConstraints pod = funnel.constraints();
        if (pod.offering().isEmpty()
                && PodConstraints.offered(pod.demand().acceleratorNames(), pod.index())
                        .without(pod.inventory().usable())
                        .intersects(pod.index().all())) {
            // Only the pools that we know are being tried, and the finding beside this one says what else may come.
            return "";
        }
        if (pod.offering().isEmpty() && pod.emptiedPool().isPresent()) {
            return "An administrator can widen that requirement.";
        }
        if (pod.offering().isEmpty()
                && pod.demand().acceleratorNames().stream().allMatch(pod.index().vocabulary()::isOfADeviceClass)) {
            return "A DeviceClass stands for that, and its DRA driver publishes no device that the class selects.";
        }
        if (!ComputeClassRules.unselected(pod).isEmpty()) {
            return "Select one of those classes, and ask for what it has.";
        }
        if (pod.offering().isEmpty() && pod.index().offeredAccelerators().isEmpty()) {
            return "Either no device plugin is running, or the GPU pool is at zero nodes and was never seen (an administrator can run gpu-usher import), or the cluster makes pools on demand (set inventory: partial).";
        }
        if (funnel.failsAt(PolicyFilter.class)) {
            return ASK_FOR_ACCESS;
        }
        if (funnel.failsAt(DeviceFilter.class)) {
            return "Change the claim, or its template, to ask for devices that one node has.";
        }
        if (funnel.failsAt(VolumeFilter.class)) {
            return VolumeFilter.local(pod).isPresent()
                    ? "A local volume cannot move: copy the data to a volume that a node with the accelerator can reach."
                    : "A disk cannot change its zone: restore a snapshot of it in a zone that has the accelerator.";
        }
        return (pod.offering().isEmpty()
                        ? "An image that is built for one vendor does not run on another's devices. "
                        : "")
                + "An administrator can add a pool that fits, or run gpu-usher import if one exists at zero nodes.";
    }

    /** A pool may have been changed while it was at zero. */
    private Optional<String> caveat(Funnel funnel) {
        Inventory inventory = context.inventory();
        return funnel.faults().stream()
                .limit(1)
                .filter(fault -> !(fault.filter() instanceof PolicyFilter))
                .flatMap(fault -> inventory.index().pools(fault.entered()).stream())
                .filter(pool -> !pool.equals(Candidate.NO_POOL)
                        && !inventory.pool(pool).lastSeen().isEmpty())
                .findFirst()
                .map(pool -> "Pool " + pool + " was last seen on "
                        + inventory.pool(pool).lastSeen()
                        + "; if it has changed since, an administrator can run: gpu-usher forget " + pool);
    }

    /** The change that would take a pod to one of the context's candidates, with what it costs. Absent if it needs none, or none is found. */
    public static Optional<Explanation> fixWithin(Pod pod, DecisionContext context) {
        Feasibility there = Feasibility.of(pod, context);
        return there.isPossible()
                ? Optional.empty()
                : Optional.of(denial(there, context).explanation())
                        .filter(explanation -> !explanation.fix().isEmpty());
    }

    /** The same as edits, for a pod that has got as far as a funnel. */
    public static Optional<Fix> fix(Funnel funnel, DecisionContext context) {
        return new FixSearch(context)
                .find(funnel)
                .filter(edits -> !edits.isEmpty())
                .flatMap(edits -> Feasibility.of(funnel.constraints().pod().with(edits), context)
                        .funnel()
                        .map(fixed -> new Fix(edits, FixNotes.costs(funnel, edits, fixed))));
    }
}
