package io.gpuusher.importer;

import io.gpuusher.input.Text;
import io.gpuusher.model.Syntax;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads the providers' resources for clusters and pools. */
final class TerraformPools {
    private static final String GKE_CLUSTER = "google_container_cluster";

    private final TerraformResources all;
    private final Findings findings;

    TerraformPools(TerraformResources all, Findings findings) {
        this.all = all;
        this.findings = findings;
    }

    void gkePool(TerraformResources.Block resource) {
        gke(
                draft(resource, "name", CloudPools.GKE_POOL),
                resource,
                linked(resource, "cluster", resource.get("cluster").text(), GKE_CLUSTER),
                true);
    }

    void gkeCluster(TerraformResources.Block cluster) {
        if (cluster.get("enable_autopilot").flag()
                || cluster.block("cluster_autoscaling").get("enabled").flag()) {
            findings.madeOnDemand("GKE");
        }
        if (cluster.get("enable_autopilot").flag()) {
            return;
        }
        List<TerraformResources.Block> inline = cluster.blocks("node_pool");
        // GKE deletes a pool that it made on demand when it is empty, so that is no pool to vouch for.
        inline.stream()
                .filter(pool -> !pool.get("name").text().startsWith("nap-"))
                .forEach(pool -> gke(draft(pool, "name", CloudPools.GKE_POOL), pool, Optional.of(cluster), true));
        if (inline.isEmpty() && !cluster.get("remove_default_node_pool").flag()) {
            PoolDraft pool = new PoolDraft("default-pool");
            pool.labels.put(CloudPools.GKE_POOL, pool.name());
            gke(pool, cluster, Optional.of(cluster), false);
        }
    }

    /** @param ownZones false for the default pool, whose block is the cluster's */
    private void gke(
            PoolDraft pool,
            TerraformResources.Block block,
            Optional<TerraformResources.Block> cluster,
            boolean ownZones) {
        TerraformResources.Block config = block.block("node_config");
        pool.zones.addAll(ownZones ? PoolDraft.names(block.get("node_locations")) : List.of());
        if (pool.zones.isEmpty()) {
            cluster.ifPresent(owner -> clustersZones(pool, owner));
        }
        pool.machineType(config.get("machine_type"));
        pool.system(config.get("image_type"));
        pool.labels(config.get("labels"));
        CloudPools.gkeFeatures(
                pool,
                config.block("workload_metadata_config").get("mode"),
                config.block("sandbox_config").get("sandbox_type"));
        pool.taints(config.get("taint"));
        pool.taints(config.get("effective_taints"));
        pool.groups(block.get("managed_instance_group_urls").or(block.get("instance_group_urls")).items().stream());
        TerraformResources.Block scaling = block.block("autoscaling");
        pool.maxNodes = CloudPools.gkeMaxNodes(
                PoolDraft.count(scaling.get("total_max_node_count")),
                PoolDraft.count(
                        scaling.values().isPresent()
                                ? scaling.get("max_node_count")
                                : block.get("node_count").or(block.get("initial_node_count"))),
                pool.zones.size());
        List<CloudPools.GkeGpu> gpus = config.blocks("guest_accelerator").stream()
                .map(gpu -> new CloudPools.GkeGpu(
                        gpu.get("type"),
                        gpu.get("count"),
                        gpu.get("gpu_partition_size"),
                        gpu.block("gpu_sharing_config").get("gpu_sharing_strategy"),
                        gpu.block("gpu_sharing_config").get("max_shared_clients_per_gpu"),
                        gpu.block("gpu_driver_installation_config").get("gpu_driver_version")))
                .toList();
        // An omitted block is unknown in a plan too, but then there are none.
        boolean unknown = config.blocks("guest_accelerator").stream()
                        .anyMatch(gpu -> gpu.isHidden("type") || gpu.isHidden("count"))
                || (config.isHidden("guest_accelerator") && all.isWritten(block, "guest_accelerator"));
        findings.clouds.gke(
                pool,
                unknown && gpus.stream().allMatch(gpu -> !gpu.type().isPresent())
                        ? Optional.empty()
                        : Optional.of(gpus),
                config.get("spot").flag(),
                config.get("preemptible").flag(),
                block.block("placement_policy").get("tpu_topology").text());
        finish(
                pool,
                block,
                Map.of(
                        "accelerators",
                        unknown,
                        "labels",
                        config.isHidden("labels") && config.get("labels").isPresent()));
    }

    /** A zonal cluster is in its own zone too. */
    private void clustersZones(PoolDraft pool, TerraformResources.Block cluster) {
        String location = cluster.get("location").text();
        boolean zonal = location.matches(".+-[a-z]");
        pool.zones.addAll(PoolDraft.names(cluster.get("node_locations")));
        if (cluster.isHidden("node_locations") && all.isWritten(cluster, "node_locations")) {
            return;
        }
        if (zonal) {
            pool.zones.add(PoolDraft.name(cluster.get("location")));
        } else if (pool.zones.isEmpty()) {
            findings.inRegion(pool.name(), location);
        }
    }

    void eksPool(TerraformResources.Block group) {
        PoolDraft pool = draft(group, "node_group_name", CloudPools.EKS_POOL);
        pool.machineTypes.addAll(PoolDraft.names(group.get("instance_types")));
        TerraformResources.Block template = group.block("launch_template");
        if (pool.machineTypes.isEmpty() && template.values().isPresent()) {
            linked(
                            group,
                            "launch_template",
                            template.get("id").text(template.get("name").text()),
                            "aws_launch_template")
                    .ifPresent(found -> pool.machineType(found.get("instance_type")));
        } else if (pool.machineTypes.isEmpty() && !all.isWritten(group, "instance_types")) {
            pool.machineTypes.add("t3.medium");
        }
        List<String> ids = group.get("subnet_ids").texts();
        List<TerraformResources.Block> subnets = ids.isEmpty()
                ? all.referredTo(group, "subnet_ids", "aws_subnet")
                : ids.stream()
                        .flatMap(id -> all.withId("aws_subnet", id).stream())
                        .toList();
        // With one zone missing, pods for it would be denied.
        if (subnets.size() >= ids.size()
                && subnets.stream()
                        .noneMatch(
                                subnet -> subnet.get("availability_zone").text().isEmpty())) {
            subnets.forEach(subnet -> pool.zones.add(PoolDraft.name(subnet.get("availability_zone"))));
        }
        pool.labels(group.get("labels"));
        pool.taints(group.get("taint"));
        pool.maxNodes = PoolDraft.count(group.block("scaling_config").get("max_size"));
        pool.groups(
                group.block("resources").blocks("autoscaling_groups").stream().map(each -> each.get("name")));
        pool.system(group.get("ami_type"));
        if (!group.isHidden("capacity_type") || !all.isWritten(group, "capacity_type")) {
            CloudPools.eks(pool, group.get("capacity_type"));
        }
        finish(pool, group, Map.of("labels", group.isHidden("labels")));
    }

    void eksCluster(TerraformResources.Block cluster) {
        if (cluster.block("compute_config").get("enabled").flag()) {
            findings.madeOnDemand("EKS Auto Mode");
        }
    }

    void aksPool(TerraformResources.Block resource) {
        aks(
                resource,
                linked(
                        resource,
                        "kubernetes_cluster_id",
                        resource.get("kubernetes_cluster_id").text(),
                        "azurerm_kubernetes_cluster"),
                false);
    }

    void aksCluster(TerraformResources.Block cluster) {
        cluster.blocks("default_node_pool").forEach(pool -> aks(pool, Optional.of(cluster), true));
        if (cluster.block("node_provisioning_profile").get("mode").text().equals("Auto")) {
            findings.madeOnDemand("AKS");
        }
    }

    private void aks(TerraformResources.Block block, Optional<TerraformResources.Block> cluster, boolean system) {
        PoolDraft pool = draft(block, "name", CloudPools.AKS_POOL);
        pool.machineType(block.get("vm_size"));
        cluster.map(owner ->
                        owner.get("location").text().toLowerCase(Locale.ROOT).replace(" ", ""))
                .filter(region -> region.matches("[a-z0-9]{1,50}"))
                .ifPresent(region ->
                        PoolDraft.names(block.get("zones")).forEach(zone -> pool.zones.add(region + "-" + zone)));
        pool.system(block.get("os_type"));
        pool.labels(block.get("node_labels"));
        pool.taints(block.get("node_taints"));
        if (block.get("only_critical_addons_enabled").flag()) {
            pool.taints.add("CriticalAddonsOnly=true:NoSchedule");
        }
        pool.maxNodes = PoolDraft.count(block.get(
                block.get("auto_scaling_enabled")
                                .or(block.get("enable_auto_scaling"))
                                .flag()
                        ? "max_count"
                        : "node_count"));
        findings.clouds.aks(
                pool,
                block.get("priority"),
                system || block.get("mode").text().equals("System"),
                block.get("gpu_instance"));
        finish(
                pool,
                block,
                Map.of(
                        "labels",
                        block.isHidden("node_labels")
                                && block.get("node_labels").isPresent(),
                        "taints",
                        block.isHidden("node_taints")));
    }

    private Optional<TerraformResources.Block> linked(
            TerraformResources.Block from, String attribute, String id, String type) {
        return all.withId(type, id)
                .or(() -> Optional.of(all.referredTo(from, attribute, type))
                        .filter(found -> found.size() == 1)
                        .map(found -> found.get(0)));
    }

    /** A pool whose name the cloud will make up goes by its resource's, and gets no pool label. */
    private PoolDraft draft(TerraformResources.Block block, String name, String poolLabel) {
        if (!block.get(name).text().isEmpty()) {
            return PoolDraft.named(block.get(name), poolLabel);
        }
        String words = String.join(
                "-", Syntax.words(block.address().replaceAll("module\\.|(google|aws|azurerm)_\\w+\\.", "")));
        findings.note(Text.line(block.address(), 200)
                + ": its name is not known yet, so it has no pool label; import again after the apply");
        return new PoolDraft(words.substring(Math.max(0, words.length() - 63)).replaceFirst("^-", ""));
    }

    private void finish(PoolDraft pool, TerraformResources.Block block, Map<String, Boolean> alsoMissing) {
        Map<String, Boolean> missing = new TreeMap<>(alsoMissing);
        missing.putAll(Map.of("zones", pool.zones.isEmpty(), "machine type", pool.machineTypes.isEmpty()));
        missing.values().removeIf(is -> !is);
        if (!missing.isEmpty()) {
            findings.note(Text.line(block.address(), 200) + ": left out as unknown or sensitive: "
                    + String.join(", ", missing.keySet()));
        }
        findings.add(pool);
    }
}
