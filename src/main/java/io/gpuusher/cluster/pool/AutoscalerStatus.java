package io.gpuusher.cluster.pool;

import static java.util.stream.Collectors.partitioningBy;

import com.google.common.base.CharMatcher;
import io.gpuusher.cluster.node.NodeGroup;
import io.gpuusher.input.Documents;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Text;
import io.gpuusher.kube.WatchedKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the cluster-autoscaler's status, in any namespace, since the autoscaler writes it wherever it runs. */
public final class AutoscalerStatus {
    private static final String NAME = "cluster-autoscaler-status";

    /** Before 1.30 the status is text for people. Anyone can write one, so no part of this may match without bound. */
    private static final Pattern TEXT_GROUP = Pattern.compile(
            "(?m)^ {0,8}Name: {1,32}(\\S{1,400})\\s{1,32}Health:[^\\n]{0,200}?[ (]registered=(\\d{1,9})[^\\n]{0,200}?maxSize=(\\d{1,9})");

    /** A ConfigMap has room for about 1,200 real groups, in some 35,000 values. A status past these limits is one that we cannot read. */
    private static final int GROUPS = 2_000;

    private static final int VALUES = 100_000;
    private static final int NAME_LENGTH = 400;

    /** The same for all the statuses outside the trusted namespaces together. */
    private static final int FOREIGN_GROUPS = 200;

    /**
     * What one autoscaler says of its node groups.
     *
     * @param activities by group
     */
    public record Status(List<NodeGroup> groups, Map<String, GroupActivity> activities) {}

    public static final WatchedKind<Status> KIND = WatchedKind.<Status>of(
                    "", "ConfigMap", "configmaps", "data(status)", AutoscalerStatus::read)
            .narrowed(query -> query.where("metadata.name=" + NAME));

    private AutoscalerStatus() {}

    private static Optional<Status> read(Field map) {
        if (!WatchedKind.nameOf(map).equals(NAME)) {
            return Optional.empty();
        }
        String status = map.get("data", "status").text();
        String namespace = map.get("metadata", "namespace").text();
        Optional<Status> read;
        try {
            read = CharMatcher.anyOf("\n,[{").countIn(status) > VALUES
                    ? Optional.empty()
                    : status.contains("Cluster-wide:") || status.contains("NodeGroups:")
                            ? fromText(status, namespace)
                            : fromYaml(Documents.single(status), namespace);
        } catch (InputException e) {
            read = Optional.empty();
        }
        return read.filter(all -> all.groups.size() <= GROUPS
                        && all.groups.stream().allMatch(group -> group.name().length() <= NAME_LENGTH))
                .or(() -> Optional.of(new Status(List.of(NodeGroup.unknown(namespace)), Map.of())));
    }

    private static Optional<Status> fromText(String status, String namespace) {
        List<NodeGroup> groups = TEXT_GROUP
                .matcher(status)
                .results()
                .map(group -> new NodeGroup(
                        group.group(1), Long.parseLong(group.group(2)), Long.parseLong(group.group(3)), namespace))
                .toList();
        long named =
                status.lines().filter(line -> line.strip().startsWith("Name:")).count();
        return groups.size() == named ? Optional.of(new Status(groups, Map.of())) : Optional.empty();
    }

    private static Optional<Status> fromYaml(Field status, String namespace) {
        List<Field> listed = status.get("nodeGroups").items();
        // One that is still starting has not listed its groups yet.
        if (listed.size() > GROUPS
                || (listed.isEmpty() && !status.get("autoscalerStatus").text().equals("Running"))) {
            return Optional.empty();
        }
        Status read = new Status(new ArrayList<>(), new HashMap<>());
        for (Field entry : listed) {
            Field health = entry.get("health");
            Field scaleUp = entry.get("scaleUp");
            NodeGroup group = new NodeGroup(
                    entry.get("name").text(),
                    health.get("nodeCounts", "registered", "total").number(0),
                    health.get("maxSize").number(Long.MAX_VALUE),
                    namespace);
            read.groups.add(group);
            read.activities.put(
                    group.name(),
                    new GroupActivity(
                            Text.name(scaleUp.get("status").text()),
                            Text.name(scaleUp.get("backoffInfo", "errorCode").text()),
                            Text.name(scaleUp.get("lastTransitionTime").text()),
                            group.nodes(),
                            health.get("cloudProviderTarget").number(group.nodes()),
                            group.maxNodes()));
        }
        return Optional.of(read);
    }

    /** What the trusted statuses say of each group. */
    public static Map<String, GroupActivity> activities(List<Status> statuses, List<String> trusted) {
        Map<String, GroupActivity> all = new HashMap<>();
        statuses.stream()
                .filter(status -> status.groups.stream().allMatch(group -> trusted.contains(group.namespace())))
                .forEach(status -> all.putAll(status.activities));
        return all;
    }

    /**
     * The groups that count. Any tenant can write a status, so those outside the trusted namespaces count only where there is none inside.
     *
     * @param byKey each status by {@code namespace/name}
     * @param remembered the groups that were last seen, which stand for a status while its autoscaler restarts
     */
    public static List<NodeGroup> counting(
            Map<String, Status> byKey, List<NodeGroup> remembered, List<String> trusted) {
        Map<Boolean, List<List<NodeGroup>>> statuses = new TreeMap<>(byKey)
                .entrySet().stream()
                        .collect(partitioningBy(
                                each -> trusted.contains(
                                        WatchedKind.namespaced(each.getKey()).split("/", 2)[0]),
                                Collectors.mapping(each -> each.getValue().groups, Collectors.toList())));
        List<List<NodeGroup>> inside = statuses.getOrDefault(true, List.of());
        if (!inside.isEmpty() || remembered.stream().anyMatch(group -> trusted.contains(group.namespace()))) {
            return inside.stream().flatMap(List::stream).toList();
        }
        List<NodeGroup> outside = statuses.getOrDefault(false, List.of()).stream()
                .flatMap(List::stream)
                .limit(FOREIGN_GROUPS + 1)
                .toList();
        return outside.size() <= FOREIGN_GROUPS
                ? outside
                : List.of(NodeGroup.unknown(outside.get(FOREIGN_GROUPS).namespace()));
    }
}
