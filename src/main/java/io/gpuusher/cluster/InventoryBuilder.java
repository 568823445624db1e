package io.gpuusher.cluster;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.cluster.dra.DeviceTracker;
import io.gpuusher.cluster.memory.Observation;
import io.gpuusher.cluster.memory.Recollection;
import io.gpuusher.cluster.node.Node;
import io.gpuusher.cluster.pool.GroupActivity;
import io.gpuusher.cluster.quota.Kueue;
import io.gpuusher.cluster.quota.ResourceQuotas;
import io.gpuusher.cluster.quota.SchedulerQueues;
import io.gpuusher.cluster.source.karpenter.NodePool;
import io.gpuusher.config.Config;
import io.gpuusher.input.Memo;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.PlatformRules;
import io.gpuusher.inventory.ScaleUp;
import io.gpuusher.inventory.ScaleUps;
import io.gpuusher.inventory.Storage;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.quota.Allowances;
import io.gpuusher.inventory.quota.ClusterQueue;
import io.gpuusher.inventory.quota.LocalQueue;
import io.gpuusher.inventory.quota.Quota;
import io.gpuusher.inventory.quota.SchedulerQueue;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds an inventory from a cluster's objects and what is remembered. It changes neither, and works out again only the parts whose inputs have changed. */
final class InventoryBuilder {
    /**
     * @param seen what is worth remembering
     * @param finished false if costly claims were left to the next build
     */
    record Build(
            Inventory inventory,
            Observation seen,
            boolean finished,
            DeviceTracker devices,
            Map<String, ScaleUp> byGroup) {}

    private record Scaling(List<ScaleUp> all, CandidateIndex index) {
        ScaleUps scaleUps() {
            return ScaleUps.of(all, index);
        }
    }

    private record StorageObjects(
            Map<String, Volumes.PersistentVolume> volumes,
            Map<String, Volumes.Claim> claims,
            Map<String, Volumes.Place> classes,
            Catalog catalog) {
        Storage storage() {
            return Volumes.storage(volumes, claims, classes, catalog);
        }
    }

    private record QuotaObjects(
            Map<String, Quota> quotas,
            Map<String, LocalQueue> localQueues,
            List<Kueue.Member> queues,
            Map<String, Kueue.Member> cohorts,
            Map<String, ClusterQueue.Flavor> flavors,
            List<SchedulerQueue> ofSchedulers) {
        Allowances allowances() {
            return new Allowances(
                    ResourceQuotas.byNamespace(quotas),
                    Kueue.localQueues(localQueues),
                    Kueue.clusterQueues(queues, cohorts, flavors),
                    SchedulerQueues.byName(ofSchedulers));
        }
    }

    private final Catalog catalog;
    private final Memo<Scaling, ScaleUps> scaling = new Memo<>(Scaling::scaleUps);
    private final VocabularyBuilder vocabulary;
    private final DeviceBuilder devices = new DeviceBuilder();
    private final CandidateBuilder candidates = new CandidateBuilder();
    private final Memo<StorageObjects, Storage> storage = new Memo<>(StorageObjects::storage);
    private final Memo<QuotaObjects, Allowances> allowances = new Memo<>(QuotaObjects::allowances);

    InventoryBuilder(Catalog catalog) {
        this.catalog = catalog;
        vocabulary = new VocabularyBuilder(catalog);
    }

    /** What cannot be read of the kinds that could make a pod runnable. Ask before the facts are read, so that facts from a time of trouble are never taken for sound. */
    List<String> blindSpots(Cluster cluster, Config config) {
        return cluster.troubles(candidates.kindsThatWiden(config));
    }

    Build build(
            Cluster cluster,
            Recollection recollection,
            Config config,
            List<String> blindSpots,
            Map<String, GroupActivity> activities) {
        VocabularyBuilder.Terms names = vocabulary.build(cluster, config);
        DeviceBuilder.Nodes nodes = devices.nodes(cluster, names.deviceClasses());
        CandidateBuilder.Candidates built =
                candidates.build(cluster, nodes, recollection, config, names.vocabulary(), blindSpots);
        Map<String, ScaleUp> byGroup = built.merged().scaleUps(activities, catalog);
        List<ScaleUp> scaleUps = Stream.concat(byGroup.values().stream(), built.ofProvisioners().stream())
                .toList();
        Inventory inventory = new Inventory(
                built.index(),
                built.index().all(),
                built.pools(),
                cluster.facts(Namespaces.KIND),
                storage(cluster),
                cluster.facts(RuntimeClasses.KIND),
                devices.claims(cluster, names, nodes, built.index()),
                allowances(cluster),
                scaling.get(new Scaling(scaleUps, built.index())),
                rules(cluster),
                candidates.poolsAreObjects(cluster),
                cluster.unreadable(),
                blindSpots);
        return new Build(inventory, built.seen(), devices.isFinished(names), nodes.tracker(), byGroup);
    }

    private Storage storage(Cluster cluster) {
        return cluster.troubles(Volumes.KINDS).isEmpty()
                ? storage.get(new StorageObjects(
                        cluster.facts(Volumes.VOLUMES),
                        cluster.facts(Volumes.CLAIMS),
                        cluster.facts(Volumes.CLASSES),
                        catalog))
                : new Storage(Map.of(), Map.of());
    }

    private Allowances allowances(Cluster cluster) {
        boolean queues = cluster.troubles(Kueue.KINDS).isEmpty();
        return allowances.get(new QuotaObjects(
                cluster.troubles(List.of(ResourceQuotas.KIND)).isEmpty()
                        ? cluster.facts(ResourceQuotas.KIND)
                        : Map.of(),
                queues ? cluster.facts(Kueue.LOCAL_QUEUES) : Map.of(),
                queues ? cluster.sorted(Kueue.CLUSTER_QUEUES) : List.of(),
                cluster.facts(Kueue.COHORTS),
                cluster.facts(Kueue.FLAVORS),
                SchedulerQueues.KINDS.stream()
                        .filter(kind -> cluster.troubles(List.of(kind)).isEmpty())
                        .flatMap(kind -> cluster.sorted(kind).stream())
                        .toList()));
    }

    private PlatformRules rules(Cluster cluster) {
        List<Node> nodes = cluster.sorted(Node.KIND);
        return new PlatformRules(
                !nodes.isEmpty()
                        && nodes.stream()
                                .allMatch(node ->
                                        node.name().startsWith(catalog.keys().autopilotNodes())),
                cluster.sorted(NodePool.KIND).stream()
                        .filter(pool -> !pool.minValues().isEmpty())
                        .collect(Collectors.toMap(NodePool::name, NodePool::minValues)));
    }
}
