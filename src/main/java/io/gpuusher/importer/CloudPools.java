package io.gpuusher.importer;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.GpuModel;
import io.gpuusher.catalog.MachineType;
import io.gpuusher.input.Field;
import io.gpuusher.model.Syntax;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What each cloud adds to a pool, whichever tool describes it. */
final class CloudPools {
    static final String GKE = "cloud.google.com/";
    static final String GKE_POOL = GKE + "gke-nodepool";
    static final String GKE_GPU = GKE + "gke-accelerator";
    static final String EKS_POOL = "eks.amazonaws.com/nodegroup";
    static final String AKS_POOL = "kubernetes.azure.com/agentpool";
    private static final String NVIDIA = "nvidia.com/gpu";
    private static final Pattern PARTITION = Pattern.compile("([1-7])g\\.([1-9]\\d{0,2})gb(.*)");

    /** The fields of one accelerator of a GKE pool. */
    record GkeGpu(Field type, Field count, Field partition, Field sharing, Field clients, Field driver) {}

    private final Catalog catalog;

    CloudPools(Catalog catalog) {
        this.catalog = catalog;
    }

    /** @param gpus absent if it is not known whether any are attached */
    void gke(PoolDraft pool, Optional<List<GkeGpu>> gpus, boolean spot, boolean preemptible, String topology) {
        Optional<MachineType> machine = pool.machineTypes.stream().findFirst().flatMap(catalog.machines()::type);
        machine.ifPresent(type -> catalog.platform("gke")
                .orElseThrow()
                .labels(type)
                .forEach((key, value) -> {
                    if (key.endsWith("accelerator")) {
                        pool.labels.put(key, value);
                    }
                }));
        // A count of 0 is how a module says "no GPUs".
        Optional<GkeGpu> attached = gpus.stream()
                .flatMap(List::stream)
                .filter(gpu -> PoolDraft.count(gpu.count).orElse(1) > 0 && gpu.type.isPresent())
                .findFirst();
        attached.ifPresent(gpu -> attach(pool, gpu));
        boolean builtIn = machine.filter(type -> !type.model().isEmpty()).isPresent();
        if (attached.isEmpty() && gpus.isPresent() && machine.isPresent() && !builtIn) {
            pool.allocatable.put(NVIDIA, 0L);
        }
        if (pool.labels.containsKey(GKE_GPU)) {
            pool.taints.add(NVIDIA + "=present:NoSchedule");
        }
        if (pool.labels.containsKey(GKE + "gke-tpu-accelerator")) {
            pool.taints.add("google.com/tpu=present:NoSchedule");
        }
        Map.of(
                        "gke-spot",
                        spot ? "true" : "",
                        "gke-preemptible",
                        preemptible ? "true" : "",
                        "gke-tpu-topology",
                        Syntax.isLabelValue(topology) ? topology : "")
                .forEach((key, value) -> {
                    if (!value.isEmpty()) {
                        pool.labels.put(GKE + key, value);
                    }
                });
    }

    private void attach(PoolDraft pool, GkeGpu gpu) {
        String type = PoolDraft.name(gpu.type);
        pool.labels.put(GKE_GPU, type);
        long clients = Math.max(1, PoolDraft.count(gpu.clients).orElse(1));
        if (!gpu.sharing.text().isEmpty() && !gpu.sharing.text().endsWith("UNSPECIFIED")) {
            pool.labels.put(
                    GKE + "gke-gpu-sharing-strategy",
                    PoolDraft.name(gpu.sharing).toLowerCase(Locale.ROOT).replace('_', '-'));
            pool.labels.put(GKE + "gke-max-shared-clients-per-gpu", Long.toString(clients));
        }
        if (gpu.driver.text().matches("DEFAULT|LATEST|INSTALLATION_DISABLED")) {
            pool.labels.put(
                    GKE + "gke-gpu-driver-version",
                    gpu.driver.text().replace("INSTALLATION_", "").toLowerCase(Locale.ROOT));
        }
        if (!gpu.partition.text().isEmpty()) {
            pool.labels.put(GKE + "gke-gpu-partition-size", PoolDraft.name(gpu.partition));
        }
        PoolDraft.count(gpu.count)
                .ifPresent(count ->
                        pool.allocatable.put(NVIDIA, count * partitions(gpu.partition.text(), type) * clients));
    }

    /** A GPU has seven compute slices, and its memory must go round too. */
    private long partitions(String profile, String type) {
        Matcher size = PARTITION.matcher(profile);
        if (!size.matches() || size.group(3).contains("me")) {
            return 1;
        }
        int gib = catalog.machines().models().stream()
                .filter(model -> model.gke().equals(type))
                .mapToInt(GpuModel::gib)
                .findFirst()
                .orElse(Integer.MAX_VALUE);
        return Math.max(1, Math.min(7 / Integer.parseInt(size.group(1)), (long)
                (gib * 1.05 / Integer.parseInt(size.group(2)))));
    }

    /** What GKE adds to a pool that has Workload Identity, or runs its pods in gVisor. */
    static void gkeFeatures(PoolDraft pool, Field metadataMode, Field sandbox) {
        if (metadataMode.text().equals("GKE_METADATA")) {
            pool.labels.put("iam.gke.io/gke-metadata-server-enabled", "true");
        }
        if (sandbox.text().equalsIgnoreCase("gvisor")) {
            pool.labels.put("sandbox.gke.io/runtime", "gvisor");
            pool.taints.add("sandbox.gke.io/runtime=gvisor:NoSchedule");
        }
    }

    /** GKE gives a limit for each zone or one for all; the other is 0. */
    static OptionalLong gkeMaxNodes(OptionalLong total, OptionalLong perZone, int zones) {
        if (total.orElse(0) > 0) {
            return total;
        }
        return perZone.orElse(0) > 0 && zones > 0 ? OptionalLong.of(perZone.getAsLong() * zones) : OptionalLong.empty();
    }

    static void eks(PoolDraft pool, Field capacityType) {
        pool.labels.put(
                "eks.amazonaws.com/capacityType",
                capacityType.text().isEmpty() ? "ON_DEMAND" : PoolDraft.name(capacityType));
    }

    /** @param mig such as MIG1g */
    void aks(PoolDraft pool, Field priority, boolean system, Field mig) {
        pool.labels.put("kubernetes.azure.com/mode", system ? "system" : "user");
        if (priority.text().equalsIgnoreCase("Spot")) {
            pool.labels.putAll(
                    Map.of("kubernetes.azure.com/priority", "spot", "kubernetes.azure.com/scalesetpriority", "spot"));
            pool.taints.add("kubernetes.azure.com/scalesetpriority=spot:NoSchedule");
        }
        pool.machineTypes.stream().findFirst().flatMap(catalog.machines()::type).ifPresent(type -> {
            type.gpu().ifPresent(gpu -> pool.labels.put("kubernetes.azure.com/accelerator", gpu.maker()));
            if (mig.text().matches("MIG[1-7]g")) {
                pool.allocatable.put(
                        NVIDIA,
                        type.size().devices().getOrDefault(NVIDIA, 1L)
                                * (7 / (mig.text().charAt(3) - '0')));
            }
        });
    }
}
