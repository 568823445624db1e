package io.gpuusher.admission;

import io.gpuusher.admission.json.PodTemplate;
import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.message.Finding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One pod spec of an object, and what the decision made of it.
 *
 * @param standing the same evaluation, unless this is a pod to which nothing more will be added, and it lacks some of its patch
 * @param underPolicy the same evaluation, unless the policy is on trial: then one that was made as if it were enforced
 * @param requestBreach what the policy has against the pod however it is patched
 */
public record JudgedPod(
        PodTemplate template,
        Evaluation evaluation,
        Evaluation standing,
        Evaluation underPolicy,
        Optional<Finding> requestBreach) {
    /** Their evaluations, by the path of each template. */
    static Map<String, Evaluation> byPath(List<JudgedPod> pods) {
        Map<String, Evaluation> byPath = new HashMap<>();
        pods.forEach(pod -> byPath.putIfAbsent(pod.template.pod().path(), pod.evaluation));
        return byPath;
    }
}
