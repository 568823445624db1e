package io.gpuusher.decision.fix;

import com.google.common.collect.Streams;
import io.gpuusher.catalog.Machines;
import io.gpuusher.catalog.TaintClass;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.filter.Funnel;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.placement.TolerationPlanner;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.ScaleUps;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Toleration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** What a fix costs, which its reader should know before taking it. */
final class FixNotes {
    private FixNotes() {}

    static List<String> of(Funnel denied, List<PodEdit> fix, Funnel fixed) {
        return Streams.concat(
                        costs(denied, fix, fixed).stream(),
                        fenced(fixed).stream(),
                        failing(fixed).stream(),
                        severalPods(denied).stream())
                .toList();
    }

    /** Those that hold whether or not a node has to be added. */
    static List<String> costs(Funnel denied, List<PodEdit> fix, Funnel fixed) {
        return Stream.of(lessMemory(denied, fixed), reserved(fix, fixed), overridden(denied.constraints(), fix))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<String> lessMemory(Funnel denied, Funnel fixed) {
        CandidateIndex index = fixed.constraints().index();
        int wanted = denied.wantedGib();
        if (wanted == 0) {
            return Optional.empty();
        }
        OptionalInt slice = fixed.constraints().demand().acceleratorNames().stream()
                .flatMapToInt(name -> Machines.sliceGib(name).stream())
                .min();
        int least = slice.orElseGet(() -> index.leastGpuMemory(fixed.remaining()));
        if (least > 0 && least < wanted) {
            return Optional.of("That has less GPU memory: " + least + " GB, not " + wanted + " GB.");
        }
        boolean enough = least >= wanted
                && (slice.isPresent() || fixed.remaining().best().isWithin(index.withGpuMemory(wanted)));
        return enough
                ? Optional.empty()
                : Optional.of("That may have less GPU memory than the " + wanted + " GB asked for.");
    }

    private static Optional<String> reserved(List<PodEdit> fix, Funnel fixed) {
        PodConstraints pod = fixed.constraints();
        TolerationPlanner planner = new TolerationPlanner(pod);
        List<Toleration> opened = new ArrayList<>(planner.tolerations(fixed.remaining()));
        opened.removeAll(planner.acceleratorTolerations(fixed.remaining()));
        boolean movesIt =
                fix.stream().anyMatch(edit -> !(edit instanceof PodEdit.SetAmount || edit instanceof PodEdit.Rename));
        if (fix.contains(new PodEdit.SetAnnotation(Pod.SPOT, "allow"))) {
            return Optional.of("Spot nodes can be taken away at any time.");
        }
        fix.stream()
                .filter(PodEdit.AddToleration.class::isInstance)
                .map(edit -> ((PodEdit.AddToleration) edit).toleration())
                .filter(added -> pod.index().taints().stream()
                        .anyMatch(each -> each.taintClass() != TaintClass.ACCELERATOR && added.tolerates(each.taint())))
                .forEach(opened::add);
        return opened.isEmpty() || !movesIt
                ? Optional.empty()
                : Optional.of("That uses reserved nodes ("
                        + Text.names(opened.stream().map(Toleration::toString).toList(), 2) + "), so ask first.");
    }

    private static Optional<String> overridden(PodConstraints pod, List<PodEdit> fix) {
        return pod.asks().stream()
                .filter(ask -> ask.fromNamespace()
                        && fix.stream()
                                .anyMatch(edit -> edit instanceof PodEdit.SetAnnotation set
                                        && set.key().equals(ask.annotation())))
                .findFirst()
                .map(ask -> "That overrides the default of namespace "
                        + Text.name(pod.pod().namespace()) + ".");
    }

    private static Optional<String> fenced(Funnel fixed) {
        return FixSearch.leadsOnlyToFences(fixed)
                ? Optional.of("The nodes that fit are fenced off just now, so it would wait.")
                : Optional.empty();
    }

    private static Optional<String> failing(Funnel fixed) {
        ScaleUps scaleUps = fixed.constraints().inventory().scaleUps();
        CandidateSet sure = fixed.remaining().best();
        return !sure.isWithin(scaleUps.failing())
                ? Optional.empty()
                : scaleUps.failuresAmong(sure, fixed.constraints().index()).stream()
                        .findFirst()
                        .map(failure -> "Adding nodes there has failed" + failure.failure() + ".");
    }

    /** For a pod that asks for more of an accelerator than any node has. */
    private static Optional<String> severalPods(Funnel denied) {
        PodConstraints pod = denied.constraints();
        return denied.faults().stream()
                .filter(fault -> fault.filter().code() == Code.TOO_LARGE)
                .flatMap(fault -> pod.demand().acceleratorNames().stream().flatMap(name -> {
                    long largest = pod.index()
                            .resource(name)
                            .largestAmong(fault.entered().without(pod.allowed().closed()));
                    long asked = pod.demand().amount(name);
                    return largest <= 0 || asked <= largest || asked == Quantity.AMPLE
                            ? Stream.empty()
                            : Stream.of("Several pods could share the work: " + -Math.floorDiv(-asked, largest)
                                    + " of up to " + Quantity.format(name, largest) + " each.");
                }))
                .findFirst();
    }
}
