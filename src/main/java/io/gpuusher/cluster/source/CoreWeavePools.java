package io.gpuusher.cluster.source;

import io.gpuusher.catalog.MachineType;
import io.gpuusher.catalog.Machines;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.TaintDefinitions;
import io.gpuusher.cluster.pool.Capacities;
import io.gpuusher.cluster.pool.Pool;
import io.gpuusher.config.ApiTypes;
import io.gpuusher.config.Config;
import io.gpuusher.input.Field;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Growth;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Labels;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Taint;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** CoreWeave's NodePools that have, or may grow to have, nodes. */
final class CoreWeavePools implements CandidateSource {
    static final Source SOURCE = new Source(Source.Strength.PROVISIONER, "coreweave");

    /** The autoscaler calls its group by its uid. */
    record CoreWeavePool(
            String name,
            String uid,
            String instanceType,
            Map<String, String> labels,
            List<Taint> taints,
            long maxNodes) {}

    private static final String PLATFORM = "coreweave";
    static final WatchedKind<CoreWeavePool> KIND = WatchedKind.of(
            "compute.coreweave.com",
            "NodePool",
            "nodepools",
            "metadata(uid) spec(instanceType autoscaling maxNodes targetNodes nodeLabels nodeTaints)",
            CoreWeavePools::read);

    private static Optional<CoreWeavePool> read(Field pool) {
        Field spec = pool.get("spec");
        long maxNodes = Math.max(
                spec.get("targetNodes").number(0),
                spec.get("autoscaling").flag() ? spec.get("maxNodes").number(Quantity.AMPLE) : 0);
        Map<String, String> labels = spec.get("nodeLabels").textMap();
        labels.putAll(Map.of(
                "compute.coreweave.com/node-pool",
                WatchedKind.nameOf(pool),
                MachineType.LABEL,
                spec.get("instanceType").text(),
                "kubernetes.io/os",
                "linux"));
        return maxNodes > 0
                ? Optional.of(new CoreWeavePool(
                        WatchedKind.nameOf(pool),
                        pool.get("metadata", "uid").text(),
                        spec.get("instanceType").text(),
                        labels,
                        ApiTypes.taints(spec.get("nodeTaints")),
                        maxNodes))
                : Optional.empty();
    }

    @Override
    public Source source() {
        return SOURCE;
    }

    @Override
    public List<? extends WatchedKind<?>> inputs() {
        return List.of(KIND);
    }

    @Override
    public TaintDefinitions taints(SourceObjects objects, Config config, Vocabulary vocabulary) {
        return TaintDefinitions.ofPools(objects.of(KIND), CoreWeavePool::name, CoreWeavePool::taints);
    }

    @Override
    public boolean makesPools() {
        return true;
    }

    @Override
    public List<Candidate> candidates(Evidence evidence) {
        return evidence.offerings()
                .narrow(evidence.objects(KIND).stream()
                        .flatMap(pool -> candidates(pool, evidence))
                        .toList());
    }

    @Override
    public Map<String, Map<String, Long>> limits(Evidence evidence) {
        return evidence.objects(KIND).stream()
                .collect(Collectors.toMap(
                        CoreWeavePool::name,
                        pool -> Map.of(Growth.NODES, Quantity.times(pool.maxNodes(), Quantity.ONE)),
                        (first, second) -> first));
    }

    /** A pool's instance type never changes, so its nodes, live or remembered, say most. */
    private static Stream<Candidate> candidates(CoreWeavePool pool, Evidence evidence) {
        Vocabulary vocabulary = evidence.vocabulary();
        Machines.Cloud cloud = vocabulary.catalog().machines().cloud(PLATFORM).orElseThrow();
        Optional<Pool> known = evidence.pools().named(pool.name());
        List<Candidate> seen = known.stream()
                .flatMap(each -> each.nextNodes(SOURCE, vocabulary).stream())
                .filter(node ->
                        vocabulary.catalog().machineType(node.labels().fixed()).equals(pool.instanceType()))
                .toList();
        if (!seen.isEmpty()
                || cloud.isCpuOnly(pool.instanceType())
                || known.filter(Pool::withoutAccelerators).isPresent()) {
            return seen.stream().map(node -> node.with(node.labels().with(pool.labels(), vocabulary)));
        }
        OptionalLong count = Quantity.parse(cloud.partsOf(pool.instanceType()).getOrDefault("count", ""));
        Labels labels = Labels.planned(pool.labels(), Labels.Gaps.KNOWN_POOL, vocabulary)
                .opening(vocabulary
                        .catalog()
                        .platform(PLATFORM)
                        .orElseThrow()
                        .modelLabels()
                        .keySet());
        Candidate unknown = new Candidate(
                SOURCE,
                pool.name(),
                labels,
                pool.taints(),
                false,
                Capacities.unknown(PLATFORM, vocabulary),
                "the catalog does not know instance type " + Text.name(pool.instanceType()) + " of pool "
                        + pool.name());
        return Stream.of(
                count.isEmpty()
                        ? unknown
                        : unknown.with(Capacities.promised(
                                        Map.of(cloud.vendors().get(0), count.getAsLong()), vocabulary))
                                .doubting(""));
    }
}
