package io.gpuusher.cluster;

import io.gpuusher.input.Documents;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Candidate;
import io.gpuusher.inventory.Dimension;
import io.gpuusher.inventory.Labels;
import io.gpuusher.inventory.Source;
import io.gpuusher.inventory.Syntax;
import io.gpuusher.inventory.Vocabulary;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The cluster-autoscaler's node groups. Its status gives only their names and sizes. */
final class AutoscalerStatus {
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
    static final Kind<List<Group>> KIND = Kind.<List<Group>>of(
                    "", "ConfigMap", "configmaps", "data(status)", AutoscalerStatus::read)
            .narrowed(query -> query.where("metadata.name=" + NAME));

    private AutoscalerStatus() {}

    private static Optional<List<Group>> read(Field map) {
        if (!Kind.nameOf(map).equals(NAME)) {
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

    /** @param described the names of groups that another source describes better */
    static List<Candidate> candidates(List<Group> groups, Set<String> described, Fleet fleet, Vocabulary vocabulary) {
        Set<Candidate> candidates = new LinkedHashSet<>();
        Set<String> spreading = new HashSet<>();
        for (Group group : groups) {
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
                                        Source.AUTOSCALER,
                                        "(autoscaler)",
                                        "the cluster-autoscaler's status lists no group that we can read")
                                : Candidate.unknown(
                                        Source.AUTOSCALER,
                                        Text.name(group.shortName()),
                                        labels,
                                        "autoscaler group " + Text.name(group.shortName())
                                                + " is empty, so what its nodes have is unknown"));
            } else if (zone.isEmpty()) {
                spreading.addAll(poolsNamedBy(group, fleet.pools().keySet()));
            }
        }
        fleet.shapes().stream()
                .filter(shape -> spreading.contains(shape.pool()))
                .forEach(shape -> candidates.add(inAnyZone(shape, vocabulary)));
        return List.copyOf(candidates);
    }

    private static Candidate inAnyZone(Shape shape, Vocabulary vocabulary) {
        return shape.keeping(key -> vocabulary.dimension(key) != Dimension.ZONE
                        || vocabulary.catalog().keys().regions().contains(key))
                .candidate(
                        Source.AUTOSCALER,
                        "pool " + shape.pool() + " may grow, and the autoscaler does not say into which zones",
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
}
