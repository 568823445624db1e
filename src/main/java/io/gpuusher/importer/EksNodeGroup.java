package io.gpuusher.importer;

import io.gpuusher.input.Field;
import tools.jackson.databind.JsonNode;

/** One managed node group, as the AWS command line describes it. */
final class EksNodeGroup implements InputFormat {

    @Override
    public String description() {
        return "the JSON of `aws eks describe-nodegroup`";
    }

    @Override
    public boolean recognises(JsonNode document) {
        return document.path("nodegroup").has("nodegroupName");
    }

    @Override
    public void read(Field document, Findings findings) {
        Field group = document.get("nodegroup");
        PoolDraft pool = PoolDraft.named(group.get("nodegroupName"), CloudPools.EKS_POOL);
        pool.machineTypes.addAll(PoolDraft.names(group.get("instanceTypes")));
        pool.system(group.get("amiType"));
        pool.labels(group.get("labels"));
        pool.taints(group.get("taints"));
        pool.maxNodes = PoolDraft.count(group.get("scalingConfig", "maxSize"));
        pool.groups(group.get("resources", "autoScalingGroups").items().stream().map(each -> each.get("name")));
        CloudPools.eks(pool, group.get("capacityType"));
        findings.note(
                "pool " + pool.name() + ": describe-nodegroup gives subnets, not zones, so its zones are left out");
        if (pool.machineTypes.isEmpty()) {
            findings.note("pool " + pool.name() + ": its instance type is in its launch template, and is left out");
        }
        findings.add(pool);
    }
}
