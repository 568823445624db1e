package io.gpuusher.importer;

import io.gpuusher.input.Field;
import java.util.Map;
import java.util.OptionalLong;
import tools.jackson.databind.JsonNode;

/** The node groups of an eksctl ClusterConfig, with eksctl's defaults. */
final class Eksctl implements InputFormat {

    @Override
    public String description() {
        return "an eksctl ClusterConfig";
    }

    @Override
    public boolean recognises(JsonNode document) {
        return document.path("kind").asString("").equals("ClusterConfig")
                && document.path("apiVersion").asString("").startsWith("eksctl.io/");
    }

    @Override
    public void read(Field document, Findings findings) {
        document.get("managedNodeGroups").items().forEach(group -> findings.add(pool(group, document, true, findings)));
        document.get("nodeGroups").items().forEach(group -> findings.add(pool(group, document, false, findings)));
        if (document.get("autoModeConfig", "enabled").flag()
                || document.get("karpenter").isPresent()) {
            findings.madeOnDemand("Karpenter");
        }
    }

    private static PoolDraft pool(Field group, Field cluster, boolean managed, Findings findings) {
        PoolDraft pool = PoolDraft.named(group.get("name"), "alpha.eksctl.io/nodegroup-name");
        if (!isPlaceholder(cluster.get("metadata", "name"))) {
            pool.labels.put("alpha.eksctl.io/cluster-name", PoolDraft.name(cluster.get("metadata", "name")));
        }
        pool.system(group.get("amiFamily"));
        if (managed) {
            pool.labels.putAll(
                    Map.of(CloudPools.EKS_POOL, pool.name(), "eks.amazonaws.com/capacityType", capacityType(group)));
        }
        pool.labels(group.get("labels"));
        Field taints = group.get("taints");
        if (taints.node().isObject()) {
            // Each is "value:Effect", or the effect alone.
            taints.members()
                    .forEach(taint ->
                            pool.taint(taint.key() + (taint.text().contains(":") ? "=" : ":") + taint.text(), taint));
        } else {
            pool.taints(taints);
        }
        machineTypes(group, pool, findings);
        // Subnets override the cluster's zones.
        Field zones = group.get("availabilityZones")
                .or(group.get("subnets").isPresent() ? group.emptied() : cluster.get("availabilityZones"));
        if (zones.items().stream().noneMatch(Eksctl::isPlaceholder)) {
            pool.zones.addAll(PoolDraft.names(zones));
        }
        if (pool.zones.isEmpty()) {
            findings.note("pool " + pool.name() + ": the file does not name its zones, so they are left out");
        }
        pool.maxNodes = OptionalLong.of(PoolDraft.count(
                        group.get("maxSize").or(group.get("desiredCapacity")).or(group.get("minSize")))
                .orElse(2));
        if (!group.get("maxSize").isPresent() && pool.maxNodes.getAsLong() == 0) {
            pool.maxNodes = OptionalLong.empty();
        }
        return pool;
    }

    /** People run these files through envsubst. */
    private static boolean isPlaceholder(Field field) {
        return field.text().contains("$");
    }

    private static String capacityType(Field group) {
        if (group.get("instanceMarketOptions", "marketType").text().equals("capacity-block")) {
            return "CAPACITY_BLOCK";
        }
        return group.get("spot").flag() ? "SPOT" : "ON_DEMAND";
    }

    private static void machineTypes(Field group, PoolDraft pool, Findings findings) {
        pool.machineTypes.addAll(
                PoolDraft.names(group.get("instanceTypes").or(group.get("instancesDistribution", "instanceTypes"))));
        if (!group.get("instanceType").text().equals("mixed")) {
            pool.machineType(group.get("instanceType"));
        }
        if (pool.machineTypes.isEmpty()
                && (group.get("instanceSelector").isPresent()
                        || group.get("launchTemplate").isPresent())) {
            findings.note("pool " + pool.name()
                    + ": a selector or a launch template picks its instance type, which is left out");
        } else if (pool.machineTypes.isEmpty()) {
            pool.machineTypes.add("m5.large");
        }
    }
}
