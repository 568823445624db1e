package io.gpuusher.inventory;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.device.Claims;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.inventory.quota.Allowances;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * An immutable snapshot of everything that a decision reads.
 *
 * @param usable the candidates that a decision may count on
 *
 * @param poolsAreObjects whether anyone can add a pool by applying an object, such as a NodePool
 * @param unreadable why each object that is too large or malformed was left out, by {@code Kind/namespace/name} or {@code Kind/name}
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
        ScaleUps scaleUps,
        PlatformRules rules,
        boolean poolsAreObjects,
        Map<String, String> unreadable,
        List<String> blindSpots) {
    /** In place of a name among the unreadable: all that its namespace had no room for. */
    public static final String THE_REST = "/*";

    /** Why an object, given as {@code Kind/namespace/name}, may exist although we do not have it. */
    public Optional<String> whyLeftOut(String reference) {
        return Optional.ofNullable(unreadable.getOrDefault(
                reference, unreadable.get(reference.substring(0, reference.lastIndexOf('/')) + THE_REST)));
    }

    public Vocabulary vocabulary() {
        return index.vocabulary();
    }

    public Inventory withBlindSpots(List<String> others) {
        return new Inventory(
                index,
                usable,
                pools,
                namespaces,
                storage,
                runtimeClasses,
                claims,
                allowances,
                scaleUps,
                rules,
                poolsAreObjects,
                unreadable,
                others);
    }

    public Inventory withNamespaces(Map<String, NamespaceSettings> others) {
        return new Inventory(
                index,
                usable,
                pools,
                others,
                storage,
                runtimeClasses,
                claims,
                allowances,
                scaleUps,
                rules,
                poolsAreObjects,
                unreadable,
                blindSpots);
    }

    public NamespaceSettings namespace(String name) {
        return namespaces.getOrDefault(name, NamespaceSettings.NONE);
    }

    public PoolFacts pool(String name) {
        return pools.getOrDefault(name, PoolFacts.NONE);
    }

    public Inventory within(CandidateSet some) {
        return new Inventory(
                index,
                usable.and(some),
                pools,
                namespaces,
                storage,
                runtimeClasses,
                claims,
                allowances,
                scaleUps,
                rules,
                poolsAreObjects,
                unreadable,
                blindSpots);
    }

    public RuntimeClass runtimeClassOf(Pod pod) {
        return runtimeClasses.getOrDefault(pod.scheduling().runtimeClass(), RuntimeClass.NONE);
    }

    /** Whether a namespace may have labels that we have yet to see. Every real cluster has kube-system, so files without it make no claim to list them all. */
    public boolean isUnseen(String namespace) {
        return !namespaces.containsKey(namespace) && (namespaces.containsKey("kube-system") || !blindSpots.isEmpty());
    }

    /** Each way in which a node can suit the pod: its selector and its RuntimeClass's, with one of its terms. An empty term is no way. */
    public List<List<Requirement>> waysToSuit(Pod pod) {
        List<Requirement> always = new ArrayList<>();
        BiConsumer<String, String> require = (key, value) -> always.add(Requirement.in(key, value));
        pod.scheduling().nodeSelector().forEach(require);
        runtimeClassOf(pod).nodeSelector().forEach(require);
        List<List<Requirement>> ways = new ArrayList<>();
        for (Term term : pod.scheduling().affinity()) {
            if (!term.isEmpty()) {
                List<Requirement> way = new ArrayList<>(always);
                way.addAll(term.requirements());
                ways.add(way);
            }
        }
        return pod.scheduling().affinity().isEmpty() ? List.of(always) : ways;
    }

    /** A sentence that says why a namespace's own settings are unknown, if it could not be read. */
    public Optional<String> unreadableNamespace(String name) {
        return unreadable.isEmpty()
                ? Optional.empty()
                : Optional.ofNullable(unreadable.get("Namespace/" + name))
                        .map(fault -> "namespace " + Text.name(name) + " cannot be read (" + fault + ")");
    }

    /** What we cannot see that might let a pod of this namespace run, if there is anything. */
    public Optional<String> gapFor(String namespace) {
        return blindSpots.stream().findFirst().or(() -> unreadableNamespace(namespace));
    }
}
