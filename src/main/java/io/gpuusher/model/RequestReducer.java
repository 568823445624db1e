package io.gpuusher.model;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Edits that lower what a pod asks for, touching as few containers as will do. */
public final class RequestReducer {
    private static final int CONTAINERS_TRIED = 16;

    private RequestReducer() {}

    public static List<PodEdit> eachTo(Pod pod, String name, long most) {
        return IntStream.range(0, pod.containers().size())
                .filter(position -> pod.containers().get(position).amount(name) > most)
                .<PodEdit>mapToObj(position -> new PodEdit.SetAmount(position, name, most))
                .toList();
    }

    /** The overhead stays, since it is not the author's to remove. */
    public static List<PodEdit> toNone(Pod pod, String name) {
        return IntStream.range(0, pod.containers().size())
                .filter(position -> pod.containers().get(position).role() != Container.Role.OVERHEAD
                        && pod.containers().get(position).amount(name) > 0)
                .<PodEdit>mapToObj(position -> new PodEdit.Rename(position, name, null))
                .toList();
    }

    public static List<PodEdit> totalTo(Pod pod, String name, long most) {
        long room = most
                - pod.containers().stream()
                        .filter(container -> container.role() == Container.Role.OVERHEAD)
                        .mapToLong(overhead -> overhead.amount(name))
                        .sum();
        if (room <= 0) {
            return List.of();
        }
        List<Integer> largestFirst = IntStream.range(0, pod.containers().size())
                .boxed()
                .filter(position -> !Set.of(Container.Role.OVERHEAD, Container.Role.POD_LEVEL)
                        .contains(pod.containers().get(position).role()))
                .sorted(Comparator.comparingLong(
                        position -> -pod.containers().get(position).amount(name)))
                .limit(CONTAINERS_TRIED)
                .toList();
        Map<Integer, PodEdit> edits = new TreeMap<>();
        Pod shrunk = pod;
        // Leave every container something to run on if that is enough, and only then take its last.
        for (boolean sparing : List.of(true, false)) {
            for (int position : largestFirst) {
                long excess = Container.containerTotals(shrunk.containers()).getOrDefault(name, 0L) - room;
                long amount = shrunk.containers().get(position).amount(name);
                long floor = !sparing
                        ? 0
                        : Syntax.isStandardResource(name)
                                ? pod.containers().get(position).amount(name) / 8
                                : Quantity.ONE;
                if (excess > 0 && amount > floor) {
                    PodEdit edit =
                            new PodEdit.SetAmount(position, name, rounded(name, Math.max(floor, amount - excess)));
                    edits.put(position, edit);
                    shrunk = edit.applyTo(shrunk);
                }
            }
        }
        for (int position = 0; position < pod.containers().size(); position++) {
            Container container = pod.containers().get(position);
            if (container.role() == Container.Role.POD_LEVEL && container.amount(name) > room) {
                edits.put(position, new PodEdit.SetAmount(position, name, rounded(name, room)));
            }
        }
        return List.copyOf(edits.values());
    }

    /** Down to a number that a person would write: whole cores or GiB, and finer steps only for small amounts. */
    public static long rounded(String name, long amount) {
        if (!Syntax.isStandardResource(name)) {
            return amount;
        }
        List<Long> steps = name.equals("cpu")
                ? List.of(1000L, 500L, 100L)
                : List.of(Quantity.ONE << 30, Quantity.ONE << 28, Quantity.ONE << 20);
        return steps.stream()
                .filter(step -> amount >= 2 * step)
                .map(step -> amount - amount % step)
                .findFirst()
                .orElse(amount);
    }
}
