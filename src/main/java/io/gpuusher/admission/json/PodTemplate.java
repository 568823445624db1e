package io.gpuusher.admission.json;

import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Severity;
import io.gpuusher.input.Field;
import io.gpuusher.input.Text;
import io.gpuusher.model.Container;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import io.gpuusher.policy.Guards;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A pod's spec within a submitted object.
 *
 * @param containers where each of the pod's {@link Container}s is
 * @param advisory whether a denial is only ever a warning here, because nothing is about to run or we do not know the object's rules
 */
public record PodTemplate(Pod pod, Field metadata, Field spec, List<Field> containers, boolean advisory) {

    /** Warnings of our annotations in places where they do nothing: among the labels, or on the workload that holds the template. */
    public List<Finding> misplaced(Review review) {
        // Some operators copy a custom resource's annotations to its pods.
        if (!review.isBuiltIn()) {
            return List.of();
        }
        Map<String, Field> places =
                new LinkedHashMap<>(Map.of("is a label here, and works only as an annotation", metadata.get("labels")));
        if (!review.isPod()) {
            String advice = "is on the " + Text.name(review.kind()) + ", where it does nothing; move it to "
                    + metadata.path() + ".annotations";
            places.put(
                    advice,
                    review.metadata()
                            .get("annotations")
                            .or(review.object().get("spec", "jobTemplate", "metadata", "annotations")));
        }
        return places.entrySet().stream()
                .flatMap(place -> Pod.REQUEST_ANNOTATIONS.stream()
                        .filter(key -> place.getValue().get(key).isPresent()
                                && !pod.annotations().containsKey(key))
                        .map(key -> Finding.of(Code.INVALID_ANNOTATION, key + " " + place.getKey() + ".")
                                .as(Severity.NOTICE)))
                .toList();
    }

    /** The places where a container sets NVIDIA_VISIBLE_DEVICES to anything but a literal that shows no device. */
    public List<String> visibleDevices() {
        return Stream.of("containers", "initContainers", "ephemeralContainers")
                .flatMap(list -> spec.get(list).items().stream())
                .flatMap(container -> container.get("env").items().stream())
                .filter(variable -> variable.get("name").text().equals(Guards.VISIBLE_DEVICES)
                        && (variable.get("valueFrom").isPresent()
                                || !Set.of("", "void", "none")
                                        .contains(variable.get("value").text())))
                .map(Field::path)
                .toList();
    }

    /** Whether the object gives only the pod's resources, and its operator writes the rest. */
    public boolean isOutline() {
        return !spec.isPresent();
    }

    /** The fix, if the object has a place for each of its edits. */
    public List<PodEdit> writable(List<PodEdit> fix) {
        return !isOutline()
                        || fix.stream()
                                .allMatch(edit -> edit instanceof PodEdit.SetAmount || edit instanceof PodEdit.Rename)
                ? fix
                : List.of();
    }

    PodTemplate enforceable() {
        return new PodTemplate(pod, metadata, spec, containers, false);
    }

    public PodTemplate with(Pod edited) {
        return new PodTemplate(edited, metadata, spec, containers, advisory);
    }
}
