package io.gpuusher.cluster;

import io.gpuusher.config.Config;
import io.gpuusher.input.Memo;
import io.gpuusher.inventory.Candidate;
import io.gpuusher.inventory.CandidateIndex;
import io.gpuusher.inventory.Catalog;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.Source;
import io.gpuusher.inventory.Storage;
import io.gpuusher.inventory.Vocabulary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Gathers every source into an inventory. Each part is rebuilt only when what it is made from has changed. */
public final class InventoryBuilder {
    private static final List<Kind<?>> STORAGE_KINDS = List.of(Volumes.VOLUMES, Volumes.CLAIMS, Volumes.CLASSES);

    private final Cluster cluster;
    private final Catalog catalog;
    private final PoolMemory memory;
    private final Memo<Devices> deviceMemo = new Memo<>();
    private final Memo<Vocabulary> vocabularyMemo = new Memo<>();
    private final Memo<Nodes> readerMemo = new Memo<>();
    private final Memo<Fleet> fleetMemo = new Memo<>();
    private final Memo<CandidateIndex> indexMemo = new Memo<>();
    private final Memo<Storage> storageMemo = new Memo<>();
    private final Memo<Map<String, List<List<String>>>> claimMemo = new Memo<>();

    public InventoryBuilder(Cluster cluster, Catalog catalog, PoolMemory memory) {
        this.cluster = cluster;
        this.catalog = catalog;
        this.memory = memory;
    }

    public Inventory build(Config config) {
        // Read before the facts, so that facts from a time of trouble are never taken for sound.
        List<String> blindSpots = cluster.troubles(kindsThatWiden(config));
        Storage storage = storage();
        Map<String, List<List<String>>> claims = claimMemo.get(
                () -> DeviceClaims.byReference(cluster),
                cluster.facts(DeviceClaims.CLAIMS),
                cluster.facts(DeviceClaims.TEMPLATES));
        return new Inventory(index(config, blindSpots), cluster.facts(Namespaces.KIND), storage, claims, blindSpots);
    }

    /** The kinds whose objects can make a pod runnable. Without any other kind we merely deny less. */
    private static List<Kind<?>> kindsThatWiden(Config config) {
        List<Kind<?>> kinds = new ArrayList<>(List.of(
                Nodes.KIND, Namespaces.KIND, Karpenter.KIND, ComputeClasses.KIND, Devices.CLASSES, Devices.SLICES));
        kinds.addAll(MachineSets.KINDS);
        if (!config.rememberPools().isZero()) {
            kinds.add(PoolMemory.KIND);
        }
        if (config.inventory() == Config.Completeness.AUTO) {
            kinds.add(AutoscalerStatus.KIND);
        }
        return kinds;
    }

    private Storage storage() {
        if (!cluster.troubles(STORAGE_KINDS).isEmpty()) {
            return new Storage(Map.of(), Map.of());
        }
        var volumes = cluster.facts(Volumes.VOLUMES);
        var claims = cluster.facts(Volumes.CLAIMS);
        var classes = cluster.facts(Volumes.CLASSES);
        return storageMemo.get(() -> Volumes.storage(volumes, claims, classes, catalog), volumes, claims, classes);
    }

    private CandidateIndex index(Config config, List<String> blindSpots) {
        var deviceClasses = cluster.sorted(Devices.CLASSES);
        var slices = cluster.facts(Devices.SLICES);
        Devices devices = deviceMemo.get(
                () -> new Devices(
                        deviceClasses,
                        slices.values(),
                        new Vocabulary(catalog, config.site(), Vocabulary.Learned.NOTHING)),
                deviceClasses,
                slices,
                config.site());
        var nodePools = cluster.sorted(Karpenter.KIND);
        Vocabulary.Learned learned = devices.learned(nodePools.stream()
                .flatMap(pool -> pool.startupTaints().stream())
                .distinct()
                .toList());
        Vocabulary vocabulary =
                vocabularyMemo.get(() -> new Vocabulary(catalog, config.site(), learned), config.site(), learned);
        Nodes reader = readerMemo.get(() -> new Nodes(vocabulary, devices), vocabulary, devices);
        var nodes = cluster.sorted(Nodes.KIND);
        Fleet fleet = fleetMemo.get(() -> reader.fleet(nodes), nodes, reader);

        Recollection vacant =
                memory.observe(fleet.shapes(), cluster.sorted(PoolMemory.KIND), config.rememberPools(), vocabulary);
        var classes = cluster.sorted(ComputeClasses.KIND);
        var sets = MachineSets.KINDS.stream()
                .flatMap(kind -> cluster.sorted(kind).stream())
                .toList();
        var groups = cluster.sorted(AutoscalerStatus.KIND).stream()
                .flatMap(List::stream)
                .toList();
        return indexMemo.get(
                () -> {
                    List<Candidate> others = new ArrayList<>();
                    others.addAll(DeclaredPools.candidates(config.pools(), vocabulary));
                    others.addAll(PoolMemory.candidates(vacant, vocabulary));
                    others.addAll(Karpenter.candidates(nodePools, vocabulary));
                    others.addAll(
                            ComputeClasses.candidates(classes, fleet.pools().keySet(), vocabulary));
                    others.addAll(MachineSets.candidates(sets, vocabulary));
                    others.addAll(devices.unpublished());
                    if (config.inventory() == Config.Completeness.AUTO) {
                        Set<String> described = sets.stream()
                                .filter(set -> set.gpus() >= 0 || !set.hasNodes())
                                .map(MachineSets.MachineSet::name)
                                .collect(Collectors.toSet());
                        others.addAll(AutoscalerStatus.candidates(groups, described, fleet, vocabulary));
                        others.addAll(AutoProvisioning.candidates(fleet, groups, classes, vocabulary));
                    } else if (config.inventory() == Config.Completeness.PARTIAL) {
                        others.add(Candidate.unknown(
                                Source.UNSEEN,
                                "(unlisted)",
                                "the configuration says that there are pools which gpu-usher cannot see"));
                    }
                    blindSpots.stream()
                            .limit(1)
                            .forEach(trouble -> others.add(Candidate.unknown(Source.UNSEEN, "(unreadable)", trouble)));
                    return new CandidateIndex(fleet.pools(), others, vocabulary, indexMemo.last());
                },
                fleet,
                vocabulary,
                devices,
                config,
                vacant,
                nodePools,
                classes,
                sets,
                groups,
                blindSpots);
    }
}
