package io.gpuusher.cluster.source;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.NodeGroup;
import io.gpuusher.cluster.pool.AutoscalerStatus;
import io.gpuusher.cluster.pool.Capacities;
import io.gpuusher.cluster.pool.GroupNames;
import io.gpuusher.cluster.pool.Pool;
import io.gpuusher.config.Config;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Labels;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Syntax;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The nodes that the cluster-autoscaler's groups may add: like their pool's if it is known, and otherwise unknown within bounds. */
final class AutoscalerGroups implements CandidateSource {
    static final Source SOURCE = new Source(Source.Strength.HINT, "autoscaler");

    @Override
    public Source source() {
        return SOURCE;
    }

    @Override
    public List<? extends WatchedKind<?>> inputs() {
        return Stream.concat(Stream.of(AutoscalerStatus.KIND, CoreWeavePools.KIND), MachineSets.KINDS.stream())
                .toList();
    }

    @Override
    public List<Candidate> candidates(Evidence evidence) {
        Vocabulary vocabulary = evidence.vocabulary();
        List<Candidate> known = new ArrayList<>();
        List<Candidate> guesses = new ArrayList<>();
        for (Pool pool : evidence.pools().byName().values()) {
            // A declared pool takes its groups into account itself.
            if (pool.declared().isEmpty()) {
                pool.groups().stream()
                        .flatMap(group -> growth(pool, group, vocabulary))
                        .map(node -> ifRunning(node, evidence))
                        .distinct()
                        .forEach(node -> (node.doubt().isEmpty() ? known : guesses).add(node));
            }
        }
        if (evidence.config().inventory() == Config.Completeness.AUTO) {
            unjoined(evidence).forEach(node -> guesses.add(ifRunning(node, evidence)));
        } else {
            guesses.removeIf(node -> node.labels().zone().isEmpty());
        }
        known.addAll(evidence.offerings().narrow(guesses.stream().distinct().toList()));
        return known;
    }

    private static Candidate ifRunning(Candidate node, Evidence evidence) {
        return evidence.pools().statusGone()
                ? node.doubting("the cluster-autoscaler's status is gone, as it is while the autoscaler restarts")
                : node;
    }

    @Override
    public boolean growsUntraced(Evidence evidence) {
        return evidence.pools().unjoined().keySet().stream()
                .anyMatch(group -> group.mayGrow() && group.nodes() > 0 && !isCoreWeaves(group, evidence));
    }

    private static boolean isCoreWeaves(NodeGroup group, Evidence evidence) {
        return evidence.objects(CoreWeavePools.KIND).stream()
                .anyMatch(pool -> pool.uid().equals(group.name()));
    }

    private static Stream<Candidate> growth(Pool pool, NodeGroup group, Vocabulary vocabulary) {
        // Under a limit for the whole pool, GKE shows a group's maximum as what the other zones leave it.
        boolean heldBack = group.maxNodes() == 0 && pool.groups().stream().anyMatch(other -> other.nodes() > 0);
        if (!group.mayGrow() && !heldBack) {
            return Stream.empty();
        }
        String zone = group.zone(vocabulary.catalog());
        List<Candidate> next = pool.nextNodes(SOURCE, vocabulary).stream()
                .map(node -> group.nodes() > 0 ? node : node.with(node.labels().withDaemonsLate(Set.of(), vocabulary)))
                .toList();
        if (zone.isEmpty()) {
            return Stream.concat(next.stream(), next.stream().map(node -> inAnyZone(node, vocabulary)));
        }
        List<Candidate> there =
                next.stream().filter(node -> node.labels().zone().equals(zone)).toList();
        return (there.isEmpty() ? next : there)
                .stream()
                        .map(node -> node.with(node.labels().inZone(zone, vocabulary)))
                        .map(node -> heldBack
                                ? node.doubting("pool " + pool.name() + " may not grow in " + zone
                                        + " while its other zones are this large")
                                : node);
    }

    private static Candidate inAnyZone(Candidate node, Vocabulary vocabulary) {
        return node.with(node.labels().inZone("", vocabulary))
                .doubting("pool " + node.name() + " may grow, and the autoscaler does not say into which zones");
    }

    private static List<Candidate> unjoined(Evidence evidence) {
        Vocabulary vocabulary = evidence.vocabulary();
        // A machine set, or CoreWeave's NodePool, describes its own group better.
        Set<String> described = MachineSets.all(evidence).stream()
                .filter(set -> set.gpus() >= 0 || !set.hasNodes())
                .map(MachineSets.MachineSet::name)
                .collect(Collectors.toSet());
        List<Candidate> candidates = new ArrayList<>();
        Set<String> spreading = new TreeSet<>();
        evidence.pools().unjoined().forEach((group, parsed) -> {
            if (!group.mayGrow() || described.contains(group.shortName()) || isCoreWeaves(group, evidence)) {
                return;
            }
            if (group.nodes() == 0) {
                candidates.add(namingForeignStatus(unknown(group, parsed, vocabulary), group.namespace(), evidence));
            } else if (group.zone(vocabulary.catalog()).isEmpty()) {
                spreading.addAll(poolsNamedBy(group, evidence.live().pools().keySet()));
            }
        });
        spreading.stream()
                .flatMap(name -> evidence.pools().named(name).stream())
                .flatMap(pool -> pool.nextNodes(SOURCE, vocabulary).stream())
                .forEach(node -> candidates.add(inAnyZone(node, vocabulary)));
        return candidates;
    }

    private static Candidate unknown(NodeGroup group, GroupNames.Parsed parsed, Vocabulary vocabulary) {
        if (group.name().isEmpty()) {
            return Candidate.unknown(
                    SOURCE, "(autoscaler)", "the cluster-autoscaler's status lists no group that we can read");
        }
        String name = Text.name(group.shortName());
        Labels labels = Labels.planned(parsed.labels(), Labels.Gaps.UNKNOWN, vocabulary)
                .on(parsed.platform())
                .inZone(group.zone(vocabulary.catalog()), vocabulary);
        String doubt = parsed.labels().isEmpty()
                ? "autoscaler group " + name + " is empty, so what its nodes have is unknown"
                : "pool " + parsed.pool() + " is empty, and gpu-usher has not seen what its nodes have";
        return Candidate.unknown(SOURCE, name, labels, doubt).with(Capacities.unknown(parsed.platform(), vocabulary));
    }

    /** The pools whose names are in the group's, but not those only inside a longer one; all pools if there are none. */
    private static Collection<String> poolsNamedBy(NodeGroup group, Set<String> pools) {
        List<String> named =
                pools.stream().filter(pool -> contains(group.shortName(), pool)).toList();
        return named.isEmpty()
                ? pools
                : named.stream()
                        .filter(pool -> named.stream()
                                .noneMatch(longer -> longer.length() > pool.length() && contains(longer, pool)))
                        .toList();
    }

    private static boolean contains(String name, String part) {
        return Collections.indexOfSubList(Syntax.words(name), Syntax.words(part)) >= 0;
    }

    private static Candidate namingForeignStatus(Candidate guess, String namespace, Evidence evidence) {
        return namespace.isEmpty() || evidence.config().autoscalerNamespaces().contains(namespace)
                ? guess
                : guess.doubting("by a status in namespace " + Text.name(namespace) + ", " + guess.doubt());
    }
}
