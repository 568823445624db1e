package io.gpuusher.support;

import io.fabric8.kubernetes.api.model.Quantity;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The scheduler's filters on an empty cluster, written plainly and sharing no code with the product. */
public record Filters(List<JsonNode> cluster) {
    public Set<String> nodesFor(JsonNode pod) {
        JsonNode spec = pod.path("spec");
        return all("Node")
                .filter(node -> selects(spec, node)
                        && holds(node, spec)
                        && volumesReach(spec, node)
                        && node.path("spec")
                                .path("taints")
                                .valueStream()
                                .allMatch(taint ->
                                        text(taint, "effect").equals("PreferNoSchedule") || tolerates(pod, taint)))
                .map(Filters::name)
                .collect(Collectors.toSet());
    }

    /** The flavors that Kueue could pick, if all are in one resource group. It compares only the label keys that they have between them. */
    public Stream<JsonNode> flavorsFor(JsonNode pod) {
        Set<String> keys = all("ResourceFlavor")
                .flatMap(flavor -> flavor.at("/spec/nodeLabels").propertyNames().stream())
                .collect(Collectors.toSet());
        JsonNode terms =
                pod.at("/spec/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms");
        return all("ResourceFlavor").filter(flavor -> {
            JsonNode labels = flavor.at("/spec/nodeLabels");
            return pod.at("/spec/nodeSelector").properties().stream()
                            .allMatch(label -> !keys.contains(label.getKey())
                                    || label.getValue().equals(labels.path(label.getKey())))
                    && (terms.isEmpty()
                            || terms.valueStream()
                                    .anyMatch(term -> term.path("matchExpressions")
                                            .valueStream()
                                            .allMatch(rule -> !keys.contains(text(rule, "key"))
                                                    || meets(rule, labels.path(text(rule, "key"))))))
                    && flavor.at("/spec/nodeTaints")
                            .valueStream()
                            .allMatch(taint -> tolerates(pod, taint) || tolerates(flavor, taint));
        });
    }

    public static boolean tolerates(JsonNode pod, JsonNode taint) {
        return pod.path("spec")
                .path("tolerations")
                .valueStream()
                .anyMatch(toleration -> Stream.of("key", "effect")
                                .allMatch(field -> text(toleration, field).isEmpty()
                                        || text(toleration, field).equals(text(taint, field)))
                        && (text(toleration, "operator").equals("Exists")
                                || text(toleration, "value").equals(text(taint, "value"))));
    }

    /** Each way to meet the pod's selector and affinity, as the "KEY OPERATOR" of its requirements. */
    public static List<List<String>> ways(JsonNode pod) {
        List<String> always = pod.at("/spec/nodeSelector").propertyNames().stream()
                .map(key -> key + " In")
                .toList();
        JsonNode terms =
                pod.at("/spec/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms");
        return terms.isEmpty()
                ? List.of(always)
                : terms.valueStream()
                        .map(term -> Stream.concat(
                                        always.stream(),
                                        term.path("matchExpressions")
                                                .valueStream()
                                                .map(rule -> text(rule, "key") + " " + text(rule, "operator")))
                                .toList())
                        .toList();
    }

    private static boolean selects(JsonNode spec, JsonNode node) {
        return spec.path("nodeSelector").properties().stream()
                        .allMatch(label -> label.getValue()
                                .equals(node.path("metadata").path("labels").path(label.getKey())))
                && meetsAny(
                        spec.at(
                                "/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms"),
                        node);
    }

    private static boolean meetsAny(JsonNode terms, JsonNode node) {
        return terms.isEmpty()
                || terms.valueStream()
                        .anyMatch(term -> !(term.path("matchExpressions").isEmpty()
                                        && term.path("matchFields").isEmpty())
                                && term.path("matchExpressions")
                                        .valueStream()
                                        .allMatch(rule -> meets(
                                                rule,
                                                node.path("metadata")
                                                        .path("labels")
                                                        .path(text(rule, "key"))))
                                && term.path("matchFields")
                                        .valueStream()
                                        .allMatch(rule -> meets(
                                                rule, node.path("metadata").path("name"))));
    }

    private static boolean meets(JsonNode rule, JsonNode value) {
        boolean listed = rule.path("values").valueStream().anyMatch(value::equals);
        return switch (text(rule, "operator")) {
            case "In" -> listed;
            case "NotIn" -> !listed;
            case "Exists" -> !value.isMissingNode();
            case "DoesNotExist" -> value.isMissingNode();
            default ->
                value.asString("").matches("\\d+")
                        && Integer.signum(Integer.parseInt(value.asString())
                                        - Integer.parseInt(rule.at("/values/0").asString()))
                                == (text(rule, "operator").equals("Gt") ? 1 : -1);
        };
    }

    private static boolean holds(JsonNode node, JsonNode spec) {
        return spec.findValues("limits").stream()
                .flatMap(limits -> limits.propertyNames().stream())
                .allMatch(resource -> {
                    BigDecimal sidecars = BigDecimal.ZERO;
                    BigDecimal peak = BigDecimal.ZERO;
                    for (JsonNode init : spec.path("initContainers")) {
                        BigDecimal running = sidecars.add(asked(init, resource));
                        sidecars = init.has("restartPolicy") ? running : sidecars;
                        peak = peak.max(running);
                    }
                    BigDecimal total = spec.path("containers")
                            .valueStream()
                            .map(container -> asked(container, resource))
                            .reduce(sidecars, BigDecimal::add);
                    return total.max(peak)
                                    .compareTo(amount(node.path("status")
                                            .path("allocatable")
                                            .path(resource)))
                            <= 0;
                });
    }

    private static BigDecimal asked(JsonNode container, String resource) {
        JsonNode request = container.at("/resources/requests").path(resource);
        return amount(
                request.isMissingNode() ? container.at("/resources/limits").path(resource) : request);
    }

    private static BigDecimal amount(JsonNode quantity) {
        return new Quantity(quantity.asString("0")).getNumericalAmount();
    }

    private boolean volumesReach(JsonNode spec, JsonNode node) {
        return spec.findValuesAsString("claimName").stream()
                .flatMap(claim -> named("PersistentVolumeClaim", claim))
                .flatMap(claim ->
                        named("PersistentVolume", claim.at("/spec/volumeName").asString("")))
                .allMatch(volume -> meetsAny(volume.at("/spec/nodeAffinity/required/nodeSelectorTerms"), node));
    }

    private Stream<JsonNode> all(String kind) {
        return cluster.stream().filter(object -> text(object, "kind").equals(kind));
    }

    private Stream<JsonNode> named(String kind, String name) {
        return all(kind).filter(object -> name(object).equals(name));
    }

    private static String name(JsonNode object) {
        return text(object.path("metadata"), "name");
    }

    private static String text(JsonNode node, String field) {
        return node.path(field).asString("");
    }
}
