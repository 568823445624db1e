package io.gpuusher.importer;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A pool as the configuration declares it. What is not known is empty, and is left out.
 *
 * @param allocatable only where the machine types do not give it
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record ImportedPool(
        String name,
        List<String> zones,
        List<String> machineTypes,
        @Nullable Long maxNodes,
        List<String> groups,
        SortedMap<String, String> labels,
        List<String> taints,
        SortedMap<String, Long> allocatable) {
    /** This, with what it leaves out taken from another description of the same pool. */
    ImportedPool filledFrom(ImportedPool other) {
        SortedMap<String, String> allLabels = new TreeMap<>(other.labels);
        allLabels.putAll(labels);
        return new ImportedPool(
                name,
                either(zones, other.zones),
                either(machineTypes, other.machineTypes),
                maxNodes != null ? maxNodes : other.maxNodes,
                either(groups, other.groups),
                allLabels,
                Stream.concat(taints.stream(), other.taints.stream()).distinct().toList(),
                allocatable.isEmpty() ? other.allocatable : allocatable);
    }

    boolean contradicts(ImportedPool other) {
        return (!machineTypes.isEmpty()
                        && !other.machineTypes.isEmpty()
                        && !Set.copyOf(machineTypes).equals(Set.copyOf(other.machineTypes)))
                || (!zones.isEmpty()
                        && !other.zones.isEmpty()
                        && !Set.copyOf(zones).equals(Set.copyOf(other.zones)));
    }

    private static List<String> either(List<String> first, List<String> second) {
        return first.isEmpty() ? second : first;
    }
}
