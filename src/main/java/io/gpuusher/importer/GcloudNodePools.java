package io.gpuusher.importer;

import io.gpuusher.input.Field;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** One GKE node pool, as gcloud lists or describes it. It leaves out what is zero or false. */
final class GcloudNodePools implements InputFormat {

    @Override
    public String description() {
        return "the JSON of `gcloud container node-pools list`";
    }

    @Override
    public boolean recognises(JsonNode document) {
        return document.path("config").has("machineType") && document.has("name");
    }

    @Override
    public void read(Field document, Findings findings) {
        PoolDraft pool = PoolDraft.named(document.get("name"), CloudPools.GKE_POOL);
        Field config = document.get("config");
        Field scaling = document.get("autoscaling");
        pool.zones.addAll(PoolDraft.names(document.get("locations")));
        pool.machineType(config.get("machineType"));
        pool.system(config.get("imageType"));
        pool.labels(config.get("labels"));
        CloudPools.gkeFeatures(pool, config.get("workloadMetadataConfig", "mode"), config.get("sandboxConfig", "type"));
        pool.taints(config.get("taints"));
        pool.groups(document.get("instanceGroupUrls").items().stream());
        // A pool of fixed size may have been resized since initialNodeCount.
        if (scaling.get("enabled").flag()) {
            pool.maxNodes = CloudPools.gkeMaxNodes(
                    PoolDraft.count(scaling.get("totalMaxNodeCount")),
                    PoolDraft.count(scaling.get("maxNodeCount")),
                    pool.zones.size());
        }
        List<CloudPools.GkeGpu> gpus = config.get("accelerators").items().stream()
                .filter(gpu -> gpu.get("acceleratorCount").isPresent())
                .map(gpu -> new CloudPools.GkeGpu(
                        gpu.get("acceleratorType"),
                        gpu.get("acceleratorCount"),
                        gpu.get("gpuPartitionSize"),
                        gpu.get("gpuSharingConfig", "gpuSharingStrategy"),
                        gpu.get("gpuSharingConfig", "maxSharedClientsPerGpu"),
                        gpu.get("gpuDriverInstallationConfig", "gpuDriverVersion")))
                .toList();
        findings.clouds.gke(
                pool,
                Optional.of(gpus),
                config.get("spot").flag(),
                config.get("preemptible").flag(),
                document.get("placementPolicy", "tpuTopology").text());
        if (scaling.get("autoprovisioned").flag()) {
            // GKE deletes such a pool when it is empty, so it is no pool to vouch for.
            findings.madeOnDemand("GKE");
        } else {
            findings.add(pool);
        }
    }
}
