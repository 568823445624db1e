package io.gpuusher.admission;

import io.gpuusher.admission.json.Review;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Severity;
import io.gpuusher.inventory.Basis;
import io.gpuusher.inventory.Inventory;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Works out what an answer rests on. A plain yes rests on nothing: a change that we have yet to see could only have made it stricter. */
final class Bases {
    private Bases() {}

    static Optional<Basis> of(Pipeline pipeline, List<JudgedPod> pods, List<Finding> findings) {
        return of(pipeline.review(), pipeline.snapshot().inventory(), pods, findings);
    }

    static Optional<Basis> of(Review review, Inventory inventory, List<JudgedPod> pods, List<Finding> findings) {
        Set<Basis.Part> parts = EnumSet.noneOf(Basis.Part.class);
        if (inventory.isUnseen(review.namespace())
                && inventory.unreadableNamespace(review.namespace()).isEmpty()) {
            parts.add(Basis.Part.NAMESPACE);
        }
        boolean refusal = false;
        for (Finding finding : findings) {
            refusal |= finding.severity().meansNever();
            if (finding.severity() != Severity.NOTICE) {
                Collections.addAll(parts, Basis.Part.NAMESPACE, Basis.Part.CANDIDATES);
            }
            if (finding.severity() == Severity.STALL) {
                parts.add(Basis.Part.QUOTAS);
            }
        }
        if (parts.contains(Basis.Part.CANDIDATES)) {
            if (review.kind().equals("StatefulSet")
                    || pods.stream()
                            .anyMatch(pod -> !pod.template().pod().volumes().isEmpty())) {
                parts.add(Basis.Part.VOLUMES);
            }
            if (pods.stream()
                    .anyMatch(pod -> !pod.template().pod().deviceClaims().isEmpty())) {
                parts.add(Basis.Part.CLAIMS);
            }
        }
        return parts.isEmpty() ? Optional.empty() : Optional.of(new Basis(review.namespace(), parts, refusal));
    }
}
