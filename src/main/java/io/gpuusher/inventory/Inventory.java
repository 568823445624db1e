package io.gpuusher.inventory;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.device.Claims;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.inventory.quota.Allowances;
import io.gpuusher.model.Pod;
import java.util.List;
import java.util.Map;

/**
 * An immutable snapshot of everything that a decision reads.
 *
 * @param usable the candidates that a decision may count on
 *
 * @param poolsAreObjects whether anyone can add a pool by applying an object, such as a NodePool
 * @param blindSpots what we cannot read or have lost touch with, in words; while there is one, nothing is denied for want of nodes
 */
public record Inventory(
        CandidateIndex index,
        CandidateSet usable,
        Map<String, PoolFacts> pools,
        Map<String, NamespaceSettings> namespaces,
        Storage storage,
        Map<String, RuntimeClass> runtimeClasses,
        Claims claims,
        Allowances allowances,
        boolean poolsAreObjects,
        List<String> blindSpots) {
    public Vocabulary vocabulary() {
        return index.vocabulary();
    }

    public Inventory withBlindSpots(List<String> others) {
        return new Inventory(
                index, usable, pools, namespaces, storage, runtimeClasses, claims, allowances, poolsAreObjects, others);
    }

    public Inventory withNamespaces(Map<String, NamespaceSettings> others) {
        return new Inventory(
                index, usable, pools, others, storage, runtimeClasses, claims, allowances, poolsAreObjects, blindSpots);
    }

    public NamespaceSettings namespace(String name) {
        return namespaces.getOrDefault(name, NamespaceSettings.NONE);
    }

    public PoolFacts pool(String name) {
        return pools.getOrDefault(name, PoolFacts.NONE);
    }

    Inventory within(CandidateSet some) {
        return new Inventory(
                index,
                usable.and(some),
                pools,
                namespaces,
                storage,
                runtimeClasses,
                claims,
                allowances,
                poolsAreObjects,
                blindSpots);
    }

    public RuntimeClass runtimeClassOf(Pod pod) {
        return runtimeClasses.getOrDefault(pod.scheduling().runtimeClass(), RuntimeClass.NONE);
    }

    /** Whether a namespace may have labels that we have yet to see. Every real cluster has kube-system, so files without it make no claim to list them all. */
    public boolean isUnseen(String namespace) {
        return !namespaces.containsKey(namespace) && (namespaces.containsKey("kube-system") || !blindSpots.isEmpty());
    }
}
