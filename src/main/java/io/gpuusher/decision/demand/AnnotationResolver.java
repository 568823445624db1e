package io.gpuusher.decision.demand;

import io.gpuusher.catalog.Dimension;
import io.gpuusher.catalog.MachineType;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.inventory.index.LabelColumn;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Syntax;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the pool, accelerator and zone annotations, and puts them in the cluster's own labels. */
final class AnnotationResolver {
    private static final Pattern COMMA = Pattern.compile(",");
    private static final int VALUES_READ = 256;

    private final Pod pod;
    private final CandidateIndex index;
    private final Vocabulary vocabulary;
    private final Map<String, String> defaults;

    private AnnotationResolver(Pod pod, Inventory inventory) {
        this.pod = pod;
        index = inventory.index();
        vocabulary = index.vocabulary();
        defaults = inventory.namespace(pod.namespace()).defaults();
    }

    /** @param offering the candidates that have the pod's accelerators */
    static List<Condition.Ask> of(Pod pod, Inventory inventory, CandidateSet offering) {
        AnnotationResolver asks = new AnnotationResolver(pod, inventory);
        List<Condition.Ask> found = new ArrayList<>();
        asks.read(Dimension.MODEL, Pod.ACCELERATOR, models -> asks.models(models, offering))
                .ifPresent(found::add);
        asks.read(Dimension.POOL, Pod.POOL, asks::pools).ifPresent(found::add);
        asks.read(Dimension.ZONE, Pod.ZONE, asks::zones).ifPresent(found::add);
        return found;
    }

    private Optional<Condition.Ask> read(
            Dimension dimension, String annotation, Function<List<String>, List<Requirement>> resolve) {
        String own = pod.annotations().get(annotation);
        String text = own != null ? own : defaults.get(annotation);
        if (text == null || (own == null && !takesDefault(pod, annotation, vocabulary))) {
            return Optional.empty();
        }
        List<String> values = values(text);
        return values.isEmpty()
                ? Optional.empty()
                : Optional.of(new Condition.Ask(dimension, annotation, values, own == null, resolve.apply(values)));
    }

    /** A namespace's default is for pods that neither are tied to a node nor select the same thing. */
    static boolean takesDefault(Pod pod, String annotation, Vocabulary vocabulary) {
        Dimension dimension = switch (annotation) {
            case Pod.POOL -> Dimension.POOL;
            case Pod.ZONE -> Dimension.ZONE;
            default -> Dimension.MODEL;
        };
        return !pod.isPinned() && !pod.constrains(key -> vocabulary.dimension(key) == dimension);
    }

    static List<String> values(String text) {
        return COMMA.splitAsStream(text)
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .distinct()
                .limit(VALUES_READ)
                .toList();
    }

    private List<Requirement> pools(List<String> names) {
        List<String> keys =
                vocabulary.poolLabels().stream().filter(index::lists).toList();
        // A pool that we cannot see is most likely labelled like most others.
        Optional<String> commonest = keys.stream()
                .max(Comparator.comparingInt(key -> index.label(key).holderCount()));
        return named(names.stream().map(index::poolCalled).toList(), keys, commonest);
    }

    private List<Requirement> zones(List<String> names) {
        List<String> keys = vocabulary.catalog().keys().zones().stream()
                .filter(index::lists)
                .toList();
        return named(names, keys, Optional.of(keys.isEmpty() ? Vocabulary.ZONE : keys.get(0)));
    }

    private List<Requirement> named(List<String> names, List<String> keys, Optional<String> keyForUnseen) {
        List<String> values =
                names.stream().filter(Syntax::isLabelValue).distinct().toList();
        if (values.isEmpty()) {
            return List.of();
        }
        List<Requirement> options =
                keys.stream().map(key -> Requirement.in(key, values)).toList();
        CandidateSet everyHolder = CandidateSet.anyOf(options, this::holders);
        if (everyHolder.isEmpty()) {
            return keyForUnseen.map(key -> Requirement.in(key, values)).stream().toList();
        }
        return options.stream()
                .filter(option -> everyHolder.isWithin(holders(option)))
                .findFirst()
                .map(List::of)
                .orElseGet(() -> fewest(options, Set.of()));
    }

    private List<Requirement> models(List<String> models, CandidateSet offering) {
        List<List<String>> wanted = models.stream()
                .filter(model -> model.length() <= Syntax.LONGEST_NAME)
                .map(Syntax::words)
                .filter(words -> !words.isEmpty())
                .toList();
        Predicate<String> isWanted =
                value -> wanted.stream().anyMatch(Syntax.words(value)::containsAll) && Syntax.isLabelValue(value);
        List<Requirement> options = new ArrayList<>();
        Set<String> neededForUnseen = new HashSet<>();
        for (String key : vocabulary.modelLabels()) {
            List<String> catalogued = index.platforms().stream()
                    .flatMap(platform -> platform.modelLabels().getOrDefault(key, List.of()).stream())
                    .toList();
            if (!index.lists(key) && catalogued.isEmpty()) {
                continue;
            }
            LabelColumn column = index.label(key);
            SortedSet<String> values =
                    column.values().stream().filter(isWanted).collect(Collectors.toCollection(TreeSet::new));
            if (column.isOpenAmong(offering)) {
                List<String> possible = catalogued.stream().filter(isWanted).toList();
                values.addAll(possible);
                if (!possible.isEmpty()) {
                    neededForUnseen.add(key);
                }
            }
            if (!values.isEmpty()) {
                options.add(Requirement.in(key, values));
            }
        }
        // Node groups on EKS and AKS have no model label, but their machine type gives the model.
        List<String> types = index.label(MachineType.LABEL).values().stream()
                .filter(type -> vocabulary
                        .catalog()
                        .machines()
                        .type(type)
                        .filter(machine -> isWanted.test(machine.model()))
                        .isPresent())
                .toList();
        if (!types.isEmpty()) {
            options.add(Requirement.in(MachineType.LABEL, types));
        }
        return fewest(options, neededForUnseen);
    }

    /** Drops each option that reaches no candidate beyond those that the earlier, preferred ones reach. */
    private List<Requirement> fewest(List<Requirement> options, Set<String> keptKeys) {
        List<Requirement> kept = new ArrayList<>();
        CandidateSet reached = CandidateSet.NONE;
        for (Requirement option : options) {
            CandidateSet holders = holders(option);
            if (!holders.isWithin(reached) || keptKeys.contains(option.key())) {
                kept.add(option);
                reached = reached.or(holders);
            }
        }
        return kept;
    }

    private CandidateSet holders(Requirement option) {
        return CandidateSet.anyOf(option.values(), index.label(option.key())::holders);
    }
}
