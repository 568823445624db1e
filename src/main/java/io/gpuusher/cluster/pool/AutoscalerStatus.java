package io.gpuusher.cluster.pool;

import io.gpuusher.cluster.node.NodeGroup;
import io.gpuusher.input.Documents;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.kube.WatchedKind;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the cluster-autoscaler's status, in any namespace, since the autoscaler writes it wherever it runs. */
public final class AutoscalerStatus {
    private static final String NAME = "cluster-autoscaler-status";

    /** Before 1.30 the status is text for people. */
    private static final Pattern TEXT_GROUP =
            Pattern.compile("Name:\\s+(\\S+)\\s+Health:[^\\n]*?[ (]registered=(\\d{1,9})[^\\n]*?maxSize=(\\d{1,9})");

    public static final WatchedKind<List<NodeGroup>> KIND = WatchedKind.<List<NodeGroup>>of(
                    "", "ConfigMap", "configmaps", "data(status)", AutoscalerStatus::read)
            .narrowed(query -> query.where("metadata.name=" + NAME));

    private AutoscalerStatus() {}

    private static Optional<List<NodeGroup>> read(Field map) {
        if (!WatchedKind.nameOf(map).equals(NAME)) {
            return Optional.empty();
        }
        String status = map.get("data", "status").text();
        String namespace = map.get("metadata", "namespace").text();
        Optional<List<NodeGroup>> groups;
        try {
            groups = status.contains("Cluster-wide:") || status.contains("NodeGroups:")
                    ? fromText(status, namespace)
                    : fromYaml(Documents.single(status), namespace);
        } catch (InputException e) {
            groups = Optional.empty();
        }
        return groups.or(() -> Optional.of(List.of(NodeGroup.unknown(namespace))));
    }

    private static Optional<List<NodeGroup>> fromText(String status, String namespace) {
        List<NodeGroup> groups = TEXT_GROUP
                .matcher(status)
                .results()
                .map(group -> new NodeGroup(
                        group.group(1), Long.parseLong(group.group(2)), Long.parseLong(group.group(3)), namespace))
                .toList();
        long named =
                status.lines().filter(line -> line.strip().startsWith("Name:")).count();
        return groups.size() == named ? Optional.of(groups) : Optional.empty();
    }

    private static Optional<List<NodeGroup>> fromYaml(Field status, String namespace) {
        // One that is still starting has not listed its groups yet.
        if (status.get("nodeGroups").items().isEmpty()
                && !status.get("autoscalerStatus").text().equals("Running")) {
            return Optional.empty();
        }
        return Optional.of(status.get("nodeGroups")
                .map(group -> new NodeGroup(
                        group.get("name").text(),
                        group.get("health", "nodeCounts", "registered", "total").number(0),
                        group.get("health", "maxSize").number(Long.MAX_VALUE),
                        namespace)));
    }
}
