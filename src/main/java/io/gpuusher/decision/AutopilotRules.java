package io.gpuusher.decision;

import io.gpuusher.decision.demand.ComputeClassRules;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.model.Pod;
import java.util.Optional;
import java.util.Set;

/** What GKE Autopilot's own webhook refuses of a pod that asks for an accelerator. It has the last word, so we only warn. */
final class AutopilotRules {
    private static final String POOL_LABEL = "cloud.google.com/gke-nodepool";

    private AutopilotRules() {}

    /** Takes the pod as it will be once patched. */
    static Optional<Finding> check(Pod pod, Inventory inventory) {
        if (pod.constrains(POOL_LABEL::equals)) {
            return Optional.of(Finding.of(
                    Code.UNVERIFIED,
                    "GKE Autopilot makes its own pools, and may refuse a pod that names one, by " + POOL_LABEL + " or "
                            + Pod.POOL + ". Name a model or a compute class instead."));
        }
        Set<String> models = inventory
                .vocabulary()
                .catalog()
                .platform("gke")
                .orElseThrow()
                .modelLabels()
                .keySet();
        return pod.constrains(models::contains)
                        || ComputeClassRules.hasClass(pod, inventory)
                        || pod.isPinned()
                        || !pod.deviceClaims().isEmpty()
                ? Optional.empty()
                : Optional.of(
                        Finding.of(
                                Code.UNVERIFIED,
                                "GKE Autopilot refuses a pod that names no model. Select one by cloud.google.com/gke-accelerator, or cloud.google.com/gke-tpu-accelerator for a TPU."));
    }
}
