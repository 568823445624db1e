package io.gpuusher.cluster.memory;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.LiveNodes;
import io.gpuusher.cluster.node.NodeTemplate;
import io.gpuusher.cluster.node.PoolTaints;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What memory adds to the live nodes.
 *
 * @param present the live templates that are worth remembering
 * @param vacant the latest templates of the pools and zones that have no nodes now
 * @param earlier what nodes were like before, where they were more
 */
public record Recall(List<NodeTemplate> present, List<RememberedTemplate> vacant, List<RememberedTemplate> earlier) {
    public static Recall of(RememberedPools memory, LiveNodes live, PoolTaints taints) {
        Vocabulary vocabulary = taints.vocabulary();
        Predicate<NodeTemplate> worthRemembering = worthRemembering(
                Stream.concat(
                        live.templates().stream(),
                        memory.rememberedTemplates().stream().map(RememberedTemplate::template)),
                vocabulary);
        List<NodeTemplate> present =
                live.templates().stream().filter(worthRemembering).toList();
        Set<String> occupied = present.stream().map(NodeTemplate::place).collect(Collectors.toSet());
        Set<String> current =
                present.stream().map(template -> template.key(vocabulary)).collect(Collectors.toSet());
        RememberedPools all = memory.plus(
                RememberedPools.of(present.stream()
                        .map(template -> new RememberedTemplate(template, Instant.MAX))
                        .toList()),
                vocabulary);

        Function<Stream<RememberedTemplate>, List<RememberedTemplate>> recalled =
                rememberedTemplates -> rememberedTemplates
                        .filter(each -> worthRemembering.test(each.template()))
                        .map(each -> new RememberedTemplate(
                                taints.recalled(
                                        each.template(),
                                        Optional.ofNullable(live.taintHistories()
                                                .get(each.template().pool()))),
                                each.lastSeen()))
                        .toList();
        Stream<RememberedTemplate> displaced = all.rememberedTemplates().stream()
                .filter(each -> occupied.contains(each.template().place())
                        && !current.contains(each.template().key(vocabulary)));
        return new Recall(
                present,
                recalled.apply(all.rememberedTemplates().stream()
                        .filter(each -> !occupied.contains(each.template().place()))),
                recalled.apply(Stream.concat(all.earlier().stream(), displaced)));
    }

    /**
     * Every new node waits a while for its device plugin, and may lack labels meanwhile. So such a template says something only of a named pool that was never
     * seen to work.
     */
    private static Predicate<NodeTemplate> worthRemembering(Stream<NodeTemplate> seen, Vocabulary vocabulary) {
        Set<String> working = seen.filter(template -> template.works(vocabulary))
                .map(NodeTemplate::pool)
                .collect(Collectors.toSet());
        return template ->
                template.labels().keySet().stream().noneMatch(key -> vocabulary.isInvented(key, template.labels()))
                        && (template.works(vocabulary)
                                || (!working.contains(template.pool())
                                        && !vocabulary.pool(template.labels()).isEmpty()));
    }
}
