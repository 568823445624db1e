package io.gpuusher.decision.filter;

import static java.util.Comparator.comparingInt;

import io.gpuusher.catalog.Machines;
import io.gpuusher.decision.demand.NodeConstraint;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.Stream;

/** Keeps the candidates with the model that the pod selects or its annotation names. */
final class ModelFilter extends ConstraintFilter {
    ModelFilter() {
        super(NodeConstraint.Topic.MODEL, Code.NOT_OFFERED);
    }

    @Override
    public Explanation.Fault explain(Funnel funnel, CandidateSet entered) {
        PodConstraints pod = funnel.constraints();
        List<String> models = CandidateIndex.among(pod.index().models(), entered);
        String instead = models.isEmpty()
                ? "Nothing shows which model its nodes have; an administrator can label them gpu-usher/accelerator."
                : "Models: " + Text.list(models, Wording.LISTED) + ".";
        boolean unseen = !entered.isWithin(pod.index().known());
        return pod.asks().stream()
                .filter(ask ->
                        ask.topic() == NodeConstraint.Topic.MODEL && ask.anyOf().isEmpty())
                .findFirst()
                .map(ask -> new Explanation.Fault(
                        code(),
                        "No " + (unseen ? "known " : "") + "pool here has "
                                + ask.wanted(pod.index().vocabulary()) + " (from " + ask.source(pod.pod()) + ").",
                        instead
                                + (unseen
                                        ? " To reach a pool that has not been seen, name it or select its label."
                                        : "")))
                .orElseGet(() -> mismatch(pod, entered, funnel.subject(), instead));
    }

    /** A model's substitute is the nearest that has as much memory or, failing that, the largest. */
    @Override
    public void relax(Relaxation fix) {
        if (keep(fix.constraints(), fix.nodeConstraints().toList(), fix.targets())
                        .isEmpty()
                && fix.wantedGib() > 0) {
            NavigableMap<Integer, CandidateSet> sizes = fix.index().gpuMemory();
            Stream.concat(
                            sizes.tailMap(fix.wantedGib(), true).values().stream(),
                            sizes.descendingMap().values().stream())
                    .filter(fix.targets()::intersects)
                    .findFirst()
                    .ifPresent(fix::narrow);
            narrowToNearest(fix);
        }
        super.relax(fix);
    }

    /** Of models with the same memory, the one nearest in the catalog, which lists them by generation: H100 before A100 for a B200. */
    private static void narrowToNearest(Relaxation fix) {
        Machines machines = fix.index().vocabulary().catalog().machines();
        fix.nodeConstraints()
                .filter(each -> each.topic() == NodeConstraint.Topic.MODEL)
                .flatMap(each -> each.named().stream())
                .limit(1)
                .flatMapToInt(name -> machines.position(Text.name(name)).stream())
                .findFirst()
                .ifPresent(wanted -> fix.index().models().entrySet().stream()
                        .filter(model -> model.getValue().intersects(fix.targets()))
                        .min(comparingInt(model ->
                                Math.abs(machines.position(model.getKey()).orElse(Short.MAX_VALUE) - wanted)))
                        .ifPresent(nearest -> fix.narrow(nearest.getValue())));
    }
}
