package io.gpuusher.cluster.source;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.Dimension;
import io.gpuusher.catalog.MachineType;
import io.gpuusher.catalog.Machines;
import io.gpuusher.catalog.TaintClass;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.NodeGroup;
import io.gpuusher.cluster.node.PoolNodeSummary;
import io.gpuusher.cluster.node.TaintDefinitions;
import io.gpuusher.cluster.pool.Capacities;
import io.gpuusher.cluster.pool.Pool;
import io.gpuusher.cluster.pool.Pools;
import io.gpuusher.config.Config;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Capacity;
import io.gpuusher.inventory.candidate.Labels;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Taint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pools that the configuration vouches for. What a declaration leaves out comes from the pool's nodes, or else from its machine types. */
final class DeclaredPools implements CandidateSource {

    @Override
    public Source source() {
        return Source.DECLARED;
    }

    /** A declaration without taints does not say that its pool has none. */
    @Override
    public TaintDefinitions taints(SourceObjects objects, Config config, Vocabulary vocabulary) {
        return TaintDefinitions.ofPools(
                config.pools().stream().filter(pool -> !pool.taints().isEmpty()).toList(),
                pool -> Pools.nameOf(pool, vocabulary),
                Config.DeclaredPool::taints);
    }

    @Override
    public List<Candidate> candidates(Evidence evidence) {
        Map<String, Map<String, Long>> seen = evidence.seenByMachineType();
        return evidence.offerings()
                .narrow(evidence.config().pools().stream()
                        .filter(declared -> declared.maxNodes().orElse(1) > 0)
                        .flatMap(declared -> new Declaration(
                                        declared,
                                        evidence.pools()
                                                .named(Pools.nameOf(declared, evidence.vocabulary()))
                                                .orElseThrow(),
                                        evidence,
                                        seen)
                                .candidates())
                        .toList());
    }

    /** @param seen by machine type, as {@link Evidence#seenByMachineType} gives it */
    private record Declaration(
            Config.DeclaredPool declared, Pool pool, Evidence evidence, Map<String, Map<String, Long>> seen) {
        private Vocabulary vocabulary() {
            return evidence.vocabulary();
        }

        Stream<Candidate> candidates() {
            Catalog catalog = vocabulary().catalog();
            List<Candidate> nodes = pool.nextNodes(Source.DECLARED, vocabulary()).stream()
                    .filter(this::agreesWith)
                    .map(this::likeItsNodes)
                    .toList();
            Set<String> typesSeen = nodes.stream()
                    .map(node -> catalog.machineType(node.labels().fixed()))
                    .collect(Collectors.toSet());
            Stream<Candidate> unseen = declared.machineTypes().isEmpty()
                    ? Stream.of("").filter(none -> nodes.isEmpty()).map(this::ofType)
                    : declared.machineTypes().stream()
                            .filter(type -> !typesSeen.contains(type))
                            .map(this::ofType);
            return Stream.concat(nodes.stream(), unseen)
                    .flatMap(this::inItsZones)
                    .distinct();
        }

        private boolean agreesWith(Candidate node) {
            String type = vocabulary().catalog().machineType(node.labels().fixed());
            Map<String, Long> accelerators = node.capacity().accelerators(vocabulary());
            return node.doubt().isEmpty()
                    && (declared.machineTypes().isEmpty()
                            || declared.machineTypes().contains(type))
                    && declared.labels().entrySet().stream()
                            .noneMatch(label -> vocabulary().dimension(label.getKey()) == Dimension.MODEL
                                    && !label.getValue()
                                            .equals(node.labels()
                                                    .fixed()
                                                    .getOrDefault(label.getKey(), label.getValue())))
                    && stated().entrySet().stream()
                            .allMatch(amount -> !vocabulary().isAccelerator(amount.getKey())
                                    || amount.getValue().equals(accelerators.getOrDefault(amount.getKey(), 0L)));
        }

        private Map<String, Long> stated() {
            return declared.allocatable().orElse(Map.of());
        }

        /** The declaration is newer than memory, but not than live nodes. */
        private Candidate likeItsNodes(Candidate node) {
            boolean keepTaints = declared.taints().isEmpty() || !pool.live().isEmpty();
            List<Taint> taints = Stream.concat(
                            declared.taints().stream(),
                            node.taints().stream()
                                    .filter(taint ->
                                            keepTaints || vocabulary().classify(taint) == TaintClass.ACCELERATOR))
                    .distinct()
                    .toList();
            Labels labels = node.labels().with(declared.labels(), vocabulary());
            return new Candidate(
                            Source.DECLARED,
                            declared.name(),
                            pool.live().isEmpty()
                                    ? labels.withDaemonsLate(declared.labels().keySet(), vocabulary())
                                    : labels,
                            taints,
                            true,
                            node.capacity().having(stated()),
                            "")
                    .withStandings(node.standings());
        }

        /** @param type empty if the declaration names none */
        private Candidate ofType(String type) {
            Catalog catalog = vocabulary().catalog();
            Optional<MachineType> machine = catalog.machines().type(type);
            Optional<Catalog.Platform> platform = platform(type);
            Map<String, String> labels = new HashMap<>(
                    machine.map(known -> platform.map(own -> own.labels(known)).orElseGet(known::labels))
                            .orElse(Map.of()));
            if (!type.isEmpty()) {
                labels.putAll(Map.of(MachineType.LABEL, type, "kubernetes.io/os", "linux"));
            }
            if (vocabulary().pool(declared.labels()).isEmpty()) {
                labels.putAll(poolLabel(platform));
            }
            labels.putAll(declared.labels());
            String on = platform.map(Catalog.Platform::name).orElse("");
            Optional<Capacity> capacity = capacity(type, machine)
                    .map(listed -> "windows".equals(declared.labels().get("kubernetes.io/os")) && stated().isEmpty()
                            ? Capacities.onWindows(listed, vocabulary())
                            : listed);
            // Of a pool that is declared by name alone, we know no more than its group would have told us.
            Labels planned = Labels.planned(
                            labels,
                            capacity.isEmpty() && !pool.groups().isEmpty()
                                    ? Labels.Gaps.UNKNOWN
                                    : Labels.Gaps.KNOWN_POOL,
                            vocabulary())
                    .on(on);
            return new Candidate(
                    Source.DECLARED,
                    declared.name(),
                    planned,
                    declared.taints(),
                    type.isEmpty()
                            && (pool.groups().isEmpty() || !declared.taints().isEmpty()),
                    capacity.orElseGet(() -> Capacities.unknown(on, vocabulary())),
                    capacity.isPresent()
                            ? ""
                            : "pool " + declared.name() + " is declared without allocatable"
                                    + (type.isEmpty()
                                            ? ""
                                            : ", and the catalog does not know the accelerators of " + type));
        }

        /** The pool's own, or else the one on which this cluster runs that cloud's machines. */
        private Optional<Catalog.Platform> platform(String type) {
            Catalog catalog = vocabulary().catalog();
            String cloud =
                    catalog.machines().cloudOf(type).map(Machines.Cloud::name).orElse("?");
            return catalog.platform(pool.platform())
                    .or(() -> evidence.live().nodeSummary().values().stream()
                            .flatMap(nodeSummary -> catalog.platform(nodeSummary.platform()).stream())
                            .filter(own -> own.cloud().equals(cloud))
                            .findFirst());
        }

        /** The platform's label for the pool, where its nodes or its groups show that this is its name there too. */
        private Map<String, String> poolLabel(Optional<Catalog.Platform> platform) {
            boolean named = pool.nodeSummary().filter(PoolNodeSummary::named).isPresent()
                    || !pool.vacant().isEmpty()
                    || (!pool.groups().isEmpty() && declared.groups().isEmpty());
            return platform.filter(own -> named && !own.poolLabels().isEmpty())
                    .map(own -> Map.of(
                            own.groups().stream()
                                    .filter(rule -> pool.groups().stream()
                                            .anyMatch(group -> rule.form()
                                                    .matcher(group.shortName())
                                                    .matches()))
                                    .map(Catalog.GroupName::poolLabel)
                                    .findFirst()
                                    .orElse(own.poolLabels().get(0)),
                            pool.name()))
                    .orElse(Map.of());
        }

        private Optional<Capacity> capacity(String type, Optional<MachineType> machine) {
            boolean counted = stated().keySet().stream().anyMatch(vocabulary()::isAccelerator);
            if (machine.isPresent() && counted) {
                Map<String, Long> amounts = new HashMap<>(stated());
                Capacity listed = Capacities.of(machine.get(), vocabulary());
                listed.accelerators(vocabulary()).keySet().stream()
                        .filter(name -> !name.endsWith("core"))
                        .forEach(name -> amounts.putIfAbsent(name, 0L));
                return Optional.of(listed.having(amounts));
            }
            if (machine.isPresent() && !machine.get().model().isEmpty()) {
                return Optional.of(Capacities.of(machine.get(), vocabulary())
                        .perhaps(seen.getOrDefault(type, Map.of()))
                        .having(stated()));
            }
            if (declared.allocatable().isEmpty()
                    && !vocabulary().catalog().machines().isCpuOnly(type)) {
                return Optional.empty();
            }
            boolean accelerated = Capacity.exactly(stated()).hasAccelerator(vocabulary());
            return Optional.of(new Capacity(
                    stated(),
                    new Capacity.Unlisted(
                            Answer.YES,
                            Answer.NO,
                            type.isEmpty() ? Answer.NO : Answer.YES,
                            accelerated ? Set.of(Vocabulary.DEVICE_CLASS) : Set.of())));
        }

        /** With no zone from the declaration or the groups, it is where its nodes were and perhaps anywhere. */
        private Stream<Candidate> inItsZones(Candidate node) {
            List<String> zones = Stream.concat(
                            declared.zones().stream(),
                            pool.groups().stream()
                                    .filter(NodeGroup::mayGrow)
                                    .map(group -> group.zone(vocabulary().catalog())))
                    .filter(zone -> !zone.isEmpty())
                    .distinct()
                    .toList();
            if (!zones.isEmpty() || !vocabulary().zone(declared.labels()).isEmpty()) {
                return node.labels().inEachZone(zones, vocabulary()).stream().map(node::with);
            }
            return Stream.of(node, node.with(node.labels().inZone("", vocabulary())));
        }
    }
}
