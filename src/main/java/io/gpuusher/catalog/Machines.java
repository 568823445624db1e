package io.gpuusher.catalog;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The clouds' accelerator machines. machines.yaml holds the data and explains each part. */
public final class Machines {
    public record Cloud(
            String name,
            List<String> vendors,
            Pattern form,
            Pattern cpuOnly,
            Pattern arm,
            Map<String, Pattern> parts,
            Map<String, Size> types) {
        /** What a type's name says, also of a type that is not listed. */
        public Map<String, String> partsOf(String type) {
            Map<String, String> found = new HashMap<>();
            parts.forEach((part, pattern) -> {
                Matcher name = pattern.matcher(type);
                if (name.matches()) {
                    found.put(part, name.group(1));
                }
            });
            return found;
        }

        public boolean isCpuOnly(String typeOrFamily) {
            return cpuOnly.matcher(typeOrFamily).matches();
        }
    }

    public record Size(
            int cpu, double gib, String model, Map<String, Long> devices, Map<String, String> atMost, int gpuGib) {}

    private final List<GpuModel> models;
    private final List<Cloud> clouds;
    private final Map<String, MachineType> types = new LinkedHashMap<>();

    @JsonCreator
    public Machines(@JsonProperty("models") List<GpuModel> models, @JsonProperty("clouds") List<Cloud> clouds) {
        this.models = models;
        this.clouds = clouds;
        clouds.forEach(cloud -> cloud.types.forEach((name, size) -> types.put(
                name,
                new MachineType(
                        name,
                        cloud,
                        size,
                        models.stream()
                                .filter(model -> model.name().equals(size.model))
                                .findFirst()))));
    }

    public List<GpuModel> models() {
        return models;
    }

    public Optional<MachineType> type(String name) {
        return Optional.ofNullable(types.get(name));
    }

    public List<MachineType> typesOf(String cloud) {
        return types.values().stream()
                .filter(type -> type.cloud().name.equals(cloud))
                .toList();
    }

    public Optional<Cloud> cloud(String name) {
        return clouds.stream().filter(cloud -> cloud.name.equals(name)).findFirst();
    }

    /** The cloud that names its machine types so. */
    public Optional<Cloud> cloudOf(String type) {
        return clouds.stream()
                .filter(cloud -> cloud.form.matcher(type).matches())
                .findFirst();
    }

    /** Only its own cloud's pattern can say so: another cloud's t2 has GPUs. */
    public boolean isCpuOnly(String type) {
        return cloudOf(type).filter(cloud -> cloud.isCpuOnly(type)).isPresent();
    }
}
