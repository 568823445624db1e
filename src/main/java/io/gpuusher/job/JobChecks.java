package io.gpuusher.job;

import static java.util.Objects.requireNonNull;

import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.context.DecisionContext;
import io.gpuusher.decision.filter.Funnel;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Severity;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Workload;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The checks on a workload's pods together. They read the evaluations of its templates. */
public final class JobChecks {
    private final Workload inQueue;
    private final Workload effective;
    private final Inventory inventory;
    private final DecisionContext context;
    private final Map<Workload.PodSet, Evaluation> evaluations = new HashMap<>();

    /**
     * @param byPath the evaluation of each of its templates
     * @param asQueued a template as Kueue will see it
     */
    public JobChecks(
            Workload workload,
            Map<String, Evaluation> byPath,
            Function<Evaluation, Pod> asQueued,
            DecisionContext context) {
        this.context = context;
        inventory = context.inventory();
        inQueue = workload.withPods(pod -> asQueued.apply(requireNonNull(byPath.get(pod.path()))));
        effective =
                workload.withPods(pod -> requireNonNull(byPath.get(pod.path())).pod());
        effective
                .sets()
                .forEach(set ->
                        evaluations.put(set, requireNonNull(byPath.get(set.pod().path()))));
    }

    /** Quotas and nodes see the pods that admission makes of the templates. */
    public List<Finding> all() {
        boolean queued = inQueue.queue().isPresent() && inventory.allowances().hasKueue();
        Map<Workload.PodSet, PodCapacity> capacities =
                PodCapacity.of(evaluations, queued ? JobChecks::ifTolerated : Evaluation::remaining);
        if (capacities.isEmpty()) {
            // Its nodes may be in another cluster, or come only with a flavor.
            return evaluations.values().stream().anyMatch(each -> each.funnel().isPresent())
                    ? QueueCheck.of(inQueue, context).stream().toList()
                    : List.of();
        }
        Optional<Finding> tooLarge = CapacityCheck.of(effective, capacities);
        Optional<Finding> overQuota = QuotaCheck.of(effective, inventory);
        Optional<Finding> stall = tooLarge.isPresent() || overQuota.isPresent()
                ? Optional.empty()
                : StallCheck.spread(effective, capacities)
                        .or(() -> StallCheck.rollout(effective, capacities, inventory));
        return Stream.of(
                        tooLarge,
                        overQuota,
                        QueueCheck.of(inQueue, context),
                        SchedulerQueueCheck.of(effective, inventory),
                        TpuCheck.of(effective, inventory.vocabulary().catalog().slices()),
                        stall)
                .flatMap(Optional::stream)
                .toList();
    }

    /** For an update that leaves the counts and the requests as they were, such as a new image. */
    public List<Finding> ofRollout() {
        return StallCheck.rollout(effective, PodCapacity.of(evaluations, Evaluation::remaining), inventory).stream()
                .toList();
    }

    /** For a pod on its own, which the API server holds to its quota, and which may be one of several. */
    public List<Finding> ofSinglePod() {
        return Stream.of(
                        QueueCheck.of(inQueue, context),
                        SchedulerQueueCheck.of(effective, inventory),
                        TpuCheck.chips(
                                effective.sets().get(0).pod(),
                                inventory.vocabulary().catalog().slices()))
                .flatMap(Optional::stream)
                .toList();
    }

    /** A gang that is enforced and cannot fit, even if someone gives its pods every toleration. */
    public Optional<Finding> impossibleGang() {
        return effective.enforced()
                ? CapacityCheck.of(effective, PodCapacity.of(evaluations, JobChecks::ifTolerated))
                        .map(finding -> finding.as(Severity.REFUSAL))
                : Optional.empty();
    }

    private static CandidateSet ifTolerated(Evaluation evaluation) {
        return evaluation.funnel().map(Funnel::remainingIfTolerated).orElse(CandidateSet.NONE);
    }
}
