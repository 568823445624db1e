package io.gpuusher.admission;

import io.gpuusher.admission.json.PatchWriter;
import io.gpuusher.admission.json.PodTemplate;
import io.gpuusher.admission.json.Review;
import io.gpuusher.admission.json.WorkloadReader;
import io.gpuusher.decision.placement.PodPatch;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import io.gpuusher.model.Workload;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;

/** The one exception to "templates are never patched": those from which Kueue picks a flavor. */
record TemplateSteering(Pipeline pipeline, WorkloadReader.Reading now, WorkloadReader.Reading before) {
    /** The answer of {@code /mutate}. It says nothing, since {@code /validate} comes next. */
    Judgement patch() {
        Review review = pipeline.review();
        Judgement untouched = Judgement.saying(review, pipeline.modes(), List.of());
        if (pipeline.isOverBudget() || now.workload().flatMap(Workload::queue).isEmpty()) {
            return untouched;
        }
        Map<PodTemplate, List<PodEdit>> edits = new LinkedHashMap<>();
        if (review.isCreation()) {
            List<JudgedPod> pods = now.templates().stream().map(pipeline::judge).toList();
            return untouched.patching(written(pipeline, new KueueView(pipeline, now.workload(), pods), pods));
        }
        for (PodTemplate template : now.templates()) {
            before.templates().stream()
                    .map(PodTemplate::pod)
                    .filter(old -> old.path().equals(template.pod().path()) && old.isPatched())
                    .findFirst()
                    .ifPresent(old -> edits.put(template, update(template, old)));
        }
        return untouched.patching(PatchWriter.write(review.object().node(), edits));
    }

    /** The patch for an object that is being created. */
    static ArrayNode written(Pipeline pipeline, KueueView kueue, List<JudgedPod> pods) {
        Map<PodTemplate, List<PodEdit>> edits = new LinkedHashMap<>();
        if (kueue.holdsTemplates()) {
            pods.forEach(pod -> edits.put(
                    pod.template(),
                    PodPatch.NONE
                            .and(kueue.steering(pod.evaluation()))
                            .edits(pod.template().pod())));
        }
        return PatchWriter.write(pipeline.review().object().node(), edits);
    }

    /** A manifest that is applied again gets back what we added. One that now asks for what we kept it from is steered afresh. */
    private List<PodEdit> update(PodTemplate template, Pod old) {
        List<PodEdit> restored = PodUpdates.restore(template.pod(), old);
        List<PodEdit> withdrawn = PodUpdates.withdrawAffinity(template.pod(), old);
        if (canRun(template.pod().with(restored)) || !canRun(template.pod().with(withdrawn))) {
            return restored;
        }
        Pod own = template.pod().with(withdrawn);
        JudgedPod judged = pipeline.judge(template.with(own));
        KueueView kueue = new KueueView(pipeline, now.workload(), List.of(judged));
        return Stream.concat(
                        withdrawn.stream(), PodPatch.NONE.and(kueue.steering(judged.evaluation())).edits(own).stream())
                .toList();
    }

    private boolean canRun(Pod pod) {
        return pipeline.evaluate(pod).impossibility().isEmpty();
    }
}
