package io.gpuusher.cluster.pool;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.cluster.node.LiveNodes;
import io.gpuusher.cluster.node.NodeGroup;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.model.Syntax;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a pool's name out of a group's. GKE runs the cluster's name and the pool's together, so the cluster's must be learned first. */
public final class GroupNames {
    /**
     * What a group's name says.
     *
     * @param pool the pool's name, or its start if it is cut; empty if the name does not say
     */
    public record Parsed(String platform, String poolLabel, String pool, boolean cut) {
        static final Parsed NOTHING = new Parsed("", "", "", false);

        boolean fits(String name) {
            return cut ? name.startsWith(pool) : name.equals(pool);
        }

        /** The pool's label, if its value is certain. */
        public Map<String, String> labels() {
            return pool.isEmpty() || cut ? Map.of() : Map.of(poolLabel, pool);
        }
    }

    private record NameMatch(Catalog.Platform platform, Catalog.GroupName rule, String text) {
        /** Whether GKE may have cut this part: it does so only to fit the limit, and never to under half of it. */
        boolean mayBeCut(String part) {
            return text.length() > rule.cutTo() && part.length() >= rule.cutTo() / 2;
        }

        /** Each way to read it as a cluster's name and a pool's. */
        Stream<List<String>> splits() {
            return IntStream.range(1, text.length() - 1)
                    .filter(at -> text.charAt(at) == '-')
                    .mapToObj(at -> List.of(text.substring(0, at), text.substring(at + 1)));
        }

        /** What comes before the pool's name. */
        Optional<String> clusterBefore(String pool) {
            return splits().filter(
                            split -> mayBeCut(split.get(1)) ? pool.startsWith(split.get(1)) : pool.equals(split.get(1)))
                    .map(split -> split.get(0))
                    .findFirst();
        }
    }

    private final Catalog catalog;

    /** The cluster's name as nodes spell it, and whether that may be cut. */
    private final Map<String, Boolean> clusters = new HashMap<>();

    GroupNames(LiveNodes live, List<NodeGroup> groups, Catalog catalog) {
        this.catalog = catalog;
        live.pools().forEach((pool, nodes) -> match(groupOf(nodes.get(0))).ifPresent(match -> learn(match, pool)));
        if (clusters.isEmpty()) {
            // A group that has nodes is one of the live pools, most likely the one with the longest name that fits.
            List<String> pools = live.pools().keySet().stream()
                    .sorted(Comparator.comparingInt(String::length).reversed())
                    .toList();
            groups.stream()
                    .filter(group -> group.nodes() > 0)
                    .flatMap(group -> match(group.shortName()).stream())
                    .filter(match -> match.rule.cutTo() > 0)
                    .forEach(match -> pools.stream()
                            .filter(pool -> match.clusterBefore(pool).isPresent())
                            .findFirst()
                            .ifPresent(pool -> learn(match, pool)));
        }
    }

    private void learn(NameMatch match, String pool) {
        if (match.rule.cutTo() > 0) {
            match.clusterBefore(pool)
                    .ifPresent(cluster -> clusters.merge(cluster, match.mayBeCut(cluster), Boolean::logicalAnd));
        }
    }

    /** A GKE node is named after its group. */
    static String groupOf(Candidate node) {
        return node.name().substring(0, node.name().lastIndexOf('-') + 1) + "grp";
    }

    private Optional<NameMatch> match(String name) {
        if (name.length() > Syntax.LONGEST_NAME) {
            return Optional.empty();
        }
        return catalog.platforms().stream()
                .flatMap(platform -> platform.groups().stream().flatMap(rule -> {
                    Matcher form = rule.form().matcher(name);
                    return form.matches() ? Stream.of(new NameMatch(platform, rule, form.group(1))) : Stream.empty();
                }))
                .findFirst();
    }

    public Parsed parse(NodeGroup group) {
        return match(group.shortName()).map(this::parse).orElse(Parsed.NOTHING);
    }

    private Parsed parse(NameMatch match) {
        List<String> pools = match.rule.cutTo() == 0
                ? List.of(match.text)
                : match.splits()
                        .filter(split -> isOurs(split.get(0), match))
                        .map(split -> split.get(1))
                        .toList();
        String pool = pools.size() == 1 && Syntax.isLabelValue(pools.get(0) + "x") ? pools.get(0) : "";
        return new Parsed(
                match.platform.name(), match.rule.poolLabel(), pool, match.rule.cutTo() > 0 && match.mayBeCut(pool));
    }

    /** A longer pool name leaves less room for the cluster's, so two groups may spell it to different lengths. */
    private boolean isOurs(String cluster, NameMatch match) {
        return clusters.containsKey(cluster)
                || clusters.entrySet().stream()
                        .anyMatch(known ->
                                (match.mayBeCut(cluster) && known.getKey().startsWith(cluster))
                                        || (known.getValue()
                                                && cluster.startsWith(known.getKey())
                                                && !clusters.containsValue(false)));
    }
}
