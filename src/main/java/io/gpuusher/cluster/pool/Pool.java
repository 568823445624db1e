package io.gpuusher.cluster.pool;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.memory.RememberedTemplate;
import io.gpuusher.cluster.node.NodeGroup;
import io.gpuusher.cluster.node.NodeTemplate;
import io.gpuusher.cluster.node.PoolNodeSummary;
import io.gpuusher.config.Config;
import io.gpuusher.inventory.Growth;
import io.gpuusher.inventory.PoolFacts;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Labels;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Requirement;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Everything that is known under one name.
 *
 * @param nodeSummary absent if it has no nodes
 * @param live templates of its nodes that have accelerators, or seem to
 * @param vacant what it was last like in the zones where it has no such nodes now
 * @param earlier what it was like before that, where it was more
 * @param withoutAccelerators whether its nodes had none when it was last seen
 * @param platform empty if unknown
 */
public record Pool(
        String name,
        Optional<PoolNodeSummary> nodeSummary,
        List<NodeTemplate> live,
        List<RememberedTemplate> vacant,
        List<RememberedTemplate> earlier,
        boolean withoutAccelerators,
        Optional<Config.DeclaredPool> declared,
        List<NodeGroup> groups,
        String platform) {
    /** Every template of it that was ever seen. */
    public Stream<NodeTemplate> everyTemplate() {
        return Stream.concat(
                live.stream(), Stream.concat(vacant.stream(), earlier.stream()).map(RememberedTemplate::template));
    }

    public boolean hasOneMachineType(Catalog catalog) {
        return catalog.platform(platform)
                .filter(Catalog.Platform::oneMachineType)
                .isPresent();
    }

    private boolean restsOnMemory(Vocabulary vocabulary) {
        return !vacant.isEmpty()
                && (live.isEmpty()
                        || (live.stream().noneMatch(each -> each.works(vocabulary))
                                && vacant.stream()
                                        .anyMatch(each -> each.template().works(vocabulary))));
    }

    /** What its next node will be like, by what was seen last; none if it was never seen with accelerators. */
    public List<Candidate> nextNodes(Source source, Vocabulary vocabulary) {
        if (withoutAccelerators) {
            return List.of();
        }
        if (!restsOnMemory(vocabulary)) {
            // A label that only some of its nodes have may or may not be on the next.
            Set<String> keys = nodeSummary.map(PoolNodeSummary::labelKeys).orElse(Set.of());
            boolean working = live.stream().anyMatch(template -> template.works(vocabulary));
            return live.stream()
                    .filter(template -> !working || template.works(vocabulary))
                    .map(template ->
                            next(template, working ? Labels.Gaps.ABSENT : Labels.Gaps.KNOWN_POOL, source, vocabulary))
                    .map(node -> node.with(node.labels()
                            .opening(Stream.concat(
                                            Stream.of(Requirement.NODE_NAME),
                                            keys.stream()
                                                    .map(vocabulary::canonical)
                                                    .filter(key -> !node.labels()
                                                            .fixed()
                                                            .containsKey(key)))
                                    .toList())))
                    .toList();
        }
        NodeTemplate latest = Collections.max(vacant, Comparator.comparing(RememberedTemplate::lastSeen))
                .template();
        return vacant.stream()
                .filter(each ->
                        !hasOneMachineType(vocabulary.catalog()) || isSameMachine(each.template(), latest, vocabulary))
                .map(each -> next(each.template(), gaps(each, vocabulary), source, vocabulary))
                .toList();
    }

    private Candidate next(NodeTemplate template, Labels.Gaps gaps, Source source, Vocabulary vocabulary) {
        return template.candidate(
                source,
                gaps,
                template.works(vocabulary)
                        ? ""
                        : "no device plugin has advertised an accelerator in pool " + name + " yet",
                vocabulary);
    }

    public static Labels.Gaps gaps(RememberedTemplate rememberedTemplate, Vocabulary vocabulary) {
        return rememberedTemplate.isWhole(vocabulary) ? Labels.Gaps.SEEN_POOL : Labels.Gaps.KNOWN_POOL;
    }

    /** Whether its nodes can still be like this. Where a pool has one machine type, an earlier one is gone for good. */
    public boolean mayStillBe(NodeTemplate earlierOne, Vocabulary vocabulary) {
        return !hasOneMachineType(vocabulary.catalog())
                || Stream.concat(live.stream(), vacant.stream().map(RememberedTemplate::template))
                        .anyMatch(now -> isSameMachine(now, earlierOne, vocabulary));
    }

    private static boolean isSameMachine(NodeTemplate one, NodeTemplate other, Vocabulary vocabulary) {
        return vocabulary
                        .catalog()
                        .machineType(one.labels())
                        .equals(vocabulary.catalog().machineType(other.labels()))
                && one.accelerators(vocabulary).equals(other.accelerators(vocabulary))
                && vocabulary.modelLabels().stream()
                        .filter(vocabulary::isBootLabel)
                        .allMatch(key -> Objects.equals(
                                one.labels().get(key), other.labels().get(key)));
    }

    /**
     * What a decision needs to know of it.
     *
     * @param nodes how many it has now
     * @param untraced whether some nodes in the cluster are of a group that may grow, and we cannot tell which
     * @param limits its provisioner's
     */
    public PoolFacts facts(int nodes, boolean untraced, Map<String, Long> limits, String drift, Vocabulary vocabulary) {
        OptionalLong stated = declared.map(Config.DeclaredPool::maxNodes).orElseGet(OptionalLong::empty);
        OptionalLong summed = groups.stream().mapToLong(NodeGroup::maxNodes).reduce(Quantity::add);
        OptionalLong max = stated.isPresent() || summed.orElse(0) == Long.MAX_VALUE ? stated : summed;
        long ungrouped = stated.isPresent()
                ? 0
                : Math.max(
                        0, nodes - groups.stream().mapToLong(NodeGroup::nodes).sum());
        boolean visible = ungrouped == 0 || !untraced;
        Map<String, Growth.Zone> zones = new HashMap<>();
        groups.forEach(group -> zones.merge(
                group.zone(vocabulary.catalog()),
                new Growth.Zone(group.nodes(), group.maxNodes()),
                (a, b) -> new Growth.Zone(a.nodes() + b.nodes(), Quantity.add(a.maxNodes(), b.maxNodes()))));
        return new PoolFacts(
                restsOnMemory(vocabulary)
                        ? Collections.max(vacant, Comparator.comparing(RememberedTemplate::lastSeen))
                                .day()
                        : "",
                max,
                new Growth(
                        visible,
                        max.stream()
                                .filter(unused -> visible)
                                .map(most -> Quantity.add(most, ungrouped))
                                .findFirst(),
                        ungrouped > 0 || zones.containsKey("") ? Map.of() : zones,
                        limits),
                drift);
    }
}
