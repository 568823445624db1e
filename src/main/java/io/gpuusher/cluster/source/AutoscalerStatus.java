package io.gpuusher.cluster.source;

import io.gpuusher.catalog.Dimension;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.node.LiveNodes;
import io.gpuusher.cluster.node.NodeTemplate;
import io.gpuusher.config.Config;
import io.gpuusher.input.Documents;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Labels;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Syntax;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The cluster-autoscaler's node groups. Its status gives only their names and sizes. */
final class AutoscalerStatus implements CandidateSource {
    private static final Source SOURCE = new Source(Source.Strength.HINT, "autoscaler");

    private static final String NAME = "cluster-autoscaler-status";
    /** Before 1.30 the status is text for people. */
    private static final Pattern TEXT_GROUP =
            Pattern.compile("Name:\\s+(\\S+)\\s+Health:[^\\n]*?[ (]registered=(\\d{1,9})[^\\n]*?maxSize=(\\d{1,9})");

    record Group(String name, boolean empty, boolean mayGrow) {
        static Group of(String name, long nodes, long most) {
            return new Group(name, nodes == 0, most > nodes);
        }

        /** Without the URL or the kind in front. */
        String shortName() {
            return name.substring(name.lastIndexOf('/') + 1);
        }
    }

    private static final List<Group> UNREADABLE = List.of(new Group("", true, true));

    /** In any namespace, since the autoscaler writes it wherever it runs. */
    static final WatchedKind<List<Group>> KIND = WatchedKind.<List<Group>>of(
                    "", "ConfigMap", "configmaps", "data(status)", AutoscalerStatus::read)
            .narrowed(query -> query.where("metadata.name=" + NAME));

    @Override
    public Source source() {
        return SOURCE;
    }

    @Override
    public List<? extends WatchedKind<?>> inputs() {
        return Stream.concat(Stream.of(KIND), MachineSets.KINDS.stream()).toList();
    }

    @Override
    public boolean isOn(Config config) {
        return config.inventory() == Config.Completeness.AUTO;
    }

    private static Optional<List<Group>> read(Field map) {
        if (!WatchedKind.nameOf(map).equals(NAME)) {
            return Optional.empty();
        }
        String status = map.get("data", "status").text();
        try {
            return Optional.of(
                    status.contains("Cluster-wide:") || status.contains("NodeGroups:")
                            ? fromText(status)
                            : fromYaml(Documents.single(status)));
        } catch (InputException e) {
            return Optional.of(UNREADABLE);
        }
    }

    private static List<Group> fromText(String status) {
        List<Group> groups = TEXT_GROUP
                .matcher(status)
                .results()
                .map(group -> Group.of(group.group(1), Long.parseLong(group.group(2)), Long.parseLong(group.group(3))))
                .toList();
        return groups.size()
                        == status.lines()
                                .filter(line -> line.strip().startsWith("Name:"))
                                .count()
                ? groups
                : UNREADABLE;
    }

    private static List<Group> fromYaml(Field status) {
        // One that is still starting has not listed its groups yet.
        if (status.get("nodeGroups").items().isEmpty()
                && !status.get("autoscalerStatus").text().equals("Running")) {
            return UNREADABLE;
        }
        return status.get("nodeGroups")
                .map(group -> Group.of(
                        group.get("name").text(),
                        group.get("health", "nodeCounts", "registered", "total").number(0),
                        group.get("health", "maxSize").number(Long.MAX_VALUE)));
    }

    @Override
    public List<Candidate> candidates(Evidence evidence) {
        Vocabulary vocabulary = evidence.vocabulary();
        LiveNodes live = evidence.live();
        // A machine set describes its own group better.
        Set<String> described = MachineSets.all(evidence).stream()
                .filter(set -> set.gpus() >= 0 || !set.hasNodes())
                .map(MachineSets.MachineSet::name)
                .collect(Collectors.toSet());
        Set<Candidate> candidates = new LinkedHashSet<>();
        Set<String> spreading = new HashSet<>();
        for (Group group : groups(evidence)) {
            Optional<String> zone = vocabulary.catalog().zoneIn(group.name());
            if (!group.mayGrow() || described.contains(group.shortName())) {
                continue;
            }
            if (group.empty()) {
                Labels labels = Labels.planned(
                        zone.map(name -> Map.of(Vocabulary.ZONE, name)).orElse(Map.of()),
                        List.of(),
                        Labels.Gaps.UNKNOWN,
                        Set.of(),
                        vocabulary);
                candidates.add(
                        group.name().isEmpty()
                                ? Candidate.unknown(
                                        SOURCE,
                                        "(autoscaler)",
                                        "the cluster-autoscaler's status lists no group that we can read")
                                : Candidate.unknown(
                                        SOURCE,
                                        Text.name(group.shortName()),
                                        labels,
                                        "autoscaler group " + Text.name(group.shortName())
                                                + " is empty, so what its nodes have is unknown"));
            } else if (zone.isEmpty()) {
                spreading.addAll(poolsNamedBy(group, live.pools().keySet()));
            }
        }
        live.templates().stream()
                .filter(template -> spreading.contains(template.pool()))
                .forEach(template -> candidates.add(inAnyZone(template, vocabulary)));
        return List.copyOf(candidates);
    }

    private static Candidate inAnyZone(NodeTemplate template, Vocabulary vocabulary) {
        return template.keeping(key -> vocabulary.dimension(key) != Dimension.ZONE
                        || vocabulary.catalog().keys().regions().contains(key))
                .candidate(
                        SOURCE,
                        "pool " + template.pool() + " may grow, and the autoscaler does not say into which zones",
                        vocabulary);
    }

    /** The pools whose names are in the group's, but not those only inside a longer one; all pools if there are none. */
    private static Collection<String> poolsNamedBy(Group group, Set<String> pools) {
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

    static List<Group> groups(Evidence evidence) {
        return evidence.objects(KIND).stream().flatMap(List::stream).toList();
    }
}
