package io.gpuusher.diagnosis;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Streams;
import io.gpuusher.admission.Admission;
import io.gpuusher.admission.Caller;
import io.gpuusher.admission.Judgement;
import io.gpuusher.admission.json.Review;
import io.gpuusher.availability.Cause;
import io.gpuusher.availability.Held;
import io.gpuusher.availability.PodsRefused;
import io.gpuusher.availability.Reason;
import io.gpuusher.input.Text;
import io.gpuusher.input.Times;
import io.gpuusher.usage.ClusterEvent;
import io.gpuusher.usage.LivePod;
import io.gpuusher.usage.ObjectRef;
import io.gpuusher.usage.Owners;
import io.gpuusher.usage.QueueEntry;
import io.gpuusher.usage.Usage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Diagnoses stored workloads: by their pods, or by why they have none.
 *
 * @param now absent for files that do not say when they were made
 */
public record WorkloadDiagnoser(Diagnoser diagnoser, Owners owners, Optional<Instant> now) {
    /** Controllers name what they make after its owner, cut to fit. Comparing this much spares a lookup for every other workload. */
    private static final int NAME_PREFIX = 16;

    /** The accelerator pods of one top owner, or one pod that has no owner. */
    public record Family(String namespace, ObjectRef top, List<LivePod> pods) {
        public List<LivePod> waiting() {
            return pods.stream().filter(LivePod::isWaiting).toList();
        }
    }

    /** Those of these pods' families that have a waiting pod. Like pods come together, so that they share their surveys. */
    public List<Family> waitingAmong(Stream<LivePod> pods) {
        Map<List<Object>, List<LivePod>> byOwner = pods.filter(pod -> pod.device() && !pod.deleting())
                .collect(groupingBy(
                        pod -> List.of(pod.namespace(), pod.owner().orElse(pod.ref())), LinkedHashMap::new, toList()));
        Map<List<Object>, Family> families = new LinkedHashMap<>();
        for (List<LivePod> siblings : byOwner.values()) {
            LivePod one = siblings.get(0);
            if (siblings.stream().anyMatch(LivePod::isWaiting)) {
                ObjectRef top = one.owner()
                        .map(owner -> owners.top(one.namespace(), owner))
                        .orElse(one.ref());
                families.computeIfAbsent(
                                List.of(one.namespace(), top),
                                unused -> new Family(one.namespace(), top, new ArrayList<>()))
                        .pods
                        .addAll(siblings);
            }
        }
        return families.values().stream()
                .sorted(comparing(family -> shape(family.waiting().get(0))))
                .toList();
    }

    private static String shape(LivePod pod) {
        return pod.amounts() + " "
                + pod.object().get("spec", "nodeSelector").node().hashCode() + " "
                + pod.object().get("spec", "affinity").node().hashCode();
    }

    /** Without reading the owner itself. */
    public Diagnosis of(Family family) {
        LivePod first = longestWaiting(family.waiting());
        Diagnosis found = diagnoser.ofPod(
                Review.creating(first.object(), family.namespace()),
                List.of(),
                toPlace(first, family.pods, family.pods.size()));
        return first.owner().isEmpty() ? found : summed(found, first, family.pods, 0);
    }

    /** With alternatives for the top owner's manifest, and not for its pod's. */
    public Diagnosis of(Family family, Review top) {
        return byWaitingPods(Admission.judge(top, diagnoser.snapshot(), Caller.EXPLAIN), family.pods);
    }

    public Diagnosis of(Review workload) {
        Judgement judgement = Admission.judge(workload, diagnoser.snapshot(), Caller.EXPLAIN);
        return Forecast.settled(judgement).orElseGet(() -> {
            ObjectRef self = ObjectRef.to(workload.object());
            Predicate<ObjectRef> isOwn = object -> object.name().startsWith(StringUtils.left(self.name(), NAME_PREFIX))
                    && owners.chain(workload.namespace(), object).anyMatch(self::isSameAs);
            List<LivePod> pods = diagnoser.usage().podsIn(workload.namespace()).stream()
                    .filter(pod -> pod.device()
                            && !pod.deleting()
                            && pod.owner().filter(isOwn).isPresent())
                    .toList();
            Diagnosis found = byPods(judgement, pods, isOwn);
            return found.trace().isPresent()
                    ? found
                    : found.withNotes(Diagnoser.notes(judgement)).with(Forecast.trace(judgement));
        });
    }

    private Diagnosis byPods(Judgement judgement, List<LivePod> pods, Predicate<ObjectRef> isOwn) {
        Review workload = judgement.review();
        Usage usage = diagnoser.usage();
        if (pods.stream().anyMatch(LivePod::isWaiting)) {
            return byWaitingPods(judgement, pods);
        }
        if (hasFinished(workload)) {
            return Diagnosis.of(State.SCHEDULED, Cause.NONE.because("It has finished."));
        }
        Optional<Reason> held = pods.isEmpty() ? held(judgement, isOwn) : Optional.empty();
        if (held.isPresent()) {
            return Diagnosis.of(held.get());
        }
        long wanted = wanted(workload, templates(judgement));
        Optional<Reason> refused = pods.size() >= wanted && !pods.isEmpty()
                ? Optional.empty()
                : PodsRefused.byController(usage.eventsIn(workload.namespace())
                        .filter(event -> PodsRefused.isShownBy(event) && isOwn.test(event.about())));
        if (refused.isPresent()) {
            return Diagnosis.of(refused.get())
                    .reworded(why -> (pods.isEmpty() ? "" : running(pods.size(), wanted) + ". ") + why);
        }
        if (!pods.isEmpty()) {
            return Diagnosis.of(
                    State.SCHEDULED,
                    Cause.NONE.because(running(pods.size(), Math.max(pods.size(), wanted)) + ", and none waits."));
        }
        Diagnosis forecast = new Forecast(diagnoser).ofPods(judgement);
        return (forecast.state() == State.WOULD_START ? forecast.as(State.UNKNOWN) : forecast)
                .reworded(why -> (usage.knowsPods() ? "It has no pods now. " : "") + why);
    }

    private Diagnosis byWaitingPods(Judgement judgement, List<LivePod> pods) {
        LivePod first = longestWaiting(pods.stream().filter(LivePod::isWaiting).toList());
        Review pod = Review.creating(first.object(), judgement.review().namespace());
        List<Manifest> templates = templates(judgement);
        long wanted = wanted(judgement.review(), templates);
        return summed(diagnoser.ofPod(pod, templates, toPlace(first, pods, wanted)), first, pods, wanted);
    }

    private static List<Manifest> templates(Judgement judgement) {
        return judgement.pods().stream()
                .filter(pod -> pod.evaluation().mayUseAccelerator())
                .map(pod ->
                        new Manifest(judgement.review(), pod.template().pod().path()))
                .toList();
    }

    /** How many accelerator pods the workload asks for. */
    private long wanted(Review workload, List<Manifest> templates) {
        Map<String, Long> counts =
                Forecast.counts(workload, diagnoser.snapshot().config());
        return templates.stream()
                .mapToLong(template -> counts.getOrDefault(template.template(), 0L))
                .sum();
    }

    /** Kueue holds a job by suspending it, so its Workload comes first. */
    private Optional<Reason> held(Judgement judgement, Predicate<ObjectRef> isOwn) {
        Review workload = judgement.review();
        Usage usage = diagnoser.usage();
        Optional<QueueEntry> entry = usage.queued().stream()
                .filter(each -> each.namespace().equals(workload.namespace())
                        && each.owners().stream().anyMatch(isOwn))
                .min(comparing(QueueEntry::admitted));
        boolean suspended = Forecast.isSuspended(workload);
        if (entry.isPresent() ? !entry.get().admitted() : suspended && Forecast.isQueued(judgement)) {
            String accelerator = judgement.pods().stream()
                    .flatMap(pod -> pod.evaluation().demand().acceleratorNames().stream())
                    .findFirst()
                    .orElse("");
            return Optional.of(
                    Held.queued(entry, accelerator, diagnoser.snapshot().inventory(), usage));
        }
        if (suspended && entry.isPresent()) {
            Optional<ClusterEvent> refusal = Streams.findLast(usage.eventsIn(workload.namespace())
                    .filter(event -> event.source().equals("gpu-usher") && isOwn.test(event.about())));
            return Optional.of(Cause.PODS_REFUSED.because("Kueue has admitted it, but has not been able to resume it."
                    + refusal.map(event -> " " + event.message())
                            .orElse(" A webhook may be refusing the change; see Kueue's log.")));
        }
        if (suspended) {
            return Optional.of(Cause.SUSPENDED.because("It makes no pods until its suspend field is set to false."));
        }
        return workload.object().node().at("/spec/replicas").asString("").equals("0")
                ? Optional.of(Cause.SUSPENDED.because("It is scaled to 0 replicas."))
                : Optional.empty();
    }

    public static boolean hasFinished(Review object) {
        return Set.of("Succeeded", "Failed")
                        .contains(object.object().get("status", "phase").text())
                || object.object().get("status", "conditions").items().stream()
                        .anyMatch(condition -> Set.of("Complete", "Completed", "Succeeded", "Failed")
                                        .contains(condition.get("type").text())
                                && condition.get("status").text().equals("True"));
    }

    /** Of those that have no node yet, if there are any. */
    private static LivePod longestWaiting(List<LivePod> waiting) {
        return Collections.min(
                waiting,
                comparing((LivePod pod) -> !pod.node().isEmpty())
                        .thenComparing(pod -> pod.created().orElse(Instant.MAX))
                        .thenComparing(LivePod::name));
    }

    /**
     * Pods with a node count if they ask for the same as this one, and so come from its template.
     *
     * @param wanted how many there are to be; a rolling update has more for a while
     */
    private static PodsToPlace toPlace(LivePod waiting, List<LivePod> pods, long wanted) {
        long unbound = Math.max(
                1,
                pods.stream()
                        .filter(pod -> pod.isWaiting() && pod.node().isEmpty())
                        .count());
        return new PodsToPlace(
                unbound,
                pods.stream()
                        .filter(pod -> !pod.node().isEmpty() && pod.amounts().equals(waiting.amounts()))
                        .limit(Math.max(0, wanted - unbound))
                        .map(LivePod::node)
                        .toList());
    }

    private Diagnosis summed(Diagnosis found, LivePod first, List<LivePod> pods, long wanted) {
        long waiting = pods.stream().filter(LivePod::isWaiting).count();
        String since = first.created()
                .flatMap(made -> now.filter(time -> Duration.between(made, time).toMinutes() >= 2)
                        .map(time -> Times.age(made, time)))
                .map(age -> (waiting == 1 ? " has" : " have") + " waited for " + age)
                .orElse(waiting == 1 ? " waits" : " wait");
        return found.reworded(why -> running(pods.size() - waiting, Math.max(pods.size(), wanted)) + ", and " + waiting
                + since + (waiting == 1 ? ": " : ", such as ") + Text.name(first.name()) + ".\n" + why);
    }

    private static String running(long running, long all) {
        return running + " of " + Text.count(all, "pod") + (running == 1 || all == 1 ? " runs" : " run");
    }
}
