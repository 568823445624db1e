package io.gpuusher.importer;

import io.gpuusher.input.Field;
import tools.jackson.databind.JsonNode;

/** One AKS node pool, as the Azure command line lists or shows it. */
final class AksNodePools implements InputFormat {

    @Override
    public String description() {
        return "the JSON of `az aks nodepool list`";
    }

    @Override
    public boolean recognises(JsonNode document) {
        return document.has("name") && (document.has("vmSize") || document.has("virtualMachinesProfile"));
    }

    @Override
    public void read(Field document, Findings findings) {
        PoolDraft pool = PoolDraft.named(document.get("name"), CloudPools.AKS_POOL);
        pool.machineType(document.get("vmSize"));
        document.get("virtualMachinesProfile", "scale", "manual")
                .items()
                .forEach(each -> pool.machineType(each.get("size")));
        pool.system(document.get("osType"));
        pool.labels(document.get("nodeLabels"));
        pool.taints(document.get("nodeTaints"));
        pool.maxNodes =
                PoolDraft.count(document.get(document.get("enableAutoScaling").flag() ? "maxCount" : "count"));
        findings.clouds.aks(
                pool,
                document.get("scaleSetPriority"),
                document.get("mode").text().equals("System"),
                document.get("gpuInstanceProfile"));
        if (!document.get("availabilityZones").items().isEmpty()) {
            findings.note(
                    "pool " + pool.name() + ": the list gives zone numbers but no region, so its zones are left out");
        }
        findings.add(pool);
    }
}
