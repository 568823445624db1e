package io.gpuusher.importer;

import io.gpuusher.input.Field;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** GKE, EKS and AKS pools from Terraform or OpenTofu. */
final class Terraform implements InputFormat {

    @Override
    public String description() {
        return "`terraform show -json` or `tofu show -json`, of a plan or a state; or a state file";
    }

    @Override
    public boolean recognises(JsonNode document) {
        return document.has("terraform_version")
                || document.has("planned_values")
                || (document.has("format_version") && (document.has("values") || document.size() == 1));
    }

    @Override
    public void read(Field document, Findings findings) {
        TerraformResources all = new TerraformResources(document);
        if (document.get("errored").flag()
                || !document.get("complete").text("true").equals("true")) {
            findings.note("the plan is not complete, so pools may be missing");
        }
        TerraformPools pools = new TerraformPools(all, findings);
        // A state repeats a pool inside its cluster, and the pool's own resource says more.
        all.managed("google_container_node_pool").forEach(pools::gkePool);
        all.managed("google_container_cluster").forEach(pools::gkeCluster);
        all.managed("aws_eks_node_group").forEach(pools::eksPool);
        all.managed("aws_eks_cluster").forEach(pools::eksCluster);
        all.managed("azurerm_kubernetes_cluster_node_pool").forEach(pools::aksPool);
        all.managed("azurerm_kubernetes_cluster").forEach(pools::aksCluster);
        if (Stream.of("google_container_", "aws_eks_", "azurerm_kubernetes_").noneMatch(all::hasType)) {
            findings.note("a plan or state holds no GKE, EKS or AKS resource");
        }
    }
}
