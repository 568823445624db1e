package io.gpuusher.cluster.pool;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.memory.PoolRecord;
import io.gpuusher.cluster.memory.Recall;
import io.gpuusher.cluster.memory.RememberedPools;
import io.gpuusher.cluster.memory.RememberedTemplate;
import io.gpuusher.cluster.node.LiveNodes;
import io.gpuusher.cluster.node.NodeGroup;
import io.gpuusher.cluster.node.NodeTemplate;
import io.gpuusher.cluster.node.PoolNodeSummary;
import io.gpuusher.config.Config;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Growth;
import io.gpuusher.inventory.PoolFacts;
import io.gpuusher.inventory.ScaleUp;
import io.gpuusher.model.Quantity;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Every pool, merged from all its evidence.
 *
 * @param unjoined the autoscaler groups that belong to no pool that we know, or whose status anyone could have written
 * @param statusGone whether the groups are only remembered, because the autoscaler has deleted its status
 * @param forgotten whether pool memory had to drop some
 */
public record Pools(
        SortedMap<String, Pool> byName,
        Map<NodeGroup, GroupNames.Parsed> unjoined,
        boolean statusGone,
        boolean forgotten) {
    /**
     * Joins the live, remembered, listed and declared pools.
     *
     * @param status the groups that the autoscaler lists now
     */
    public static Pools merge(
            LiveNodes live,
            RememberedPools memory,
            Recall recall,
            List<NodeGroup> status,
            Config config,
            Vocabulary vocabulary) {
        List<NodeGroup> groups = status.isEmpty() ? memory.lastGroups().groups() : status;
        Catalog catalog = vocabulary.catalog();
        Map<String, List<NodeTemplate>> templates =
                live.templates().stream().collect(Collectors.groupingBy(NodeTemplate::pool));
        Map<String, List<RememberedTemplate>> vacant = byPool(recall.vacant());
        Map<String, List<RememberedTemplate>> earlier = byPool(recall.earlier());
        Map<String, Config.DeclaredPool> declared = config.pools().stream()
                .collect(Collectors.toMap(pool -> nameOf(pool, vocabulary), pool -> pool, (first, second) -> first));
        Set<String> cpuOnly = memory.pools().stream()
                .filter(pool -> !pool.accelerators())
                .map(PoolRecord::pool)
                .collect(Collectors.toSet());
        Set<String> names = Stream.of(live.pools().keySet(), vacant.keySet(), declared.keySet(), cpuOnly)
                .flatMap(Set::stream)
                .collect(Collectors.toSet());

        List<NodeGroup> trusted = groups.stream()
                .filter(group -> config.autoscalerNamespaces().contains(group.namespace()))
                .toList();
        GroupNames groupNames = new GroupNames(live, trusted, catalog);
        Map<String, List<NodeGroup>> joined =
                new GroupJoiner(groupNames, catalog, live, memory.pools(), declared, names).join(trusted);

        SortedMap<String, Pool> pools = new TreeMap<>();
        for (String name : names) {
            Optional<PoolNodeSummary> nodeSummary =
                    Optional.ofNullable(live.nodeSummary().get(name));
            List<NodeGroup> own = joined.getOrDefault(name, List.of());
            List<RememberedTemplate> seen = vacant.getOrDefault(name, List.of());
            Optional<Config.DeclaredPool> declaration = Optional.ofNullable(declared.get(name));
            String platform = Stream.of(
                            nodeSummary.stream().map(PoolNodeSummary::platform),
                            seen.stream()
                                    .map(each ->
                                            catalog.platformOf(each.template().labels())),
                            declaration.stream().map(pool -> catalog.platformOf(pool.labels())),
                            own.stream().map(group -> groupNames.parse(group).platform()))
                    .flatMap(each -> each)
                    .filter(each -> !each.isEmpty())
                    .findFirst()
                    .orElse("");
            pools.put(
                    name,
                    new Pool(
                            name,
                            nodeSummary,
                            templates.getOrDefault(name, List.of()),
                            seen,
                            earlier.getOrDefault(name, List.of()),
                            nodeSummary.isPresent() ? !templates.containsKey(name) : cpuOnly.contains(name),
                            declaration,
                            own,
                            platform));
        }
        Set<NodeGroup> taken = joined.values().stream().flatMap(List::stream).collect(Collectors.toSet());
        Map<NodeGroup, GroupNames.Parsed> unjoined = new LinkedHashMap<>();
        groups.stream()
                .filter(group -> !taken.contains(group))
                .forEach(group -> unjoined.put(group, groupNames.parse(group)));
        return new Pools(pools, unjoined, status.isEmpty() && !groups.isEmpty(), memory.isFull());
    }

    /** A declared pool goes by the value of its pool label, if it lists one. */
    public static String nameOf(Config.DeclaredPool pool, Vocabulary vocabulary) {
        String labelled = vocabulary.pool(pool.labels());
        return labelled.isEmpty() ? pool.name() : labelled;
    }

    private static Map<String, List<RememberedTemplate>> byPool(List<RememberedTemplate> rememberedTemplates) {
        return rememberedTemplates.stream()
                .collect(Collectors.groupingBy(each -> each.template().pool()));
    }

    public Optional<Pool> named(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    public Stream<NodeTemplate> everyTemplate() {
        return byName.values().stream().flatMap(Pool::everyTemplate);
    }

    /** The named pools that have nodes, each with the names of its groups. */
    public Map<String, List<String>> liveGroups() {
        return byName.values().stream()
                .filter(pool ->
                        pool.nodeSummary().filter(PoolNodeSummary::named).isPresent())
                .collect(Collectors.toMap(
                        Pool::name,
                        pool -> statusGone
                                ? List.of()
                                : pool.groups().stream()
                                        .map(NodeGroup::shortName)
                                        .distinct()
                                        .sorted()
                                        .toList()));
    }

    /** By pool; and for a provisioner's limits, by the name of its object, whether or not that has made nodes. */
    public Map<String, PoolFacts> facts(
            LiveNodes live, Map<String, Map<String, Long>> limits, boolean untraced, Vocabulary vocabulary) {
        Map<String, PoolFacts> facts = new HashMap<>();
        limits.forEach(
                (name, own) -> facts.put(name, new PoolFacts("", OptionalLong.empty(), Growth.limitedTo(own), "")));
        byName.forEach((name, pool) -> facts.put(
                name,
                pool.facts(
                        live.pools().getOrDefault(name, List.of()).size(),
                        untraced,
                        limits.getOrDefault(name, Map.of()),
                        drift(pool),
                        vocabulary)));
        return facts;
    }

    /** By group, what the autoscaler is doing; one that joins no pool goes by the name that its candidate has. */
    public Map<String, ScaleUp> scaleUps(Map<String, GroupActivity> activities, Catalog catalog) {
        Map<NodeGroup, String> owners = new LinkedHashMap<>();
        byName.forEach((name, pool) -> pool.groups().forEach(group -> owners.put(group, name)));
        unjoined.forEach((group, parsed) ->
                owners.put(group, parsed.labels().isEmpty() ? Text.name(group.shortName()) : parsed.pool()));
        Map<String, ScaleUp> scaleUps = new LinkedHashMap<>();
        owners.forEach((group, pool) -> Optional.ofNullable(activities.get(group.name()))
                .ifPresent(activity -> scaleUps.put(group.name(), activity.scaleUp(pool, group.zone(catalog)))));
        return scaleUps;
    }

    private String drift(Pool pool) {
        if (pool.declared().isEmpty() || statusGone) {
            return "";
        }
        OptionalLong stated = pool.declared().get().maxNodes();
        if (pool.groups().isEmpty()) {
            // With no autoscaler to ask, or with an empty group that may be its own, a pool at zero looks just like one
            // that is gone.
            boolean listsOthers = !unjoined.isEmpty()
                    || byName.values().stream()
                            .anyMatch(other -> !other.groups().isEmpty());
            boolean mayBeListed = unjoined.entrySet().stream()
                    .anyMatch(group -> group.getKey().nodes() == 0
                            && (group.getValue().pool().isEmpty()
                                    || group.getValue().fits(pool.name())));
            return pool.nodeSummary().isEmpty() && stated.orElse(1) > 0 && listsOthers && !mayBeListed
                    ? "Pool " + pool.name() + " is declared, but has no node, and the autoscaler has no group for it."
                    : "";
        }
        long summed = pool.groups().stream().mapToLong(NodeGroup::maxNodes).reduce(0, Quantity::add);
        long nodes = pool.groups().stream().mapToLong(NodeGroup::nodes).sum();
        // Under a limit for the whole pool, GKE shows each group's maximum as what the others leave it.
        boolean agrees = stated.isEmpty()
                || summed == Quantity.AMPLE
                || stated.getAsLong() == summed
                || pool.groups().stream()
                        .allMatch(group -> group.maxNodes() + nodes - group.nodes() == stated.getAsLong());
        return agrees
                ? ""
                : "Pool " + pool.name() + " is declared with maxNodes " + stated.getAsLong()
                        + ", but the autoscaler allows " + summed + ".";
    }
}
