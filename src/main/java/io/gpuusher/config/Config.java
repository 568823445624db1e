package io.gpuusher.config;

import io.gpuusher.catalog.CatalogOverrides;
import io.gpuusher.model.Taint;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** The validated configuration. docs/configuration.md describes each key.
 *
 * @param kueueIgnores prefixes of the resources that Kueue is set to leave out of its quotas
 * @param hash of its text, by which people can tell which configuration a replica has
 */
public record Config(
        Mode mode,
        Workloads workloads,
        Completeness inventory,
        Duration rememberPools,
        AddSelectors addSelectors,
        CatalogOverrides overrides,
        Map<String, String> rename,
        List<DeclaredPool> pools,
        Map<String, List<String>> offerings,
        List<String> autoscalerNamespaces,
        Policy policy,
        Preference prefer,
        Map<String, String> runtimeClasses,
        CustomResources customResources,
        List<WorkloadKind> workloadKinds,
        Duration keepHistory,
        List<String> kueueIgnores,
        String hash) {
    /** Where a pod that will take any GPU should go first: to the smallest, to these models in order, or anywhere. */
    public record Preference(boolean smallest, List<String> models) {}

    public Optional<WorkloadKind> workloadKind(String group, String kind) {
        return workloadKinds.stream()
                .filter(each -> each.group().equals(group) && each.kind().equals(kind))
                .findFirst();
    }

    /** When a pod gets selectors that it did not ask for. */
    public enum AddSelectors {
        /** Where that costs it nothing, or its platform demands them. */
        AUTO,
        /** Wherever all the pools that fit it today agree. */
        TRUE,
        FALSE
    }

    public enum Workloads {
        ENFORCE,
        WARN,
        OFF
    }

    public enum CustomResources {
        WARN,
        ENFORCE
    }

    public enum Completeness {
        AUTO,
        COMPLETE,
        PARTIAL
    }

    /**
     * A pool that the administrator vouches for.
     *
     * @param zones empty if unknown
     * @param allocatable absent if unknown
     */
    public record DeclaredPool(
            String name,
            List<String> zones,
            Map<String, String> labels,
            List<Taint> taints,
            Optional<Map<String, Long>> allocatable,
            List<String> machineTypes,
            OptionalLong maxNodes,
            List<String> groups) {}
}
