package io.gpuusher.job;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.model.Container;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Term;
import io.gpuusher.model.Workload;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code BAD_TPU_SHAPE}: a slice takes one pod for each host, and each pod takes all its host's chips. */
final class TpuCheck {
    private static final Pattern TOPOLOGY = Pattern.compile("[1-9]\\d{0,2}(x[1-9]\\d{0,2}){1,2}");

    /** The topology that a pod selects, and the chips that it asks for. */
    private record TpuRequest(String topology, long perPod) {
        long chips() {
            return Stream.of(topology.split("x")).mapToLong(Long::parseLong).reduce(1, (a, b) -> a * b);
        }
    }

    private TpuCheck() {}

    static Optional<Finding> of(Workload workload, Catalog.Slices slices) {
        Map<TpuRequest, Long> pods = new LinkedHashMap<>();
        workload.sets().stream()
                .filter(set -> set.count() > 0)
                .forEach(set -> shape(set.pod(), slices).ifPresent(shape -> pods.merge(shape, set.count(), Long::sum)));
        return pods.entrySet().stream()
                .flatMap(each ->
                        chips(each.getKey(), slices).or(() -> hosts(each.getKey(), each.getValue(), workload)).stream())
                .findFirst();
    }

    static Optional<Finding> chips(Pod pod, Catalog.Slices slices) {
        return shape(pod, slices).flatMap(shape -> chips(shape, slices));
    }

    private static Optional<TpuRequest> shape(Pod pod, Catalog.Slices slices) {
        List<Term> terms = pod.scheduling().affinity();
        return Optional.ofNullable(pod.annotations().get(Pod.SLICE_TOPOLOGY))
                .or(() -> Optional.ofNullable(pod.scheduling().nodeSelector().get(slices.topologyLabel())))
                .or(() -> terms.stream()
                        .filter(term -> terms.size() == 1)
                        .flatMap(term -> term.requirements().stream())
                        .filter(each -> each.isIn()
                                && each.key().equals(slices.topologyLabel())
                                && each.values().size() == 1)
                        .map(each -> each.values().get(0))
                        .findFirst())
                .filter(TOPOLOGY.asMatchPredicate())
                .map(topology -> new TpuRequest(
                        topology,
                        Container.totals(pod.containers()).getOrDefault(slices.resource(), 0L) / Quantity.ONE))
                .filter(shape -> shape.perPod > 0);
    }

    private static Optional<Finding> chips(TpuRequest shape, Catalog.Slices slices) {
        Set<Long> perHost = new TreeSet<>();
        if (slices.singleHost().contains(shape.topology)) {
            perHost.add(shape.chips());
        }
        if (shape.chips() % slices.chipsPerHost() == 0) {
            perHost.add(slices.chipsPerHost());
        }
        if (perHost.isEmpty()) {
            return Optional.of(Finding.of(
                    Code.BAD_TPU_SHAPE,
                    "Topology " + shape.topology + " has " + shape.chips()
                            + " chips, which make no whole number of hosts.",
                    "Select another topology."));
        }
        String right = Wording.joined(perHost.stream().map(String::valueOf).toList(), " or ");
        return perHost.contains(shape.perPod)
                ? Optional.empty()
                : Optional.of(Finding.of(
                        Code.BAD_TPU_SHAPE,
                        "A host of topology " + shape.topology + " has " + right
                                + " chips, and a pod must take them all; this one asks for " + shape.perPod + ".",
                        "Set " + slices.resource() + " to " + right + "."));
    }

    private static Optional<Finding> hosts(TpuRequest shape, long pods, Workload workload) {
        long hosts = shape.chips() / shape.perPod;
        return pods % hosts == 0
                ? Optional.empty()
                : Optional.of(Finding.of(
                        Code.BAD_TPU_SHAPE,
                        "A slice of topology " + shape.topology + " has " + hosts + " hosts, and this "
                                + Text.name(workload.kind()) + " runs " + Text.count(pods, "pod") + ".",
                        "Run " + hosts + " pods for each slice, or select another topology."));
    }
}
