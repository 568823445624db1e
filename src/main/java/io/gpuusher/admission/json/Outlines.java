package io.gpuusher.admission.json;

import io.gpuusher.config.ApiTypes;
import io.gpuusher.config.WorkloadKind;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.model.Container;
import io.gpuusher.model.PatchRecord;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Syntax;
import io.gpuusher.model.Toleration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The pods of kinds that have no template. Their operators may add any toleration, and whatever else they add only narrows. */
final class Outlines {
    private Outlines() {}

    /** Absent unless it asks for more than CPU and memory, in amounts that can be read.
     *
     * @param placements the mappings whose nodeSelector its pods get, of which later ones win
     */
    static Optional<PodTemplate> read(
            WorkloadKind.Form form,
            Field set,
            Field asked,
            List<Field> placements,
            Review review,
            Consumer<InputException> unreadable) {
        try {
            Container container = new Container(
                    asked.path(),
                    Container.Role.APP,
                    form == WorkloadKind.Form.RESOURCES ? ApiTypes.amounts(asked.get("requests")) : Map.of(),
                    limits(form, asked));
            Map<String, String> selector = new LinkedHashMap<>();
            placements.forEach(
                    placement -> selector.putAll(placement.get("nodeSelector").textMap()));
            Pod pod = new Pod(
                    review.namespace(),
                    set.path(),
                    Map.of(),
                    List.of(container),
                    new Pod.Scheduling(
                            selector, List.of(), List.of(Toleration.EVERYTHING), "", "default-scheduler", "", false),
                    List.of(),
                    List.of(),
                    PodTemplates.placer(List.of(review.object())),
                    PatchRecord.NONE);
            return container.names().stream().allMatch(Syntax::isStandardResource)
                    ? Optional.empty()
                    : Optional.of(new PodTemplate(pod, set.emptied(), set.emptied(), List.of(asked), true));
        } catch (InputException placeholder) {
            // Its pods are judged when they are made.
            unreadable.accept(placeholder);
            return Optional.empty();
        }
    }

    private static Map<String, Long> limits(WorkloadKind.Form form, Field asked) {
        return switch (form) {
            case DEVICE ->
                device(asked.get("name").text(), asked.get("quantity").number(1));
            case GPUS ->
                device(
                        asked.get("gpuType").text("nvidia.com/gpu"),
                        asked.get("gpu").number(0));
            case SPEC, RESOURCES -> ApiTypes.amounts(asked.get("limits"));
        };
    }

    private static Map<String, Long> device(String name, long count) {
        return name.isEmpty() || count <= 0 ? Map.of() : Map.of(name, Quantity.times(count, Quantity.ONE));
    }
}
