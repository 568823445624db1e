package io.gpuusher.cluster.pool;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.cluster.memory.PoolRecord;
import io.gpuusher.cluster.node.LiveNodes;
import io.gpuusher.cluster.node.NodeGroup;
import io.gpuusher.config.Config;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds each autoscaler group's pool. A wrong join would deny pods that can run, so a group joins only when exactly one pool fits. */
final class GroupJoiner {
    private final GroupNames names;
    private final Catalog catalog;
    private final LiveNodes live;
    private final Set<String> pools;
    private final Map<String, List<String>> remembered = new HashMap<>();

    /** The groups whose pool is certain. */
    private final Map<String, String> owners = new HashMap<>();

    GroupJoiner(
            GroupNames names,
            Catalog catalog,
            LiveNodes live,
            List<PoolRecord> records,
            Map<String, Config.DeclaredPool> declared,
            Set<String> pools) {
        this.names = names;
        this.catalog = catalog;
        this.live = live;
        this.pools = pools;
        // A declaration vouches for the pool as it is now, whatever groups it had before.
        records.stream()
                .filter(record -> !declared.containsKey(record.pool()))
                .forEach(record -> remembered.put(record.pool(), record.groups()));
        records.forEach(record -> record.groups().forEach(group -> owners.put(group, record.pool())));
        declared.forEach((pool, declaration) ->
                declaration.groups().forEach(group -> owners.put(NodeGroup.shortName(group), pool)));
    }

    /** By pool. */
    Map<String, List<NodeGroup>> join(List<NodeGroup> groups) {
        Map<String, List<NodeGroup>> certain = new HashMap<>();
        Map<String, List<NodeGroup>> byName = new HashMap<>();
        for (NodeGroup group : groups) {
            GroupNames.Parsed parsed = names.parse(group);
            List<String> fitting = parsed.pool().isEmpty()
                    ? List.of()
                    : parsed.cut()
                            ? pools.stream().filter(parsed::fits).toList()
                            : pools.contains(parsed.pool()) ? List.of(parsed.pool()) : List.of();
            Optional<String> owner = Optional.ofNullable(owners.get(group.shortName()))
                    .filter(pools::contains)
                    .or(() -> byItsNodes(group, parsed, fitting));
            if (owner.isPresent()) {
                certain.computeIfAbsent(owner.get(), unused -> new ArrayList<>())
                        .add(group);
            } else if (fitting.size() == 1) {
                byName.computeIfAbsent(fitting.get(0), unused -> new ArrayList<>())
                        .add(group);
            }
        }
        Map<String, List<NodeGroup>> joined = new HashMap<>(certain);
        byName.forEach((pool, fitting) -> {
            List<NodeGroup> sure = certain.getOrDefault(pool, List.of());
            List<NodeGroup> all = Stream.concat(sure.stream(), fitting.stream()).toList();
            joined.put(
                    pool,
                    all.stream()
                            .filter(group ->
                                    sure.contains(group) || (isAlone(group, all) && !isAnothers(group, pool, sure)))
                            .toList());
        });
        return joined;
    }

    /** Only needed, and only worth the search, where the name does not settle it. */
    private Optional<String> byItsNodes(NodeGroup group, GroupNames.Parsed parsed, List<String> fitting) {
        if (group.nodes() == 0
                || !(parsed.cut()
                        || (parsed.pool().isEmpty() && !parsed.platform().isEmpty()))) {
            return Optional.empty();
        }
        return (parsed.cut() ? fitting : pools)
                .stream()
                        .filter(pool -> live.pools().getOrDefault(pool, List.of()).stream()
                                .anyMatch(node -> GroupNames.groupOf(node).equals(group.shortName())))
                        .findFirst();
    }

    /** A pool has one group in a zone, so of two that fit, one is not its own. */
    private boolean isAlone(NodeGroup group, List<NodeGroup> all) {
        String zone = group.zone(catalog);
        return all.stream().filter(other -> other.zone(catalog).equals(zone)).count() == 1;
    }

    /** A group that the pool did not have is a new zone's, unless the old groups are all gone, so that it was made anew, or its name is cut. */
    private boolean isAnothers(NodeGroup group, String pool, List<NodeGroup> sure) {
        return !remembered.getOrDefault(pool, List.of()).isEmpty()
                && (names.parse(group).cut() || (sure.isEmpty() && !live.pools().containsKey(pool)));
    }
}
