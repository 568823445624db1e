package io.gpuusher.availability;

import io.gpuusher.config.ApiTypes;
import io.gpuusher.decision.Evaluation;
import io.gpuusher.input.Field;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Taint;
import io.gpuusher.usage.ClusterEvent;
import io.gpuusher.usage.ObjectRef;
import io.gpuusher.usage.PodRelations;
import io.gpuusher.usage.Usage;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A pod to find a place for: one that exists, or one that a template describes.
 *
 * @param evaluation of the pod as it stands, if it exists
 * @param pod with all that it has or will get of our patch
 * @param stored the pod's object; an absent field for one that does not exist yet
 */
public record Waiter(
        Evaluation evaluation, Pod pod, Map<String, String> labels, PodRelations relations, Field spec, Field stored) {
    public static Waiter ofStored(Evaluation standing, Field pod) {
        return of(standing, standing.submitted(), pod.get("metadata"), pod.get("spec"), pod);
    }

    public static Waiter ofTemplate(Evaluation evaluation, Field metadata, Field spec) {
        return of(evaluation, evaluation.patchedPod(), metadata, spec, spec.emptied());
    }

    private static Waiter of(Evaluation evaluation, Pod pod, Field metadata, Field spec, Field stored) {
        Map<String, String> labels = metadata.get("labels").textMap();
        return new Waiter(evaluation, pod, labels, PodRelations.read(spec, pod.namespace(), labels), spec, stored);
    }

    public boolean exists() {
        return stored.isPresent();
    }

    Inventory inventory() {
        return evaluation.context().inventory();
    }

    /** The scheduler's message, if it has failed to place the pod. */
    public String schedulersWords() {
        return Text.line(
                ApiTypes.condition(stored, "PodScheduled").get("message").text(), 600);
    }

    List<ClusterEvent> events(Usage usage) {
        return exists() ? usage.eventsAbout(pod.namespace(), ObjectRef.to(stored)) : List.of();
    }

    /** The accelerator that is counted: the first that it asks for. */
    public String accelerator() {
        return evaluation.demand().accelerators().isEmpty()
                ? ""
                : evaluation.demand().accelerators().get(0).get(0);
    }

    /** Whether the node has the labels that the pod selects, as it is now. */
    boolean selects(Candidate node) {
        return inventory().waysToSuit(pod).stream()
                .anyMatch(way -> way.stream()
                        .allMatch(each -> each.key().equals(Requirement.NODE_NAME)
                                ? each.accepts(node.name())
                                : each.isMetBy(node.labels().fixed())));
    }

    /** A taint that keeps the pod off the node now. */
    Optional<Taint> untolerated(Candidate node) {
        return node.taints().stream()
                .filter(taint -> taint.blocks()
                        && !pod.tolerates(taint)
                        && !taint.isToleratedBy(inventory().runtimeClassOf(pod).tolerations()))
                .findFirst();
    }
}
