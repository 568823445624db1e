package io.gpuusher.catalog;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.gpuusher.model.Syntax;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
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
            Reserved reserved,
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
            int cpu,
            double gib,
            String model,
            Map<String, Long> devices,
            Map<String, String> atMost,
            int gpuGib,
            String awsMib) {}

    private static final Pattern SLICE = Pattern.compile("(?i)(?:^|mig-)(?:\\d+c\\.)?\\d+g\\.(\\d{1,3})gb");
    private static final Pattern GIGABYTES = Pattern.compile("(\\d{1,3})gb?");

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

    /** Whether every machine of this type has the same accelerator. */
    public boolean givesModel(String type) {
        return type(type).filter(machine -> !machine.model().isEmpty()).isPresent();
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

    /** The memory in a MIG profile's name, or in a name that has one. */
    public static OptionalInt sliceGib(String name) {
        return SLICE.matcher(name)
                .results()
                .mapToInt(slice -> Integer.parseInt(slice.group(1)))
                .findFirst();
    }

    /** The model that a label's value is the platform's own name for. */
    public Optional<GpuModel> modelLabelled(String value) {
        String card = value.replaceFirst("-SHARED$", "");
        return models.stream()
                .filter(model -> !card.isEmpty()
                        && (model.gke().equals(card) || model.products().contains(card)))
                .findFirst();
    }

    /** The least nominal memory, in GiB, that a card of this name has; 0 if unknown. */
    public int gibOf(String name) {
        List<String> words = Syntax.words(name);
        return sliceGib(name)
                .orElseGet(() -> modelLabelled(name)
                        .map(GpuModel::gib)
                        .orElseGet(() -> words.stream()
                                .map(GIGABYTES::matcher)
                                .filter(Matcher::matches)
                                .map(size -> Integer.parseInt(size.group(1)))
                                .findFirst()
                                .orElseGet(() -> {
                                    // The most specific name wins: an H100 NVL is no H100.
                                    Function<GpuModel, List<String>> naming =
                                            model -> Syntax.words(model.name().replaceFirst("-\\d+gb$", ""));
                                    return models.stream()
                                            .filter(model -> words.containsAll(naming.apply(model)))
                                            .min(Comparator.<GpuModel>comparingInt(model ->
                                                            -naming.apply(model).size())
                                                    .thenComparingInt(GpuModel::gib))
                                            .map(GpuModel::gib)
                                            .orElse(0);
                                })));
    }

    /** Where the catalog lists the model of this name, if it does. */
    public OptionalInt position(String name) {
        List<String> words = Syntax.words(name);
        return modelLabelled(name)
                .or(() -> models.stream()
                        .filter(model ->
                                words.contains(Syntax.words(model.name()).get(0)))
                        .findFirst())
                .stream()
                .mapToInt(models::indexOf)
                .findFirst();
    }
}
