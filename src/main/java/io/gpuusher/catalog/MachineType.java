package io.gpuusher.catalog;

import io.gpuusher.model.Quantity;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A machine type that the catalog lists.
 *
 * @param gpu absent for another kind of accelerator, and for a machine to which GPUs are attached
 */
public record MachineType(String name, Machines.Cloud cloud, Machines.Size size, Optional<GpuModel> gpu) {
    public static final String LABEL = "node.kubernetes.io/instance-type";
    private static final long GIB = Quantity.ONE << 30;

    /** Its own accelerators' model; empty if GPUs are attached to it. */
    public String model() {
        return size.model();
    }

    /** The labels that its nodes have on any platform. */
    public Map<String, String> labels() {
        String arch = cloud.arm().matcher(name).matches() ? "arm64" : "amd64";
        return Map.of(
                LABEL,
                name,
                "beta.kubernetes.io/instance-type",
                name,
                "kubernetes.io/arch",
                arch,
                "beta.kubernetes.io/arch",
                arch);
    }

    /** What platforms put in labels, by the names that catalog.yaml's {@code machineLabels} use. */
    public Map<String, String> facts() {
        Map<String, String> facts = new HashMap<>(cloud.partsOf(name));
        facts.put("type", name);
        facts.put("cpu", Integer.toString(size.cpu()));
        facts.put("mib", Long.toString(Math.round(size.gib() * 1024)));
        facts.put("hypervisor", name.endsWith(".metal") ? "" : name.startsWith("p3.") ? "xen" : "nitro");
        String count =
                Long.toString(size.devices().values().stream().findFirst().orElse(0L));
        gpu.ifPresentOrElse(
                model -> {
                    facts.put("gpuMaker", model.maker());
                    facts.put("gpuCount", count);
                    facts.put("gkeGpu", model.gke());
                    facts.put("awsGpu", model.aws());
                    String mib = size.gpuGib() > 0 ? size.awsMib() : model.awsMib();
                    facts.put("gpuMib", mib.isEmpty() ? Integer.toString(gpuGib() * 1024) : mib);
                },
                () -> {
                    facts.put(cloud.name().equals("gcp") ? "tpu" : "accelerator", model());
                    facts.put("acceleratorMaker", model().startsWith("qualcomm") ? "qualcomm" : cloud.name());
                    facts.put("acceleratorCount", count);
                });
        facts.values().removeIf(String::isEmpty);
        return facts;
    }

    /** The nominal memory of each of its GPUs; 0 if unknown. */
    public int gpuGib() {
        return size.gpuGib() > 0 ? size.gpuGib() : gpu.map(GpuModel::gib).orElse(0);
    }

    /** What a node surely has left once the kernel and the kubelet have had their share. */
    public Map<String, Long> surely() {
        Map<String, Long> amounts = new HashMap<>();
        size.devices().forEach((resource, count) -> amounts.put(resource, count * Quantity.ONE));
        amounts.put("cpu", cloud.reserved().cpu(size));
        amounts.put("memory", cloud.reserved().memory(size));
        return amounts;
    }

    /** What a node may have at most. A request for the whole machine's CPU or memory never fits. */
    public Map<String, Long> atMost() {
        Map<String, Long> bounds = new HashMap<>(
                Map.of("cpu", size.cpu() * Quantity.ONE - 1, "memory", (long) (size.gib() * GIB) - Quantity.ONE));
        size.atMost()
                .forEach((resource, amount) ->
                        bounds.put(resource, Quantity.parse(amount).orElseThrow()));
        return bounds;
    }

    /** By name, since comparing a cloud means comparing all its types. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MachineType type && name.equals(type.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
