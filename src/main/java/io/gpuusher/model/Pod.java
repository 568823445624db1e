package io.gpuusher.model;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What a pod, or a template for one, says about where it can run.
 *
 * @param path where its spec is in the submitted object, such as {@code spec.template.spec}
 * @param annotations the {@code gpu-usher/} ones, also if misspelt, and the {@link #FOREIGN_ANNOTATIONS}
 * @param deviceClaims its DRA claims and claim templates, as {@code Kind/namespace/name}
 * @param record what we have added to it so far
 */
public record Pod(
        String namespace,
        String path,
        Map<String, String> annotations,
        List<Container> containers,
        Scheduling scheduling,
        List<Volume> volumes,
        List<String> deviceClaims,
        Placer placer,
        PatchRecord record) {
    public static final String POOL = "gpu-usher/pool";
    public static final String ACCELERATOR = "gpu-usher/accelerator";
    public static final String ZONE = "gpu-usher/zone";
    public static final String MIN_MEMORY = "gpu-usher/min-memory";
    public static final String SPOT = "gpu-usher/spot";
    public static final String INJECT = "gpu-usher/inject";
    public static final String PLACED = "gpu-usher/placed";
    public static final String PATCH = "gpu-usher/patch";
    /** By these a pod asks the KAI scheduler for a part of a GPU. */
    public static final Set<String> SHARE_ANNOTATIONS = Set.of("gpu-fraction", "gpu-memory");

    /** By this a pod asks GKE for a part of the TPU slice that it selects. */
    public static final String SLICE_TOPOLOGY = "cloud.google.com/gke-tpu-slice-topology";

    /** By these a pod asks Kueue for topology-aware scheduling. */
    public static final Set<String> TOPOLOGY_ANNOTATIONS =
            Set.of("kueue.x-k8s.io/podset-required-topology", "kueue.x-k8s.io/podset-preferred-topology");

    /** Others' annotations that bear on where a pod can run. */
    public static final Set<String> FOREIGN_ANNOTATIONS =
            Set.copyOf(Sets.union(Sets.union(SHARE_ANNOTATIONS, TOPOLOGY_ANNOTATIONS), Set.of(SLICE_TOPOLOGY)));

    public static final String PROBE = "gpu-usher/probe";

    /** The annotations by which a pod, or its namespace, says what it wants. */
    public static final List<String> REQUEST_ANNOTATIONS = List.of(POOL, ACCELERATOR, ZONE, MIN_MEMORY, SPOT, INJECT);

    /** Its selectors and tolerations. The affinity is the required terms; none means no constraint. */
    public record Scheduling(
            Map<String, String> nodeSelector,
            List<Term> affinity,
            List<Toleration> tolerations,
            String nodeName,
            String schedulerName,
            String runtimeClass,
            boolean hasPreferences) {}

    /** An existing claim by its name, or one that comes with the pod by its storage class. */
    public record Volume(String name, String claim, String storageClass) {}

    /** Who has the last word on where the pod goes. */
    public enum Placer {
        SCHEDULER,
        DAEMON_SET,
        /** Whoever holds its scheduling gates or queues it, and may yet change or move it. */
        QUEUE
    }

    public Pod with(List<? extends PodEdit> edits) {
        Pod edited = this;
        for (PodEdit edit : edits) {
            edited = edit.applyTo(edited);
        }
        return edited;
    }

    /** This pod as it stands, with nothing to be added. */
    public Pod uninjected() {
        return with(List.of(new PodEdit.SetAnnotation(INJECT, "false")));
    }

    /** Whether the two ask for the same resources and the same placement, whatever else differs. */
    public boolean asksTheSameAs(Pod other) {
        Map<String, Long> totals = Container.totals(containers);
        return totals.equals(Container.totals(other.containers))
                && totals.keySet().stream().allMatch(name -> largestShare(name) == other.largestShare(name))
                && annotations.equals(other.annotations)
                && scheduling.equals(other.scheduling)
                && volumes.equals(other.volumes)
                && deviceClaims.equals(other.deviceClaims);
    }

    /** The most of a resource that a single container asks for. */
    public long largestShare(String name) {
        long largest = 0;
        for (Container container : containers) {
            largest = Math.max(largest, container.amount(name));
        }
        return largest;
    }

    public boolean isBound() {
        return !scheduling.nodeName.isEmpty();
    }

    /** A pod that is tied to one node takes no selectors from us, nor from its namespace. */
    public boolean isPinned() {
        return isBound() || placer == Placer.DAEMON_SET;
    }

    public boolean constrains(Predicate<String> key) {
        for (String selected : scheduling.nodeSelector.keySet()) {
            if (key.test(selected)) {
                return true;
            }
        }
        for (Term term : scheduling.affinity) {
            for (Requirement requirement : term.requirements()) {
                if (key.test(requirement.key())) {
                    return true;
                }
            }
        }
        return false;
    }

    public boolean tolerates(Taint taint) {
        return taint.isToleratedBy(scheduling.tolerations);
    }

    Pod withAnnotations(Map<String, String> changed) {
        return new Pod(namespace, path, changed, containers, scheduling, volumes, deviceClaims, placer, record);
    }

    Pod withContainer(int position, UnaryOperator<Container> change) {
        List<Container> changed = new ArrayList<>(containers);
        changed.set(position, change.apply(containers.get(position)));
        return new Pod(namespace, path, annotations, changed, scheduling, volumes, deviceClaims, placer, record);
    }

    Pod withSelector(Map<String, String> changed) {
        return with(new Scheduling(
                changed,
                scheduling.affinity,
                scheduling.tolerations,
                scheduling.nodeName,
                scheduling.schedulerName,
                scheduling.runtimeClass,
                scheduling.hasPreferences));
    }

    Pod withAffinity(List<Term> changed) {
        return with(new Scheduling(
                scheduling.nodeSelector,
                changed,
                scheduling.tolerations,
                scheduling.nodeName,
                scheduling.schedulerName,
                scheduling.runtimeClass,
                scheduling.hasPreferences));
    }

    Pod withTolerations(List<Toleration> changed) {
        return with(new Scheduling(
                scheduling.nodeSelector,
                scheduling.affinity,
                changed,
                scheduling.nodeName,
                scheduling.schedulerName,
                scheduling.runtimeClass,
                scheduling.hasPreferences));
    }

    Pod withRuntimeClass(String name) {
        return with(new Scheduling(
                scheduling.nodeSelector,
                scheduling.affinity,
                scheduling.tolerations,
                scheduling.nodeName,
                scheduling.schedulerName,
                name,
                scheduling.hasPreferences));
    }

    public Pod unbound() {
        return with(new Scheduling(
                scheduling.nodeSelector,
                scheduling.affinity,
                scheduling.tolerations,
                "",
                scheduling.schedulerName,
                scheduling.runtimeClass,
                scheduling.hasPreferences));
    }

    /** With this selector and these terms, and no other say in where it goes but its node's name and its RuntimeClass. */
    public Pod selecting(Map<String, String> selector, List<Term> terms) {
        return without(volume -> true)
                .withTolerations(List.of())
                .withSelector(selector)
                .withAffinity(terms);
    }

    public Pod without(Predicate<Volume> hidden) {
        return new Pod(
                namespace,
                path,
                annotations,
                containers,
                scheduling,
                volumes.stream().filter(hidden.negate()).toList(),
                deviceClaims,
                placer,
                record);
    }

    /** As if it needed this much more. */
    public Pod needing(Map<String, Long> more) {
        return new Pod(
                namespace,
                path,
                annotations,
                Stream.concat(
                                containers.stream(),
                                Stream.of(new Container("", Container.Role.OVERHEAD, more, Map.of())))
                        .toList(),
                scheduling,
                volumes,
                deviceClaims,
                placer,
                record);
    }

    private Pod with(Scheduling changed) {
        return new Pod(namespace, path, annotations, containers, changed, volumes, deviceClaims, placer, record);
    }

    /** Whether it only describes the pods of a workload. */
    public boolean isTemplate() {
        return !path.equals("spec");
    }

    public Pod withVolumes(List<Volume> more) {
        return new Pod(
                namespace,
                path,
                annotations,
                containers,
                scheduling,
                Stream.concat(volumes.stream(), more.stream()).toList(),
                deviceClaims,
                placer,
                record);
    }

    Pod withRecord(PatchRecord changed) {
        return new Pod(namespace, path, annotations, containers, scheduling, volumes, deviceClaims, placer, changed);
    }

    /** Whether we have added to it. */
    public boolean isPatched() {
        return annotations.containsKey(PATCH) || annotations.containsKey(PLACED);
    }

    /** Whether it has any of these annotations. */
    public boolean hasAny(Set<String> keys) {
        return !annotations.isEmpty() && !Collections.disjoint(annotations.keySet(), keys);
    }
}
