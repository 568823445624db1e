package io.gpuusher.decision;

import io.gpuusher.inventory.Requirement;
import io.gpuusher.inventory.Taint;
import io.gpuusher.inventory.Term;
import io.gpuusher.inventory.Vocabulary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * What a pod, or a template for one, says about where it can run.
 *
 * @param path where its spec is in the submitted object, such as {@code spec.template.spec}
 * @param annotations the {@code gpu-usher/} ones
 * @param deviceClaims its DRA claims and claim templates, as {@code Kind/namespace/name}
 */
public record Pod(
        String namespace,
        String path,
        Map<String, String> annotations,
        List<Container> containers,
        Scheduling scheduling,
        List<Volume> volumes,
        List<String> deviceClaims,
        Placer placer) {
    public static final String POOL = Vocabulary.POOL;
    public static final String ACCELERATOR = Vocabulary.ACCELERATOR;
    public static final String ZONE = "gpu-usher/zone";
    public static final String INJECT = "gpu-usher/inject";
    public static final String PLACED = "gpu-usher/placed";

    /** Its selectors and tolerations. The affinity is the required terms; none means no constraint. */
    public record Scheduling(
            Map<String, String> nodeSelector, List<Term> affinity, List<Toleration> tolerations, String nodeName) {}

    /** An existing claim by its name, or one that comes with the pod by its storage class. */
    public record Volume(String name, String claim, String storageClass) {}

    /** Who has the last word on where the pod goes. */
    public enum Placer {
        SCHEDULER,
        DAEMON_SET,
        /** Whoever holds its scheduling gates or queues it, and may yet change or move it. */
        QUEUE
    }

    public Pod with(List<Edit> edits) {
        Pod edited = this;
        for (Edit edit : edits) {
            edited = edit.applyTo(edited);
        }
        return edited;
    }

    /** This pod as it stands, with nothing to be added. */
    public Pod uninjected() {
        return with(List.of(new Edit.SetAnnotation(INJECT, "false")));
    }

    /** Whether the two ask for the same resources and the same placement, whatever else differs. */
    public boolean asksTheSameAs(Pod other) {
        Map<String, Long> totals = Demand.totals(containers);
        return totals.equals(Demand.totals(other.containers))
                && totals.keySet().stream().allMatch(name -> largestShare(name) == other.largestShare(name))
                && annotations.equals(other.annotations)
                && scheduling.equals(other.scheduling)
                && volumes.equals(other.volumes)
                && deviceClaims.equals(other.deviceClaims);
    }

    /** The most of a resource that a single container asks for. */
    long largestShare(String name) {
        long largest = 0;
        for (Container container : containers) {
            largest = Math.max(largest, container.amount(name));
        }
        return largest;
    }

    boolean isBound() {
        return !scheduling.nodeName.isEmpty();
    }

    /** A pod that is tied to one node takes no selectors from us, nor from its namespace. */
    boolean isPinned() {
        return isBound() || placer == Placer.DAEMON_SET;
    }

    boolean constrains(Predicate<String> key) {
        for (String selected : scheduling.nodeSelector.keySet()) {
            if (key.test(selected)) {
                return true;
            }
        }
        return scheduling.affinity.stream()
                .flatMap(term -> term.requirements().stream())
                .map(Requirement::key)
                .anyMatch(key);
    }

    boolean tolerates(Taint taint) {
        for (Toleration toleration : scheduling.tolerations) {
            if (toleration.tolerates(taint)) {
                return true;
            }
        }
        return false;
    }

    Pod withAnnotations(Map<String, String> changed) {
        return new Pod(namespace, path, changed, containers, scheduling, volumes, deviceClaims, placer);
    }

    Pod withContainer(int position, UnaryOperator<Container> change) {
        List<Container> changed = new ArrayList<>(containers);
        changed.set(position, change.apply(containers.get(position)));
        return new Pod(namespace, path, annotations, changed, scheduling, volumes, deviceClaims, placer);
    }

    Pod withSelector(Map<String, String> changed) {
        return with(new Scheduling(changed, scheduling.affinity, scheduling.tolerations, scheduling.nodeName));
    }

    Pod withAffinity(List<Term> changed) {
        return with(new Scheduling(scheduling.nodeSelector, changed, scheduling.tolerations, scheduling.nodeName));
    }

    Pod withTolerations(List<Toleration> changed) {
        return with(new Scheduling(scheduling.nodeSelector, scheduling.affinity, changed, scheduling.nodeName));
    }

    public Pod unbound() {
        return with(new Scheduling(scheduling.nodeSelector, scheduling.affinity, scheduling.tolerations, ""));
    }

    private Pod with(Scheduling changed) {
        return new Pod(namespace, path, annotations, containers, changed, volumes, deviceClaims, placer);
    }
}
