package io.gpuusher.cluster.source.karpenter;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.MachineType;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.config.ApiTypes;
import io.gpuusher.input.Field;
import io.gpuusher.inventory.Growth;
import io.gpuusher.inventory.ScaleUp;
import io.gpuusher.kube.WatchedKind;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Taint;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A Karpenter NodePool.
 *
 * @param provider the API group of its node class; empty if it does not say
 * @param limits on all its nodes together, and so on each
 * @param minValues by label, the fewest values that a pod must leave it
 * @param isStatic whether it keeps a fixed number of nodes
 */
public record NodePool(
        String name,
        String provider,
        Map<String, String> labels,
        List<Requirement> requirements,
        List<Taint> taints,
        List<Taint> startupTaints,
        Map<String, Long> limits,
        Map<String, Long> minValues,
        boolean isStatic,
        ScaleUp scaleUp) {
    public static final WatchedKind<NodePool> KIND = WatchedKind.of(
            "karpenter.sh",
            "NodePool",
            "nodepools",
            "metadata(deletionTimestamp) spec(template limits replicas) status(conditions)",
            NodePool::read);

    /** Before v1, a reference to a node class need not give its group. */
    private static final Map<String, String> PROVIDERS =
            Map.of("EC2NodeClass", "karpenter.k8s.aws", "AKSNodeClass", "karpenter.azure.com");

    private static Optional<NodePool> read(Field pool) {
        Field spec = pool.get("spec", "template", "spec");
        Map<String, Long> limits = ApiTypes.amounts(pool.get("spec", "limits"));
        if (pool.get("spec", "replicas").isPresent()) {
            limits.put(
                    Growth.NODES,
                    Quantity.times(Math.max(0, pool.get("spec", "replicas").number(0)), Quantity.ONE));
        }
        Map<String, String> labels =
                pool.get("spec", "template", "metadata", "labels").textMap();
        labels.put(Vocabulary.NODE_POOL, WatchedKind.nameOf(pool));
        List<Taint> taints = ApiTypes.taints(spec.get("taints"));
        List<Taint> startupTaints = ApiTypes.taints(spec.get("startupTaints")).stream()
                .filter(startup -> taints.stream().noneMatch(startup::covers))
                .toList();
        return Optional.of(new NodePool(
                WatchedKind.nameOf(pool),
                spec.get("nodeClassRef", "group")
                        .text(PROVIDERS.getOrDefault(
                                spec.get("nodeClassRef", "kind").text(), "")),
                labels,
                spec.get("requirements").map(ApiTypes::requirement),
                taints,
                startupTaints,
                limits,
                spec.get("requirements").items().stream()
                        .filter(each -> each.get("minValues").number(0) > 1)
                        .collect(Collectors.toMap(
                                each -> each.get("key").text(),
                                each -> each.get("minValues").number(0),
                                Math::max)),
                pool.get("spec", "replicas").isPresent(),
                scaleUp(pool)));
    }

    /** A pool that is being deleted, is not ready or is static starts nothing for a pod. The most telling condition is the one below Ready. */
    private static ScaleUp scaleUp(Field pool) {
        String name = WatchedKind.nameOf(pool);
        Field deleted = pool.get("metadata", "deletionTimestamp");
        if (deleted.isPresent()) {
            return ScaleUp.failing(name, "", "the NodePool is being deleted", deleted.text());
        }
        return Stream.of("NodeClassReady", "ValidationSucceeded", "Ready", "NodeRegistrationHealthy")
                .map(type -> ApiTypes.condition(pool, type))
                .filter(condition -> condition.get("status").text().equals("False"))
                .findFirst()
                .map(failed -> ScaleUp.failing(
                        name,
                        "",
                        failed.get("reason").text("NotReady"),
                        failed.get("lastTransitionTime").text()))
                .orElseGet(() -> ScaleUp.of(
                        name,
                        pool.get("spec", "replicas").isPresent()
                                ? ScaleUp.Standing.AT_MAXIMUM
                                : ScaleUp.Standing.POSSIBLE));
    }

    boolean allows(String resource, long amount) {
        return amount <= limits.getOrDefault(resource, Quantity.AMPLE);
    }

    /** Its provider, if we know that provider's machines. One that is not stated shows in the requirements. */
    Optional<Catalog.Platform> platform(Catalog catalog) {
        return catalog.platforms().stream()
                .filter(platform -> platform.domains().contains(Vocabulary.NODE_POOL))
                .filter(platform -> provider.isEmpty()
                        ? requirements.stream().anyMatch(requirement -> pointsTo(requirement, platform, catalog))
                        : platform.name().equals(provider))
                .findFirst();
    }

    private static boolean pointsTo(Requirement requirement, Catalog.Platform platform, Catalog catalog) {
        return platform.machineLabels().containsKey(requirement.key())
                || (requirement.key().equals(MachineType.LABEL)
                        && requirement.values().stream()
                                .anyMatch(type -> catalog.machines()
                                        .cloudOf(type)
                                        .filter(cloud -> cloud.name().equals(platform.cloud()))
                                        .isPresent()));
    }
}
