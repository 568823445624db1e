package io.gpuusher.inventory.index;

import io.gpuusher.catalog.MachineType;
import io.gpuusher.catalog.ModelNames;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Syntax;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts pools, zones and models in the cluster's own labels. Each answer is a list of requirements of which any one will do. */
public final class LabelResolver {
    private final CandidateIndex index;
    private final Vocabulary vocabulary;

    public LabelResolver(CandidateIndex index) {
        this.index = index;
        vocabulary = index.vocabulary();
    }

    public List<Requirement> pools(List<String> names) {
        List<String> keys =
                vocabulary.poolLabels().stream().filter(index::lists).toList();
        // A pool that we cannot see is most likely labelled like most others.
        Optional<String> commonest = keys.stream()
                .max(Comparator.comparingInt(key -> index.label(key).holderCount()));
        return named(names.stream().map(index::poolCalled).toList(), keys, commonest);
    }

    public List<Requirement> zones(List<String> names) {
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

    public List<Requirement> models(List<String> models, CandidateSet offering) {
        ModelNames wanted = new ModelNames(models, vocabulary.catalog().machines());
        Predicate<String> isWanted = value -> wanted.include(value) && Syntax.isLabelValue(value);
        List<Requirement> options = new ArrayList<>();
        Set<String> neededForUnseen = new HashSet<>();
        for (String key : vocabulary.modelLabels()) {
            List<String> catalogued = catalogued(key);
            if (!index.lists(key) && catalogued.isEmpty()) {
                continue;
            }
            LabelColumn column = index.label(key);
            Set<String> values =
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
                .filter(wanted::includeMachine)
                .toList();
        if (!types.isEmpty()) {
            options.add(Requirement.in(MachineType.LABEL, types));
        }
        return withBootLabels(fewest(options, neededForUnseen), offering);
    }

    /**
     * Adds labels from boot for the candidates that these options reach only by a daemon's label, such as {@code nvidia.com/gpu.product}. The autoscaler does
     * not know such labels of an empty group, and would start no node. The machine type will do if it gives the model, and otherwise the pool, if it can grow.
     */
    private List<Requirement> withBootLabels(List<Requirement> options, CandidateSet offering) {
        CandidateSet wanted = CandidateSet.anyOf(options, this::holders);
        CandidateSet unreached = wanted.and(offering)
                .without(CandidateSet.anyOf(
                        options,
                        option -> vocabulary.isDaemonLabel(option.key()) ? CandidateSet.NONE : holders(option)));
        if (unreached.isEmpty()) {
            return options;
        }
        List<Requirement> all = new ArrayList<>(options);
        for (String key : Stream.concat(Stream.of(MachineType.LABEL), vocabulary.poolLabels().stream())
                .filter(index::lists)
                .toList()) {
            LabelColumn column = index.label(key);
            boolean byType = key.equals(MachineType.LABEL);
            List<String> values = column.valuesAmong(byType ? unreached : unreached.without(index.nodes())).stream()
                    .filter(value -> column.holders(value).and(offering).isWithin(wanted)
                            && (!byType || vocabulary.catalog().machines().givesModel(value)))
                    .toList();
            if (!values.isEmpty()) {
                Requirement boot = Requirement.in(key, values);
                all.add(boot);
                unreached = unreached.without(holders(boot));
            }
        }
        return all;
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

    /** The values that a platform of this cluster gives a model label. */
    public List<String> catalogued(String key) {
        return index.platforms().stream()
                .flatMap(platform -> platform.modelLabels().getOrDefault(key, List.of()).stream())
                .toList();
    }

    /** Among the candidates that offer a pod's accelerators, those with this much memory on each device. */
    public List<Requirement> leastMemory(int gib, CandidateSet offering) {
        CandidateSet enough = index.withGpuMemory(gib);
        CandidateSet smaller = index.withGpuMemory(1).without(enough).and(offering);
        return withBootLabels(
                telling(
                        enough.and(offering),
                        smaller,
                        key -> index.label(key).isOpenAmong(offering)
                                ? catalogued(key).stream()
                                        .filter(value ->
                                                vocabulary.catalog().machines().gibOf(value) >= gib)
                                        .toList()
                                : List.of()),
                offering);
    }

    /**
     * Label values that the wanted candidates have and the unwanted ones lack.
     *
     * @param unseen for a key, further values that would do if a node came with one
     */
    public List<Requirement> telling(
            CandidateSet wanted, CandidateSet unwanted, Function<String, List<String>> unseen) {
        List<Requirement> options = new ArrayList<>();
        Set<String> neededForUnseen = new HashSet<>();
        for (String key : Stream.of(
                        vocabulary.modelLabels(),
                        List.of(MachineType.LABEL, Vocabulary.GPU_MEMORY),
                        vocabulary.poolLabels())
                .flatMap(List::stream)
                .toList()) {
            LabelColumn column = index.label(key);
            List<String> more = unseen.apply(key);
            Set<String> values = new TreeSet<>(more);
            column.values().stream()
                    .filter(value -> column.holders(value).intersects(wanted))
                    .forEach(values::add);
            values.removeIf(value -> column.holders(value).intersects(unwanted) || !Syntax.isLabelValue(value));
            if (!values.isEmpty()
                    && (!more.isEmpty() || !wanted.isWithin(CandidateSet.anyOf(options, this::holders)))) {
                options.add(Requirement.in(key, values));
            }
            if (!more.isEmpty()) {
                neededForUnseen.add(key);
            }
        }
        return fewest(options, neededForUnseen);
    }

    /** The spot labels that some candidate has or can be given; failing that, those that one might have. */
    public List<Requirement> spot(CandidateSet offering) {
        List<Requirement> options = new ArrayList<>();
        CandidateSet reached = CandidateSet.NONE;
        for (Requirement label : vocabulary.catalog().spot()) {
            CandidateSet match = index.match(label).and(offering);
            if (match.answer() == Answer.YES && !match.best().isWithin(reached)) {
                options.add(label);
                reached = reached.or(match.best());
            }
        }
        return !options.isEmpty()
                ? options
                : vocabulary.catalog().spot().stream()
                        .filter(label -> index.match(label).intersects(offering)
                                && (index.lists(label.key())
                                        || index.platforms().stream().anyMatch(platform -> platform.owns(label.key()))))
                        .toList();
    }
}
