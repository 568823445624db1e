package io.gpuusher.cluster;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.dra.ClaimJudge;
import io.gpuusher.cluster.dra.DeviceClaims;
import io.gpuusher.cluster.dra.DeviceClasses;
import io.gpuusher.cluster.dra.DeviceTracker;
import io.gpuusher.cluster.dra.Slice;
import io.gpuusher.cluster.memory.PoolMemory;
import io.gpuusher.cluster.memory.RememberedPools;
import io.gpuusher.cluster.node.LiveNodes;
import io.gpuusher.cluster.node.Node;
import io.gpuusher.cluster.node.NodeTracker;
import io.gpuusher.cluster.pool.AutoscalerStatus;
import io.gpuusher.cluster.pool.Group;
import io.gpuusher.cluster.pool.Pools;
import io.gpuusher.cluster.quota.Kueue;
import io.gpuusher.cluster.quota.ResourceQuotas;
import io.gpuusher.cluster.source.CandidateSource;
import io.gpuusher.cluster.source.Evidence;
import io.gpuusher.cluster.source.karpenter.NodePool;
import io.gpuusher.config.Config;
import io.gpuusher.input.Memo;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.PoolFacts;
import io.gpuusher.inventory.Storage;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.inventory.device.Claims;
import io.gpuusher.inventory.device.DeviceClaim;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.quota.Allowances;
import io.gpuusher.inventory.quota.Quota;
import io.gpuusher.kube.WatchedKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gathers every source into an inventory. Each part is rebuilt only when what it is made from has changed. */
public final class InventoryBuilder {
    private static final List<WatchedKind<?>> STORAGE_KINDS = List.of(Volumes.VOLUMES, Volumes.CLAIMS, Volumes.CLASSES);

    private static final int ROUNDS = 20;

    private final Cluster cluster;
    private final Catalog catalog;
    private final PoolMemory memory;
    private final Map<CandidateSource, Memo<List<Candidate>>> sources = new LinkedHashMap<>();
    private final Memo<DeviceClasses> classMemo = new Memo<>();
    private final Memo<DeviceTracker> deviceMemo = new Memo<>();
    private final Memo<List<Node>> equippedMemo = new Memo<>();
    private final Memo<ClaimJudge> judgeMemo = new Memo<>();
    private final Memo<Claims> judgedMemo = new Memo<>();
    private final Memo<Set<String>> advertisedMemo = new Memo<>();
    private final Memo<Vocabulary> vocabularyMemo = new Memo<>();
    private final Memo<NodeTracker> trackerMemo = new Memo<>();
    private final Memo<LiveNodes> liveMemo = new Memo<>();
    private final Memo<Pools> poolsMemo = new Memo<>();
    private final Memo<Map<String, PoolFacts>> factsMemo = new Memo<>();
    private final Memo<CandidateIndex> indexMemo = new Memo<>();
    private final Memo<Allowances> allowancesMemo = new Memo<>();
    private final Memo<Storage> storageMemo = new Memo<>();
    private final Memo<Map<String, DeviceClaim>> claimMemo = new Memo<>();

    public InventoryBuilder(Cluster cluster, Catalog catalog, PoolMemory memory) {
        this.cluster = cluster;
        this.catalog = catalog;
        this.memory = memory;
        CandidateSource.all().forEach(source -> sources.put(source, new Memo<>()));
    }

    public Inventory build(Config config) {
        // Read before the facts, so that facts from a time of trouble are never taken for sound.
        List<String> blindSpots = cluster.troubles(kindsThatWiden(config));
        Storage storage = storage();
        DeviceClasses classes = deviceClasses(config);
        DeviceTracker devices = deviceMemo.get(() -> new DeviceTracker(classes), classes);
        List<Slice> slices = cluster.sorted(Slice.KIND);
        List<Node> plain = cluster.sorted(Node.KIND);
        List<Node> nodes = equippedMemo.get(() -> devices.update(plain, slices), plain, slices, devices);
        CandidateIndex index = index(nodes, devices, vocabulary(config, classes), config, blindSpots);
        Claims claims = claims(classes, devices, slices, index);
        return new Inventory(
                index,
                index.all(),
                factsMemo.last().orElseThrow(),
                cluster.facts(Namespaces.KIND),
                storage,
                cluster.facts(RuntimeClasses.KIND),
                claims,
                allowances(),
                blindSpots);
    }

    /** For a command, which has no later inventory to leave costly claims to. */
    public Inventory buildWhole(Config config) {
        Inventory inventory = build(config);
        for (int round = 1; round < ROUNDS && !judgeMemo.last().orElseThrow().isFinished(); round++) {
            inventory = build(config);
        }
        return inventory;
    }

    /** The kinds whose objects can make a pod runnable. Without any other kind we merely deny less. */
    private List<? extends WatchedKind<?>> kindsThatWiden(Config config) {
        return Stream.concat(
                        Stream.of(Node.KIND, Namespaces.KIND),
                        sources.keySet().stream()
                                .filter(source -> source.isOn(config))
                                .flatMap(source -> source.inputs().stream())
                                .filter(kind -> config.inventory() == Config.Completeness.AUTO
                                        || !kind.equals(AutoscalerStatus.KIND)))
                .distinct()
                .toList();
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

    private Claims claims(DeviceClasses classes, DeviceTracker devices, List<Slice> slices, CandidateIndex index) {
        Map<String, DeviceClaim> claims = claimMemo.get(
                () -> DeviceClaims.byReference(cluster::facts),
                cluster.facts(DeviceClaims.CLAIMS),
                cluster.facts(DeviceClaims.TEMPLATES));
        ClaimJudge judge =
                judgeMemo.get(() -> new ClaimJudge(classes, index.vocabulary()), classes, index.vocabulary());
        return judgedMemo.get(
                () -> judge.judge(claims, devices, index), claims, slices, index, judge, judge.unfinishedRounds());
    }

    private CandidateIndex index(
            List<Node> nodes, DeviceTracker devices, Vocabulary vocabulary, Config config, List<String> blindSpots) {
        NodeTracker tracker = trackerMemo.get(() -> new NodeTracker(vocabulary), vocabulary);
        LiveNodes live = liveMemo.get(() -> tracker.update(nodes), nodes, tracker);
        Pools pools = pools(live, config, vocabulary);

        List<Candidate> planned = new ArrayList<>();
        Map<CandidateSource, Evidence> heard = new LinkedHashMap<>();
        sources.forEach((source, memo) -> {
            if (source.isOn(config)) {
                Evidence evidence = new Evidence(
                        config,
                        vocabulary,
                        live,
                        pools,
                        devices.unpublished(),
                        source.inputs().stream().collect(Collectors.toMap(kind -> kind, kind -> cluster.sorted(kind))));
                heard.put(source, evidence);
                planned.addAll(memo.get(() -> source.candidates(evidence), evidence));
            }
        });

        factsMemo.get(() -> facts(pools, live, heard, vocabulary), heard);
        blindSpots.stream()
                .limit(1)
                .forEach(trouble -> planned.add(Candidate.unknown(Source.UNSEEN, "(unreadable)", trouble)));
        return indexMemo.get(
                () -> new CandidateIndex(live.pools(), planned, vocabulary, indexMemo.last()),
                live,
                planned,
                vocabulary);
    }

    private static Map<String, PoolFacts> facts(
            Pools pools, LiveNodes live, Map<CandidateSource, Evidence> heard, Vocabulary vocabulary) {
        Map<String, Map<String, Long>> limits = new HashMap<>();
        heard.forEach((source, evidence) -> limits.putAll(source.limits(evidence)));
        return pools.facts(
                live,
                limits,
                heard.entrySet().stream().anyMatch(each -> each.getKey().growsUntraced(each.getValue())),
                vocabulary);
    }

    private Allowances allowances() {
        Map<String, Quota> quotas =
                cluster.troubles(List.of(ResourceQuotas.KIND)).isEmpty()
                        ? cluster.facts(ResourceQuotas.KIND)
                        : Map.of();
        boolean readable = cluster.troubles(Kueue.KINDS).isEmpty();
        Map<String, String> local = readable ? cluster.facts(Kueue.LOCAL_QUEUES) : Map.of();
        List<Kueue.Member> queues = readable ? cluster.sorted(Kueue.CLUSTER_QUEUES) : List.of();
        var cohorts = cluster.facts(Kueue.COHORTS);
        var flavors = cluster.facts(Kueue.FLAVORS);
        return allowancesMemo.get(
                () -> new Allowances(
                        ResourceQuotas.byNamespace(quotas),
                        Kueue.localQueues(local),
                        Kueue.clusterQueues(queues, cohorts, flavors)),
                quotas,
                local,
                queues,
                cohorts,
                flavors);
    }

    private Pools pools(LiveNodes live, Config config, Vocabulary vocabulary) {
        RememberedPools remembered =
                memory.observe(live.templates(), cluster.sorted(PoolMemory.KIND), config.rememberPools(), vocabulary);
        List<List<Group>> statuses = cluster.sorted(AutoscalerStatus.KIND);
        Pools pools = poolsMemo.get(
                () -> Pools.merge(
                        live,
                        remembered,
                        statuses.stream().flatMap(List::stream).toList(),
                        config,
                        vocabulary),
                live,
                remembered,
                statuses,
                config,
                vocabulary);
        pools.noteIn(memory);
        return pools;
    }

    private DeviceClasses deviceClasses(Config config) {
        var classes = cluster.sorted(DeviceClasses.KIND);
        return classMemo.get(
                () -> new DeviceClasses(
                        classes, new Vocabulary(catalog, config.overrides(), Vocabulary.Learned.NOTHING)),
                classes,
                config.overrides());
    }

    /** The names outside the catalog that sound like accelerators, and that some node has, had or will have. */
    private Set<String> advertised(Config config) {
        List<Node> nodes = cluster.sorted(Node.KIND);
        List<RememberedPools> saved = cluster.sorted(PoolMemory.KIND);
        return advertisedMemo.get(
                () -> Stream.of(
                                nodes.stream().map(Node::amounts),
                                saved.stream()
                                        .flatMap(RememberedPools::everySighting)
                                        .map(each -> each.template().amounts()),
                                config.pools().stream().flatMap(pool -> pool.allocatable().stream()))
                        .flatMap(each -> each)
                        .flatMap(amounts -> amounts.keySet().stream())
                        .distinct()
                        .filter(name -> catalog.soundsLikeAnAccelerator(name)
                                && catalog.vendorOfResource(name).isEmpty())
                        .collect(Collectors.toSet()),
                nodes,
                saved,
                config);
    }

    private Vocabulary vocabulary(Config config, DeviceClasses devices) {
        Vocabulary.Learned learned = devices.learned(
                advertised(config),
                cluster.sorted(NodePool.KIND).stream()
                        .filter(pool -> !pool.startupTaints().isEmpty())
                        .collect(Collectors.toMap(NodePool::name, NodePool::startupTaints)));
        return vocabularyMemo.get(
                () -> new Vocabulary(catalog, config.overrides(), learned), config.overrides(), learned);
    }
}
