package io.gpuusher.decision.demand;

import io.gpuusher.catalog.Dimension;
import io.gpuusher.catalog.Machines;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.inventory.index.LabelResolver;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Requirement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the annotations by which a pod, or its namespace, says where it wants to run. */
public final class AnnotationResolver {
    private static final Pattern COMMA = Pattern.compile(",");
    private static final Pattern SIZE = Pattern.compile("(?i)([1-9]\\d{0,3}) ?(gi?b?)?");
    private static final int VALUES_READ = 256;

    private final Pod pod;
    private final Inventory inventory;
    private final List<NodeConstraint.Ask> found = new ArrayList<>();

    private AnnotationResolver(Pod pod, Inventory inventory) {
        this.pod = pod;
        this.inventory = inventory;
    }

    /** The offering is the candidates that have the pod's accelerators. */
    static List<NodeConstraint.Ask> of(Pod pod, ResourceDemand demand, Inventory inventory, CandidateSet offering) {
        AnnotationResolver asks = new AnnotationResolver(pod, inventory);
        LabelResolver labels = new LabelResolver(inventory.index());
        asks.list(Dimension.MODEL, Pod.ACCELERATOR, models -> labels.models(models, offering));
        gib(text(pod, Pod.MIN_MEMORY, inventory))
                .ifPresent(gib -> asks.leastMemory(gib, demand, () -> labels.leastMemory(gib, offering)));
        asks.list(Dimension.POOL, Pod.POOL, labels::pools);
        asks.list(Dimension.ZONE, Pod.ZONE, labels::zones);
        if (text(pod, Pod.SPOT, inventory).equalsIgnoreCase("require")) {
            asks.add(Dimension.OTHER, Pod.SPOT, List.of(), labels.spot(offering));
        }
        return asks.found;
    }

    private void list(Dimension dimension, String annotation, Function<List<String>, List<Requirement>> resolve) {
        String text = text(pod, annotation, inventory);
        List<String> values = text.isEmpty() ? List.of() : values(text);
        if (!values.isEmpty()) {
            add(dimension, annotation, values, resolve.apply(values));
        }
    }

    /** A slice has the memory in its name, whatever card it is cut from. */
    private void leastMemory(int gib, ResourceDemand demand, Supplier<List<Requirement>> cards) {
        OptionalInt slice = demand.acceleratorNames().stream()
                .flatMapToInt(name -> Machines.sliceGib(name).stream())
                .min();
        if (slice.orElse(0) < gib) {
            add(Dimension.MODEL, Pod.MIN_MEMORY, List.of(gib + "GB"), slice.isPresent() ? List.of() : cards.get());
        }
    }

    private void add(Dimension dimension, String annotation, List<String> named, List<Requirement> anyOf) {
        found.add(new NodeConstraint.Ask(
                dimension, annotation, named, !pod.annotations().containsKey(annotation), anyOf));
    }

    /** The pod's own value, or else its namespace's where that applies; empty if there is neither. */
    static String text(Pod pod, String annotation, Inventory inventory) {
        String own = pod.annotations().get(annotation);
        String inherited = inventory.namespace(pod.namespace()).defaults().getOrDefault(annotation, "");
        return (own != null
                        ? own
                        : !inherited.isEmpty() && takesDefault(pod, annotation, inventory.vocabulary())
                                ? inherited
                                : "")
                .strip();
    }

    public static boolean takesSpot(Pod pod, Inventory inventory) {
        String text = text(pod, Pod.SPOT, inventory);
        return text.equalsIgnoreCase("allow") || text.equalsIgnoreCase("require");
    }

    /** A namespace's default is for pods that neither are tied to a node nor select the same thing. A switch that cannot be read is no reason to refuse all its pods. */
    private static boolean takesDefault(Pod pod, String annotation, Vocabulary vocabulary) {
        Predicate<String> sameThing = switch (annotation) {
            case Pod.POOL -> key -> vocabulary.dimension(key) == Dimension.POOL;
            case Pod.ZONE -> key -> vocabulary.dimension(key) == Dimension.ZONE;
            case Pod.SPOT ->
                key -> vocabulary.catalog().spot().stream()
                        .anyMatch(label -> label.key().equals(key));
            default -> key -> vocabulary.dimension(key) == Dimension.MODEL;
        };
        return !annotation.equals(Pod.INJECT) && !pod.isPinned() && !pod.constrains(sameThing);
    }

    /** A nominal size: 40, 40G, 40GB and 40Gi are the same. */
    static OptionalInt gib(String text) {
        Matcher size = SIZE.matcher(text);
        return size.matches() ? OptionalInt.of(Integer.parseInt(size.group(1))) : OptionalInt.empty();
    }

    static List<String> values(String text) {
        return COMMA.splitAsStream(text)
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .distinct()
                .limit(VALUES_READ)
                .toList();
    }

    /** How many pools, zones and models the pod's annotations, or its namespace's, may list. */
    public static int countValues(Pod pod, Inventory inventory) {
        Map<String, String> defaults = inventory.namespace(pod.namespace()).defaults();
        int count = 0;
        for (String key : List.of(Pod.POOL, Pod.ZONE, Pod.ACCELERATOR)) {
            String text = pod.annotations().getOrDefault(key, defaults.getOrDefault(key, ""));
            count += text.isEmpty() ? 0 : values(text).size();
        }
        return count;
    }
}
