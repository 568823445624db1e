package io.gpuusher.cluster;

import static java.util.Objects.requireNonNull;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.memory.Observation;
import io.gpuusher.cluster.memory.Recall;
import io.gpuusher.cluster.memory.Recollection;
import io.gpuusher.cluster.memory.RememberedPools;
import io.gpuusher.cluster.node.LiveNodes;
import io.gpuusher.cluster.node.Node;
import io.gpuusher.cluster.node.NodeGroup;
import io.gpuusher.cluster.node.NodeTemplate;
import io.gpuusher.cluster.node.NodeTracker;
import io.gpuusher.cluster.node.PoolTaints;
import io.gpuusher.cluster.node.TaintDefinitions;
import io.gpuusher.cluster.node.TaintHistory;
import io.gpuusher.cluster.pool.AutoscalerStatus;
import io.gpuusher.cluster.pool.Pools;
import io.gpuusher.cluster.source.CandidateSource;
import io.gpuusher.cluster.source.Evidence;
import io.gpuusher.cluster.source.SourceObjects;
import io.gpuusher.config.Config;
import io.gpuusher.input.Memo;
import io.gpuusher.inventory.PoolFacts;
import io.gpuusher.inventory.ScaleUp;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.inventory.candidate.TaintStanding;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.kube.WatchedKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gathers the live nodes, pool memory and every source into one index of candidates. */
final class CandidateBuilder {
    record Candidates(
            CandidateIndex index,
            Map<String, PoolFacts> pools,
            Observation seen,
            Pools merged,
            List<ScaleUp> ofProvisioners) {}

    private record Remembering(Recollection recollection, Vocabulary vocabulary) {
        RememberedPools merged() {
            return recollection.merged(vocabulary);
        }
    }

    private record Recalling(RememberedPools memory, LiveNodes live, PoolTaints taints) {
        Recall recall() {
            return Recall.of(memory, live, taints);
        }
    }

    private record Merging(
            LiveNodes live,
            RememberedPools memory,
            Recall recall,
            List<NodeGroup> status,
            Config config,
            Vocabulary vocabulary) {
        Pools pools() {
            return Pools.merge(live, memory, recall, status, config, vocabulary);
        }
    }

    private record Growing(
            Pools pools, LiveNodes live, Map<CandidateSource, Evidence> evidenceBySource, Vocabulary vocabulary) {
        Map<String, PoolFacts> facts() {
            Map<String, Map<String, Long>> limits = new HashMap<>();
            evidenceBySource.forEach((source, evidence) -> limits.putAll(source.limits(evidence)));
            return pools.facts(
                    live,
                    limits,
                    evidenceBySource.entrySet().stream()
                            .anyMatch(each -> each.getKey().growsUntraced(each.getValue())),
                    vocabulary);
        }
    }

    private record Indexing(SortedMap<String, List<Candidate>> live, List<Candidate> planned, Vocabulary vocabulary) {}

    private final Map<CandidateSource, Memo<Evidence, List<Candidate>>> sources = new LinkedHashMap<>();
    private final Memo<PoolTaints, NodeTracker> tracker = new Memo<>(NodeTracker::new);
    private final Memo<Remembering, RememberedPools> remembered = new Memo<>(Remembering::merged);
    private final Memo<RememberedPools, Map<String, TaintHistory>> histories =
            new Memo<>(RememberedPools::everyTaintHistory);
    private final Memo<Recalling, Recall> recalled = new Memo<>(Recalling::recall);
    private final Memo<Merging, Pools> merged = new Memo<>(Merging::pools);
    private final Memo<Growing, Map<String, PoolFacts>> facts = new Memo<>(Growing::facts);
    private final Memo<LiveNodes, Set<String>> fenced = new Memo<>(CandidateBuilder::fencedPools);
    private final Memo<Indexing, CandidateIndex> indexed = new Memo<>(this::index);

    /** It saves work, and changes no answer. */
    private Optional<CandidateIndex> previous = Optional.empty();

    CandidateBuilder() {
        CandidateSource.all().forEach(source -> sources.put(source, new Memo<>(source::candidates)));
    }

    /** The kinds whose objects can make a pod runnable. Without any other kind we merely deny less. */
    List<? extends WatchedKind<?>> kindsThatWiden(Config config) {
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

    /** A ComputeClass serves only the pods that select it, so its kind alone says nothing. */
    boolean poolsAreObjects(Cluster cluster) {
        return sources.keySet().stream()
                .anyMatch(source -> source.source().strength() == Source.Strength.PROVISIONER
                        && source.inputs().stream()
                                .anyMatch(kind -> !cluster.sorted(kind).isEmpty()
                                        || (source.makesPools() && cluster.serves(kind))));
    }

    Candidates build(
            Cluster cluster,
            DeviceBuilder.Nodes nodes,
            Recollection recollection,
            Config config,
            Vocabulary vocabulary,
            List<String> blindSpots) {
        Map<CandidateSource, SourceObjects> objects = new LinkedHashMap<>();
        sources.keySet().stream()
                .filter(source -> source.isOn(config))
                .forEach(source -> objects.put(
                        source,
                        new SourceObjects(source.inputs().stream()
                                .collect(Collectors.toMap(kind -> kind, kind -> cluster.sorted(kind))))));
        PoolTaints taints = new PoolTaints(
                objects.entrySet().stream()
                        .map(each -> each.getKey().taints(each.getValue(), config, vocabulary))
                        .reduce(TaintDefinitions.NONE, TaintDefinitions::and),
                vocabulary);
        RememberedPools memory = remembered.get(new Remembering(recollection, vocabulary));
        LiveNodes live = tracker.get(taints).update(nodes.equipped(), histories.get(memory));
        Recall recall = recalled.get(new Recalling(memory, live, taints));
        boolean statusIsKnown = cluster.troubles(List.of(AutoscalerStatus.KIND)).isEmpty();
        List<NodeGroup> status = AutoscalerStatus.counting(
                cluster.facts(AutoscalerStatus.KIND), memory.lastGroups().groups(), config.autoscalerNamespaces());
        Pools pools = merged.get(new Merging(live, memory, recall, status, config, vocabulary));

        Map<CandidateSource, Evidence> evidenceBySource = new LinkedHashMap<>();
        List<Candidate> planned = new ArrayList<>();
        objects.forEach((source, own) -> {
            Evidence evidence = new Evidence(config, vocabulary, live, pools, nodes.unpublished(), own);
            evidenceBySource.put(source, evidence);
            planned.addAll(requireNonNull(sources.get(source)).get(evidence));
        });
        blindSpots.stream()
                .limit(1)
                .forEach(trouble -> planned.add(Candidate.unknown(Source.UNSEEN, "(unreadable)", trouble)));
        Observation seen = new Observation(
                recall.present(),
                pools.liveGroups(),
                live.templates().stream().map(NodeTemplate::pool).collect(Collectors.toSet()),
                live.taintHistories(),
                fenced.get(live),
                statusIsKnown ? Optional.of(status) : Optional.empty(),
                vocabulary);
        return new Candidates(
                indexed.get(new Indexing(live.pools(), planned, vocabulary)),
                facts.get(new Growing(pools, live, evidenceBySource, vocabulary)),
                seen,
                pools,
                evidenceBySource.entrySet().stream()
                        .flatMap(each -> each.getKey().scaleUps(each.getValue()).stream())
                        .toList());
    }

    private CandidateIndex index(Indexing input) {
        previous = Optional.of(new CandidateIndex(input.live, input.planned, input.vocabulary, previous));
        return previous.get();
    }

    private static Set<String> fencedPools(LiveNodes live) {
        return live.pools().entrySet().stream()
                .filter(pool -> pool.getValue().stream()
                        .anyMatch(node -> node.standings().containsValue(TaintStanding.FENCE)))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }
}
