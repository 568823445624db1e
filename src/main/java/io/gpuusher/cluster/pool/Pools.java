package io.gpuusher.cluster.pool;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.memory.PoolMemory;
import io.gpuusher.cluster.memory.PoolRecord;
import io.gpuusher.cluster.memory.RememberedPools;
import io.gpuusher.cluster.memory.Sighting;
import io.gpuusher.cluster.node.Census;
import io.gpuusher.cluster.node.LiveNodes;
import io.gpuusher.cluster.node.NodeTemplate;
import io.gpuusher.config.Config;
import io.gpuusher.inventory.Growth;
import io.gpuusher.inventory.PoolFacts;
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
 * @param forgotten whether pool memory had to drop some
 */
public record Pools(SortedMap<String, Pool> byName, Map<Group, GroupNames.Parsed> unjoined, boolean forgotten) {
    public static Pools merge(
            LiveNodes live, RememberedPools memory, List<Group> groups, Config config, Vocabulary vocabulary) {
        Catalog catalog = vocabulary.catalog();
        Map<String, List<NodeTemplate>> templates =
                live.templates().stream().collect(Collectors.groupingBy(NodeTemplate::pool));
        Map<String, List<Sighting>> vacant = byPool(memory.sightings());
        Map<String, List<Sighting>> earlier = byPool(memory.details().earlier());
        Map<String, Config.Pool> declared = config.pools().stream()
                .collect(Collectors.toMap(pool -> nameOf(pool, vocabulary), pool -> pool, (first, second) -> first));
        Set<String> cpuOnly = memory.details().pools().stream()
                .filter(pool -> !pool.accelerators())
                .map(PoolRecord::pool)
                .collect(Collectors.toSet());
        Set<String> names = Stream.of(live.pools().keySet(), vacant.keySet(), declared.keySet(), cpuOnly)
                .flatMap(Set::stream)
                .collect(Collectors.toSet());

        List<Group> trusted = groups.stream()
                .filter(group -> config.autoscalerNamespaces().contains(group.namespace()))
                .toList();
        GroupNames groupNames = new GroupNames(live, trusted, catalog);
        Map<String, List<Group>> joined =
                new GroupJoiner(groupNames, catalog, live, memory.details().pools(), declared, names).join(trusted);

        SortedMap<String, Pool> pools = new TreeMap<>();
        for (String name : names) {
            Optional<Census> census = Optional.ofNullable(live.census().get(name));
            List<Group> own = joined.getOrDefault(name, List.of());
            List<Sighting> seen = vacant.getOrDefault(name, List.of());
            Optional<Config.Pool> declaration = Optional.ofNullable(declared.get(name));
            String platform = Stream.of(
                            census.stream().map(Census::platform),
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
                            census,
                            templates.getOrDefault(name, List.of()),
                            seen,
                            earlier.getOrDefault(name, List.of()),
                            census.isPresent() ? !templates.containsKey(name) : cpuOnly.contains(name),
                            declaration,
                            own,
                            platform));
        }
        Set<Group> taken = joined.values().stream().flatMap(List::stream).collect(Collectors.toSet());
        Map<Group, GroupNames.Parsed> unjoined = new LinkedHashMap<>();
        groups.stream()
                .filter(group -> !taken.contains(group))
                .forEach(group -> unjoined.put(group, groupNames.parse(group)));
        return new Pools(pools, unjoined, memory.isFull());
    }

    /** A declared pool goes by the value of its pool label, if it lists one. */
    public static String nameOf(Config.Pool pool, Vocabulary vocabulary) {
        String labelled = vocabulary.pool(pool.labels());
        return labelled.isEmpty() ? pool.name() : labelled;
    }

    private static Map<String, List<Sighting>> byPool(List<Sighting> sightings) {
        return sightings.stream()
                .collect(Collectors.groupingBy(each -> each.template().pool()));
    }

    public Optional<Pool> named(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    public Stream<NodeTemplate> everyTemplate() {
        return byName.values().stream().flatMap(Pool::everyTemplate);
    }

    /** Tells the memory of the named pools that have nodes. */
    public void noteIn(PoolMemory memory) {
        List<Pool> present = byName.values().stream()
                .filter(pool -> pool.census().filter(Census::named).isPresent())
                .toList();
        memory.notePools(
                present.stream()
                        .collect(Collectors.toMap(
                                Pool::name,
                                pool -> pool.groups().stream()
                                        .map(Group::shortName)
                                        .distinct()
                                        .sorted()
                                        .toList())),
                present.stream()
                        .filter(pool -> !pool.withoutAccelerators())
                        .map(Pool::name)
                        .collect(Collectors.toSet()));
    }

    /** By pool; and for a provisioner's limits, by the name of its object, whether or not that has made nodes. */
    public Map<String, PoolFacts> facts(
            LiveNodes live, Map<String, Map<String, Long>> limits, boolean untraced, Vocabulary vocabulary) {
        Map<String, PoolFacts> facts = new HashMap<>();
        limits.forEach((name, own) -> facts.put(name, new PoolFacts("", OptionalLong.empty(), Growth.limitedTo(own))));
        byName.forEach((name, pool) -> facts.put(
                name,
                pool.facts(
                        live.pools().getOrDefault(name, List.of()).size(),
                        untraced,
                        limits.getOrDefault(name, Map.of()),
                        vocabulary)));
        return facts;
    }
}
