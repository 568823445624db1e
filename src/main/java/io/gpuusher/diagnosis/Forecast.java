package io.gpuusher.diagnosis;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import io.gpuusher.admission.Admission;
import io.gpuusher.admission.Caller;
import io.gpuusher.admission.Judgement;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.json.Review;
import io.gpuusher.admission.json.WorkloadReader;
import io.gpuusher.availability.Cause;
import io.gpuusher.availability.NodeFit;
import io.gpuusher.availability.PodsRefused;
import io.gpuusher.availability.Reason;
import io.gpuusher.availability.Survey;
import io.gpuusher.availability.Waiter;
import io.gpuusher.config.Config;
import io.gpuusher.decision.Trace;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Workload;
import io.gpuusher.usage.PodRelations;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What would become of an object's pods if they were made now. */
public record Forecast(Diagnoser diagnoser) {
    /** One pod spec, and how many such pods must find room. */
    private record Replicas(Alternatives.Admitted admitted, long pods) {}

    /** For a manifest that is not applied yet. */
    public Diagnosis of(Review manifest) {
        Judgement judgement = Admission.judge(manifest, diagnoser.snapshot(), Caller.CHECK);
        return settled(judgement).orElseGet(() -> {
            Diagnosis found = ofPods(judgement);
            if (isSuspended(manifest) && !isQueued(judgement)) {
                return found.ledBy(Cause.SUSPENDED.because("It would be made suspended."));
            }
            return isQueued(judgement) && found.main().cause() != Cause.GATED
                    ? found.ledBy(Cause.QUEUED.because("It would start only when its queue admits it."
                            + (found.main().cause() == Cause.NONE
                                    ? " " + found.main().message()
                                    : "")))
                    : found;
        });
    }

    /** The answer for an object that asks for no accelerator, or that can never run. */
    static Optional<Diagnosis> settled(Judgement judgement) {
        Outcome outcome = judgement.outcome();
        Optional<Diagnosis> settled = outcome.isOfInterest()
                        || judgement.pods().stream()
                                .anyMatch(pod -> pod.evaluation().mayUseAccelerator())
                ? Diagnosis.ofFault(outcome, judgement.modes()::enforces)
                : Optional.of(Diagnosis.of(State.NO_ACCELERATOR, Cause.UNKNOWN.because(Diagnoser.LEFT_ALONE)));
        return settled.map(found -> found.with(trace(judgement)));
    }

    static Optional<Trace> trace(Judgement judgement) {
        return judgement.pods().stream()
                .flatMap(pod -> pod.evaluation().funnel().map(Trace::of).stream())
                .min(comparing(Trace::passed));
    }

    static boolean isSuspended(Review workload) {
        return Stream.of("/spec/suspend", "/spec/runPolicy/suspend")
                .anyMatch(path -> workload.object().node().at(path).asString("").equals("true"));
    }

    static boolean isQueued(Judgement judgement) {
        return judgement.pods().stream().anyMatch(pod -> pod.template().pod().placer() == Pod.Placer.QUEUE);
    }

    /** For an object whose pods can run: by the first pod spec that would have to wait, if any would. */
    Diagnosis ofPods(Judgement judgement) {
        Map<String, Long> counts =
                counts(judgement.review(), diagnoser.snapshot().config());
        List<Replicas> parts = judgement.pods().stream()
                .filter(pod -> pod.evaluation().mayUseAccelerator())
                .map(pod -> new Replicas(
                        Alternatives.Admitted.of(judgement, pod),
                        Math.max(1, counts.getOrDefault(pod.template().pod().path(), 1L))))
                .toList();
        List<Diagnosis> each =
                parts.stream().map(part -> of(part, judgement.review())).toList();
        Diagnosis found = each.stream()
                .filter(one -> one.state() != State.WOULD_START)
                .findFirst()
                .orElseGet(() -> each.isEmpty()
                        ? Diagnosis.of(Cause.UNKNOWN.because(Diagnoser.LEFT_ALONE))
                        : together(parts, each.get(0)));
        return found.withNotes(Diagnoser.notes(judgement)).with(trace(judgement));
    }

    /** How many pods each of a workload's templates makes. */
    static Map<String, Long> counts(Review workload, Config config) {
        return WorkloadReader.read(workload, workload.object(), config).workload().stream()
                .flatMap(read -> read.sets().stream())
                .collect(toMap(set -> set.pod().path(), Workload.PodSet::count, Long::sum));
    }

    private Diagnosis of(Replicas part, Review review) {
        Waiter waiter = part.admitted.waiter();
        if (waiter.evaluation().impossibility().isPresent()) {
            Finding refusal = waiter.evaluation().impossibility().get();
            return Diagnosis.of(
                    State.NEVER,
                    refusal.code().name(),
                    List.of(Cause.NEVER.because(refusal.explanation().message())));
        }
        Diagnosis found =
                diagnoser.waiting(waiter, new Manifest(review, waiter.pod().path()), PodsToPlace.of(part.pods));
        Optional<Reason> quota = PodsRefused.byQuota(waiter, part.pods, diagnoser.usage());
        if (quota.isPresent()) {
            return found.ledBy(quota.get()).withAlternatives(List.of());
        }
        if (found.main().cause() != Cause.NONE) {
            return found;
        }
        long room = diagnoser.survey(waiter).room();
        if (room < part.pods) {
            Survey survey = diagnoser.survey(waiter);
            boolean enough = survey.free()
                    .filter(free -> free.total() >= survey.needed() * part.pods)
                    .isPresent();
            long byAccelerators = survey.nodes().stream()
                    .filter(NodeFit::takesPods)
                    .mapToLong(node -> node.free() / Math.max(1, survey.needed()))
                    .sum();
            Cause cause = !enough ? Cause.BUSY : byAccelerators < part.pods ? Cause.FRAGMENTED : Cause.UNKNOWN;
            return found.ledBy(
                    cause.because("There is room for " + room + " of its " + part.pods + " pods, each of which needs "
                            + survey.wanted(diagnoser.snapshot().inventory().vocabulary()) + "."));
        }
        PodRelations rules = waiter.relations();
        boolean amongThemselves = part.pods > 1
                && (!rules.spread().isEmpty()
                        || Stream.concat(
                                        rules.affinity().stream(),
                                        rules.antiAffinity().stream()
                                                .filter(term ->
                                                        !term.topologyKey().equals("kubernetes.io/hostname")))
                                .anyMatch(term -> term.selects(waiter.labels())));
        return amongThemselves
                ? found.ledBy(Cause.UNKNOWN.because("There is room for its " + part.pods
                        + " pods, and the first would start. Where that one goes decides where the others may."))
                : found.as(State.WOULD_START);
    }

    /** Each part has room alone. Whether all have together is sure only if they are alike or use different nodes. */
    private Diagnosis together(List<Replicas> parts, Diagnosis first) {
        for (Replicas part : parts) {
            Waiter waiter = part.admitted.waiter();
            List<Replicas> rivals = parts.stream()
                    .filter(other -> other.admitted
                            .waiter()
                            .evaluation()
                            .remaining()
                            .intersects(waiter.evaluation().remaining()))
                    .toList();
            long pods = rivals.stream().mapToLong(Replicas::pods).sum();
            if (diagnoser.survey(waiter).room() < pods) {
                boolean alike = rivals.stream()
                                .map(other -> diagnoser.survey(other.admitted.waiter()))
                                .distinct()
                                .count()
                        == 1;
                return first.ledBy(
                        alike
                                ? Cause.BUSY.because("There is room for "
                                        + diagnoser.survey(waiter).room() + " of its " + pods + " pods.")
                                : Cause.UNKNOWN.because(
                                        "Each kind of its pods has room, but they compete for the same nodes."));
            }
        }
        return first;
    }
}
