package io.gpuusher.admission;

import io.gpuusher.admission.json.Review;
import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.input.Field;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Term;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Judges a StatefulSet's pods with those of their claims that exist. An update deletes a running pod, so it must not get as far as a
 * replacement that we would refuse.
 */
record StatefulClaims(Pipeline pipeline, Evaluation template) {
    private static final int ORDINALS_READ = 1_000;
    private static final int PLACES_JUDGED = 8;

    /** Why one of its pods could not run beside its disks. Other kinds have no such claims. */
    Optional<Finding> check() {
        Review review = pipeline.review();
        if (!review.isBuiltIn() || template.remaining().isEmpty()) {
            return Optional.empty();
        }
        Field spec = review.object().get("spec");
        long start = spec.get("ordinals", "start").number(0);
        long replicas = Math.min(spec.get("replicas").number(1), ORDINALS_READ);
        // From the last pod down, as an update goes. Pods whose disks are in the same places are judged once.
        Map<List<List<Term>>, Long> lastByPlace = new LinkedHashMap<>();
        for (long ordinal = start + replicas - 1; ordinal >= start && lastByPlace.size() < PLACES_JUDGED; ordinal--) {
            lastByPlace.putIfAbsent(volumes(ordinal).stream().map(this::place).toList(), ordinal);
        }
        Map<Long, Finding> refused = new LinkedHashMap<>();
        lastByPlace.values().stream()
                .filter(ordinal -> !volumes(ordinal).isEmpty())
                .forEach(ordinal -> pipeline.evaluate(template.submitted().withVolumes(volumes(ordinal)))
                        .impossibility()
                        .ifPresent(finding -> refused.put(ordinal, finding)));
        boolean noneCanRun = refused.size() == lastByPlace.size();
        return refused.entrySet().stream()
                .findFirst()
                .map(last -> noneCanRun || isReplaced(last.getKey() - start)
                        ? last.getValue()
                        : last.getValue().unenforceable());
    }

    private boolean isReplaced(long position) {
        Field strategy = pipeline.review().object().get("spec", "updateStrategy");
        return !pipeline.review().isCreation()
                && !strategy.get("type").text().equals("OnDelete")
                && position >= strategy.get("rollingUpdate", "partition").number(0);
    }

    /** The claims of one pod that exist and tie it somewhere. */
    private List<Pod.Volume> volumes(long ordinal) {
        Review review = pipeline.review();
        return review.object().get("spec", "volumeClaimTemplates").items().stream()
                .limit(PLACES_JUDGED)
                .map(claim -> claim.get("metadata", "name").text())
                .map(name -> new Pod.Volume(name, name + "-" + review.name() + "-" + ordinal, ""))
                .filter(volume -> !place(volume).isEmpty())
                .toList();
    }

    private List<Term> place(Pod.Volume volume) {
        return pipeline.snapshot()
                .inventory()
                .storage()
                .claims()
                .getOrDefault(pipeline.review().namespace() + "/" + volume.claim(), List.of());
    }
}
