package io.gpuusher.report.snapshot;

import io.gpuusher.admission.json.QueueReader;
import io.gpuusher.config.WorkloadKind;
import io.gpuusher.model.Pod;
import java.util.Set;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Keeps environments, commands and whatever else may be secret out of a snapshot. */
final class Redaction {
    /** Never kept as a list or a mapping, at any depth. With a single value, such a key is a label, as in {@code env: prod}. */
    private static final Set<String> SECRET = Set.of("env", "envFrom", "envs", "envVars", "command", "args");

    /** It repeats a whole manifest. */
    private static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

    /** What says where a custom resource's pods go, and is kept with all that is below it. */
    private static final Set<String> PLACEMENT = Set.of(
            "nodeSelector",
            "affinity",
            "tolerations",
            "topologySpreadConstraints",
            "schedulingGates",
            "resourceClaims",
            "requests",
            "limits",
            "overhead",
            "labels");

    /** The single values that a judgement reads, beside those of the kind's row. */
    private static final Set<String> VALUES = Set.of(
            "name",
            "nodeName",
            "schedulerName",
            "runtimeClassName",
            "priorityClassName",
            "restartPolicy",
            "claimName",
            "storageClassName",
            "managedBy",
            "suspend",
            "queue",
            "quantity",
            "replicas",
            "hostNetwork",
            "hostIP",
            "hostPort",
            "containerPort",
            "protocol",
            QueueReader.VOLCANO_ANNOTATION);

    private Redaction() {}

    static JsonNode withoutSecrets(JsonNode node) {
        if (node instanceof ObjectNode mapping) {
            mapping.remove(mapping.propertyNames().stream()
                    .filter(key -> key.equals(LAST_APPLIED)
                            || (SECRET.contains(key) && mapping.path(key).isContainer()))
                    .toList());
        }
        node.forEach(Redaction::withoutSecrets);
        return node;
    }

    /** A custom resource may hold anything anywhere, so of its spec only the shape stays, and the values that are known to be read. */
    static void keepPlacement(JsonNode spec, WorkloadKind kind) {
        Set<String> ofRow = kind.fieldNames();
        keep(
                spec,
                key -> VALUES.contains(key)
                        || ofRow.contains(key)
                        || Pod.FOREIGN_ANNOTATIONS.contains(key)
                        || key.startsWith("gpu-usher/"));
    }

    private static void keep(JsonNode node, Predicate<String> isRead) {
        if (node instanceof ObjectNode mapping) {
            mapping.remove(mapping.propertyNames().stream()
                    .filter(key -> !mapping.path(key).isContainer() && !isRead.test(key))
                    .toList());
            mapping.properties().stream()
                    .filter(member -> !PLACEMENT.contains(member.getKey()))
                    .forEach(member -> keep(member.getValue(), isRead));
        } else if (node instanceof ArrayNode list) {
            list.removeIf(item -> !item.isContainer()).forEach(item -> keep(item, isRead));
        }
    }
}
