package io.gpuusher.admission;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.gpuusher.decision.Budget;
import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.placement.PodPatch;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.quota.ClusterQueue;
import io.gpuusher.job.kueue.FlavorCheck;
import io.gpuusher.job.kueue.FlavorFit;
import io.gpuusher.job.kueue.Steering;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** An object as Kueue will see it: what we add for Kueue's sake, and what its flavors change in our findings. */
final class KueueView {
    private final Pipeline pipeline;
    private final Optional<Workload.Queue> queue;
    private final Set<String> outlines = new HashSet<>();

    /** By the path of each template. */
    private final Map<String, List<FlavorFit>> fits = new HashMap<>();

    /** With more flavors and templates than the budget allows, it judges none. */
    KueueView(Pipeline pipeline, Optional<Workload> workload, List<JudgedPod> pods) {
        this.pipeline = pipeline;
        pods.stream()
                .filter(pod -> pod.template().isOutline())
                .forEach(pod -> outlines.add(pod.template().pod().path()));
        Inventory inventory = pipeline.snapshot().inventory();
        queue = workload.filter(each -> !each.elsewhere()).flatMap(Workload::queue);
        queue.flatMap(local -> inventory.allowances().behind(pipeline.review().namespace(), local.name()))
                .ifPresent(clusterQueue -> {
                    Map<String, Evaluation> byPath = JudgedPod.byPath(pods);
                    List<Pod> judged = new ArrayList<>();
                    for (Workload.PodSet set : Iterables.filter(
                            workload.orElseThrow().sets(),
                            each -> byPath.containsKey(each.pod().path()))) {
                        Evaluation own = requireNonNull(byPath.get(set.pod().path()));
                        List<ClusterQueue.Flavor> flavors =
                                own.funnel().isEmpty() ? List.of() : FlavorFit.flavors(own, set.queued(), clusterQueue);
                        judged.addAll(Collections.nCopies(2 * flavors.size(), set.pod()));
                        if (!flavors.isEmpty()
                                && Budget.overBudgetReason(judged, inventory).isEmpty()) {
                            fits.put(
                                    set.pod().path(),
                                    flavors.stream()
                                            .map(flavor -> FlavorFit.of(flavor, own))
                                            .toList());
                        }
                    }
                });
    }

    /** Whether Kueue holds the object itself, so that its templates are what must be steered. */
    boolean holdsTemplates() {
        return holds(Workload.QueuedUnit.OBJECT);
    }

    private boolean holds(Workload.QueuedUnit held) {
        return queue.filter(each -> each.held() == held).isPresent();
    }

    /** What keeps Kueue to flavors that work. In audit mode, that is only what a policy requires. */
    List<PodPatch.Addition> steering(Evaluation evaluation) {
        List<FlavorFit> own = fits.get(evaluation.submitted().path());
        if (own == null
                || outlines.contains(evaluation.submitted().path())
                || !evaluation.constraintsOf(evaluation.pod()).injecting()) {
            return List.of();
        }
        Steering steering = new Steering(unsteered(evaluation), own);
        if (pipeline.modes().patchesPods()) {
            return Stream.concat(steering.tolerations().stream(), steering.affinity().stream())
                    .toList();
        }
        return evaluation.constraintsOf(evaluation.pod()).allowed().closesAnything() ? steering.affinity() : List.of();
    }

    private Pod unsteered(Evaluation evaluation) {
        return holds(Workload.QueuedUnit.PODS)
                ? evaluation.submitted().with(pipeline.patchOf(evaluation).edits(evaluation.submitted()))
                : evaluation.submitted();
    }

    /** The API server sends us nothing to steer that has no queue label, and an outline has no place for what we would add. */
    Pod asQueued(Evaluation evaluation) {
        boolean isFinal =
                pipeline.caller().judgesPodsAsTheyStand() && (pipeline.review().isPod() || holdsTemplates());
        boolean steered = queue.filter(Workload.Queue::named).isPresent()
                && !outlines.contains(evaluation.submitted().path());
        return isFinal || !steered
                ? evaluation.submitted()
                : unsteered(evaluation).with(PodPatch.editsOf(steering(evaluation)));
    }

    /** A template's own findings, as the flavors that Kueue may pick change them. */
    List<Finding> findings(Evaluation evaluation, List<Finding> own) {
        List<FlavorFit> flavors = fits.get(evaluation.submitted().path());
        if (flavors == null) {
            return own;
        }
        FlavorCheck check = FlavorCheck.of(evaluation, asQueued(evaluation), flavors);
        boolean isNew = pipeline.review().isCreation()
                && (pipeline.caller() == Caller.VALIDATE || pipeline.caller() == Caller.CHECK);
        return Stream.concat(
                        check.withBestFlavor().orElse(own).stream(),
                        check.stranding().filter(unused -> isNew || !check.looksAdmitted()).stream())
                .toList();
    }
}
