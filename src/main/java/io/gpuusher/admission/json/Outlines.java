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
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The pods of kinds that have no template. Their operators may add any toleration, and whatever else they add only narrows. */
final class Outlines {
    private Outlines() {}

    /** Absent unless it asks for more than CPU and memory, in amounts that can be read. */
    static Optional<PodTemplate> read(WorkloadKind.Form form, Field set, Field asked, Review review) {
        try {
            Container container = form == WorkloadKind.Form.DEVICE
                    ? new Container(asked.path(), Container.Role.APP, Map.of(), device(asked))
                    : new Container(
                            asked.path(),
                            Container.Role.APP,
                            ApiTypes.amounts(asked.get("requests")),
                            ApiTypes.amounts(asked.get("limits")));
            Pod pod = new Pod(
                    review.namespace(),
                    set.path(),
                    Map.of(),
                    List.of(container),
                    new Pod.Scheduling(
                            set.get("nodeSelector").textMap(),
                            List.of(),
                            List.of(Toleration.EVERYTHING),
                            "",
                            "default-scheduler",
                            "",
                            false),
                    List.of(),
                    List.of(),
                    PodTemplates.placer(List.of(review.object())),
                    PatchRecord.NONE);
            return container.names().stream().allMatch(Syntax::isStandardResource)
                    ? Optional.empty()
                    : Optional.of(new PodTemplate(pod, set.emptied(), set.emptied(), List.of(asked), true));
        } catch (InputException placeholder) {
            // Its pods are judged when they are made.
            return Optional.empty();
        }
    }

    private static Map<String, Long> device(Field device) {
        String name = device.get("name").text();
        return name.isEmpty()
                ? Map.of()
                : Map.of(name, Quantity.times(Math.max(0, device.get("quantity").number(1)), Quantity.ONE));
    }
}
