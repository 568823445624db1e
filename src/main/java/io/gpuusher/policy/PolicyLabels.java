package io.gpuusher.policy;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.Dimension;
import io.gpuusher.catalog.MachineType;
import io.gpuusher.catalog.Machines;
import io.gpuusher.catalog.ModelNames;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.config.Policy;
import io.gpuusher.decision.context.Clause;
import io.gpuusher.decision.demand.ComputeClassRules;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.inventory.index.LabelResolver;
import io.gpuusher.model.Requirement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The pools and models that a policy names, as candidates and as labels. A label that a node has from boot is preferred: without one, a new node is open to all until a daemon gets to it. */
final class PolicyLabels {
    private final CandidateIndex index;
    private final Vocabulary vocabulary;
    private final Machines machines;
    private final LabelResolver labels;
    private final CandidateSet offering;

    PolicyLabels(CandidateIndex index, CandidateSet offering) {
        this.index = index;
        this.offering = offering;
        vocabulary = index.vocabulary();
        machines = vocabulary.catalog().machines();
        labels = new LabelResolver(index);
    }

    CandidateSet of(List<String> pools, List<String> models) {
        CandidateSet members =
                CandidateSet.anyOf(pools, pool -> labelled(pool).or(index.members(index.poolCalled(pool))));
        if (models.isEmpty()) {
            return members;
        }
        ModelNames names = new ModelNames(models, machines);
        return members.or(CandidateSet.anyOf(vocabulary.modelLabels(), key -> holders(key, names::include)))
                .or(holders(MachineType.LABEL, names::includeMachine));
    }

    /** The candidates that a pool label puts in this pool. */
    CandidateSet labelled(String pool) {
        return CandidateSet.anyOf(poolKeys(), key -> index.label(key).holders(index.poolCalled(pool)));
    }

    List<Clause> shuttingOutPools(List<String> pools) {
        List<String> closed = pools.stream().map(index::poolCalled).sorted().toList();
        Predicate<Requirement> namesAnother =
                own -> vocabulary.dimension(own.key()) == Dimension.POOL && Collections.disjoint(own.values(), closed);
        // A pool that has yet to come may come under any pool label in use, and is kept out by its name alone.
        boolean unseen = pools.stream().anyMatch(pool -> labelled(pool).isEmpty());
        List<String> inUse = poolKeys().isEmpty() ? vocabulary.poolLabels() : poolKeys();
        return inUse.stream()
                .filter(key ->
                        !holders(key, closed::contains).isEmpty() || (unseen && !ComputeClassRules.isClassLabel(key)))
                .map(key -> new Clause(shuttingOut(Requirement.notIn(key, closed)), namesAnother))
                .toList();
    }

    List<Clause> shuttingOutModels(List<String> models) {
        if (models.isEmpty()) {
            return List.of();
        }
        ModelNames closed = new ModelNames(models, machines);
        Predicate<String> isOpenMachine = type -> machines.givesModel(type) && !closed.includeMachine(type);
        Predicate<Requirement> namesAnother = own -> own.values().stream()
                .allMatch(value -> own.key().equals(MachineType.LABEL)
                        ? isOpenMachine.test(value)
                        : vocabulary.dimension(own.key()) == Dimension.MODEL && !closed.include(value));
        List<Requirement> shut = new ArrayList<>();
        for (String key : bootModelKeys()) {
            // A model that has yet to come, and that the catalog cannot spell, is taken as the policy spells it.
            Stream<String> toCome = Stream.concat(
                    labels.catalogued(key).stream(),
                    models.stream()
                            .filter(model -> labels.catalogued(key).isEmpty()
                                    || !new ModelNames(List.of(model), machines).areAllAmong(machines.models())));
            shut.add(Requirement.notIn(
                    key,
                    Stream.concat(index.label(key).values().stream(), toCome)
                            .filter(closed::include)
                            .distinct()
                            .sorted()
                            .toList()));
        }
        shut.add(Requirement.notIn(
                MachineType.LABEL,
                closedMachines(
                        closed,
                        of(List.of(), models)
                                .without(CandidateSet.anyOf(
                                        shut, each -> holders(each.key(), each.values()::contains))))));
        List<Clause> clauses = new ArrayList<>(shut.stream()
                .filter(each -> !each.values().isEmpty())
                .map(each -> new Clause(shuttingOut(each), namesAnother))
                .toList());
        CandidateSet withUnknownModel = withUnknownModelAtBoot();
        if ((!withUnknownModel.isEmpty() && mayBeAmong(closed, withUnknownModel))
                || (clauses.isEmpty() && bootModelKeys().isEmpty() && !offering.intersects(index.known()))) {
            List<Requirement> open = new ArrayList<>(bootModelKeys().stream()
                    .filter(key -> holders(key, any -> true).intersects(offering))
                    .map(key -> new Requirement(key, Requirement.EXISTS, List.of()))
                    .toList());
            open.add(Requirement.in(MachineType.LABEL, values(MachineType.LABEL, isOpenMachine)));
            vocabulary.modelLabels().stream()
                    .filter(key -> !vocabulary.isBootLabel(key)
                            && holders(key, any -> true).intersects(withUnknownModel))
                    .forEach(key -> open.add(Requirement.in(key, values(key, value -> !closed.include(value)))));
            open.removeIf(option -> option.isIn() && option.values().isEmpty());
            clauses.add(new Clause(open, namesAnother));
        }
        return clauses;
    }

    /** To the scheduler both mean the same. Karpenter takes the first that it can meet, and so has no value to make up. */
    private List<Requirement> shuttingOut(Requirement notIn) {
        return index.mayInventValue(notIn.key(), offering)
                ? List.of(new Requirement(notIn.key(), Requirement.DOES_NOT_EXIST, List.of()), notIn)
                : List.of(notIn);
    }

    Clause keepingTo(Policy.Rule limit) {
        ModelNames models = new ModelNames(limit.models(), machines);
        List<String> pools = limit.pools().stream().map(index::poolCalled).toList();
        return new Clause(
                Stream.concat(labels.pools(limit.pools()).stream(), labels.models(limit.models(), offering).stream())
                        .toList(),
                own -> own.values().stream().allMatch(value -> switch (vocabulary.dimension(own.key())) {
                    case POOL -> pools.contains(value);
                    case MODEL -> models.include(value);
                    default -> own.key().equals(MachineType.LABEL) && models.includeMachine(value);
                }));
    }

    /** The known candidates whose model neither a label from boot nor their machine type gives. */
    private CandidateSet withUnknownModelAtBoot() {
        return offering.and(index.known())
                .without(CandidateSet.anyOf(
                        bootModelKeys(),
                        key -> index.match(new Requirement(key, Requirement.EXISTS, List.of()))
                                .best()))
                .without(holders(MachineType.LABEL, machines::givesModel));
    }

    /** Those that no label at all gives a model. */
    CandidateSet withUnknownModel() {
        return withUnknownModelAtBoot()
                .without(CandidateSet.anyOf(index.models().values(), each -> each));
    }

    /** Another vendor's nodes cannot be of a model whose maker the catalog knows. */
    private boolean mayBeAmong(ModelNames closed, CandidateSet candidates) {
        Catalog catalog = vocabulary.catalog();
        List<Catalog.Vendor> makers = machines.models().stream()
                .filter(model -> closed.include(model.name()))
                .flatMap(model -> catalog.vendorOfModel(model.maker()).stream())
                .toList();
        return !closed.areAllAmong(machines.models())
                || index.advertised().stream()
                        .anyMatch(name -> vocabulary.isAccelerator(name)
                                && catalog.vendorOfResource(name)
                                        .map(makers::contains)
                                        .orElse(true)
                                && index.resource(name).offered().intersects(candidates));
    }

    /** On the clouds whose node groups have no model label, every type of those models; elsewhere, those that the model labels miss. */
    private List<String> closedMachines(ModelNames closed, CandidateSet missed) {
        Set<String> clouds = index.label(MachineType.LABEL).values().stream()
                .flatMap(type -> machines.cloudOf(type).stream())
                .map(Machines.Cloud::name)
                .collect(Collectors.toSet());
        Stream<String> toCome = vocabulary.catalog().platforms().stream()
                .filter(platform -> clouds.contains(platform.cloud())
                        && !platform.poolLabels().isEmpty()
                        && platform.selectorLabels().isEmpty())
                .flatMap(platform -> machines.typesOf(platform.cloud()).stream())
                .map(MachineType::name);
        return Stream.concat(toCome, index.label(MachineType.LABEL).valuesAmong(missed).stream())
                .filter(closed::includeMachine)
                .distinct()
                .sorted()
                .toList();
    }

    private List<String> poolKeys() {
        return vocabulary.poolLabels().stream().filter(index::lists).toList();
    }

    private List<String> bootModelKeys() {
        return vocabulary.modelLabels().stream()
                .filter(key -> vocabulary.isBootLabel(key)
                        && (index.lists(key) || !labels.catalogued(key).isEmpty()))
                .toList();
    }

    /** Most vendors' labels are not in use, and asking for a column would build it on the event loop. */
    private List<String> values(String key, Predicate<String> wanted) {
        return index.lists(key)
                ? index.label(key).values().stream().filter(wanted).toList()
                : List.of();
    }

    private CandidateSet holders(String key, Predicate<String> wanted) {
        return CandidateSet.anyOf(values(key, wanted), value -> index.label(key).holders(value));
    }
}
