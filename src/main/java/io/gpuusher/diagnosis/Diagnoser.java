package io.gpuusher.diagnosis;

import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Streams;
import io.gpuusher.admission.Admission;
import io.gpuusher.admission.Caller;
import io.gpuusher.admission.JudgedPod;
import io.gpuusher.admission.Judgement;
import io.gpuusher.admission.json.PodTemplates;
import io.gpuusher.admission.json.Review;
import io.gpuusher.availability.Availability;
import io.gpuusher.availability.Cause;
import io.gpuusher.availability.NotStarting;
import io.gpuusher.availability.Reason;
import io.gpuusher.availability.Survey;
import io.gpuusher.availability.Surveyor;
import io.gpuusher.availability.Waiter;
import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.Trace;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Severity;
import io.gpuusher.decision.message.Warning;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.usage.Usage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Diagnoses pods, stored or still to be made, against one moment of a cluster. Like pods share the work. Not thread-safe. */
public final class Diagnoser {
    public static final String UNPATCHED = "\nIt was not patched. Create it again with gpu-usher running.";
    static final String LEFT_ALONE = "gpu-usher leaves it alone.";
    private static final int OUTLOOKS_KEPT = 32;

    private final Snapshot snapshot;
    private final Usage usage;
    private final Surveyor surveyor;
    private final Availability availability;
    private final Alternatives alternatives;
    private final Map<Survey, Outlook> outlooks = CacheBuilder.newBuilder()
            .weakKeys()
            .concurrencyLevel(1)
            .maximumSize(OUTLOOKS_KEPT)
            .<Survey, Outlook>build()
            .asMap();

    public Diagnoser(Snapshot snapshot, Usage usage) {
        this.snapshot = snapshot;
        this.usage = usage;
        surveyor = new Surveyor(usage, snapshot.inventory());
        availability = new Availability(surveyor);
        alternatives = new Alternatives(snapshot, surveyor);
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    public Usage usage() {
        return usage;
    }

    public Diagnosis ofPod(Review pod) {
        return ofPod(pod, List.of(), PodsToPlace.of(1));
    }

    /**
     * @param templates those of its workload, one of which it was made from; none to take the pod for its own manifest
     */
    Diagnosis ofPod(Review review, List<Manifest> templates, PodsToPlace pods) {
        if (!review.object().get("spec", "nodeName").text().isEmpty()) {
            return Diagnosis.of(
                    State.SCHEDULED, NotStarting.of(review.object(), review.namespace(), snapshot.inventory(), usage));
        }
        Judgement judgement = Admission.judge(review, snapshot, Caller.EXPLAIN);
        JudgedPod judged = judgement.pods().get(0);
        Waiter waiter = Waiter.ofStored(judged.standing(), review.object());
        Manifest own = Manifest.of(review, judged.template().pod().record());
        Diagnosis found = fault(judgement, judged, waiter, own).orElseGet(() -> {
            Diagnosis waiting = waiting(
                    waiter,
                    templates.stream()
                            .filter(template -> asksTheSame(template, waiter))
                            .findFirst()
                            .orElse(own),
                    pods);
            return isNodes(waiting) && wouldStartIfPatched(judged)
                    ? waiting.ledBy(Cause.NEVER.because(
                                    "It would start on nodes that it does not tolerate." + unpatched(judged, own)))
                            .withAlternatives(List.of())
                    : waiting;
        });
        return found.withNotes(notes(judgement)).with(judged.standing().funnel().map(Trace::of));
    }

    /** What no wait would cure. A gated pod has none yet, since whoever holds it may still change it. */
    private Optional<Diagnosis> fault(Judgement judgement, JudgedPod judged, Waiter waiter, Manifest own) {
        Evaluation standing = judged.standing();
        if (!waiter.spec().get("schedulingGates").items().isEmpty()) {
            return Optional.empty();
        }
        Optional<Finding> breach =
                judged.requestBreach().filter(finding -> judgement.modes().enforces(Code.Check.POLICY));
        if (breach.isPresent()) {
            return Optional.of(Diagnosis.of(
                    State.NOT_PERMITTED,
                    breach.get().code().name(),
                    List.of(Cause.NEVER.because(breach.get().explanation().message()))));
        }
        boolean never = standing.impossibility().isPresent();
        Optional<Finding> refusal = standing.impossibility().or(() -> likely(standing));
        if (refusal.isPresent()) {
            boolean patchWouldDo = judged.evaluation().impossibility().isEmpty()
                    && (never || likely(judged.evaluation()).isEmpty());
            Reason words = (never || patchWouldDo ? Cause.NEVER : Cause.UNKNOWN)
                    .because(refusal.get().explanation().message() + (patchWouldDo ? unpatched(judged, own) : ""));
            List<Reason> causes = Streams.concat(
                            availability.deviceFault(waiter).stream(),
                            never
                                    ? Stream.empty()
                                    : availability.causes(waiter).stream()
                                            .filter(other -> other.cause() != Cause.UNKNOWN && !patchWouldDo),
                            Stream.of(words))
                    .distinct()
                    .toList();
            return Optional.of(Diagnosis.of(
                    never ? State.NEVER : State.NO_KNOWN_POOL,
                    refusal.get().code().name(),
                    causes));
        }
        if (standing.funnel().isEmpty() && !standing.mayUseAccelerator()) {
            return Optional.of(Diagnosis.of(
                    State.NO_ACCELERATOR,
                    Cause.UNKNOWN.because(LEFT_ALONE
                            + (waiter.schedulersWords().isEmpty()
                                    ? ""
                                    : "\nThe scheduler says: " + waiter.schedulersWords()))));
        }
        return Optional.empty();
    }

    private String unpatched(JudgedPod judged, Manifest own) {
        return Admission.judge(own.review(), snapshot, Caller.CHECK).modes().patchesPods()
                ? UNPATCHED
                : "\nIn audit mode gpu-usher adds nothing. Its patch would be: "
                        + judged.evaluation().patch().description() + ".";
    }

    private boolean wouldStartIfPatched(JudgedPod judged) {
        return !judged.evaluation().patch().isEmpty()
                && usage.knowsPods()
                && !surveyor.survey(Waiter.ofTemplate(
                                judged.evaluation(),
                                judged.template().metadata(),
                                judged.template().spec()))
                        .fitting()
                        .isEmpty();
    }

    private boolean asksTheSame(Manifest template, Waiter waiter) {
        return PodTemplates.of(template.review()).stream()
                .anyMatch(each -> each.pod().path().equals(template.template())
                        && waiter.evaluation().demand().acceleratorNames().stream()
                                .allMatch(name -> each.pod().largestShare(name)
                                        == waiter.pod().largestShare(name)));
    }

    /** For a pod that can run. */
    Diagnosis waiting(Waiter waiter, Manifest manifest, PodsToPlace pods) {
        List<Reason> causes = availability.causes(waiter);
        Diagnosis found = Diagnosis.of(State.of(causes.get(0).cause()), "", causes);
        if (!usage.knowsPods() || waiter.evaluation().remaining().isEmpty()) {
            return found;
        }
        Survey survey = surveyor.survey(waiter);
        Diagnosis counted = found.with(outlooks.computeIfAbsent(survey, Outlook::of));
        return isNodes(found) && survey.room() < pods.unbound()
                ? counted.withAlternatives(alternatives.of(manifest, pods))
                : counted;
    }

    Survey survey(Waiter waiter) {
        return surveyor.survey(waiter);
    }

    /** Whether nothing but the nodes decides. */
    private static boolean isNodes(Diagnosis found) {
        return found.main().cause() == Cause.NONE || found.main().cause().isAboutNodes();
    }

    private static Optional<Finding> likely(Evaluation evaluation) {
        return evaluation.findings().stream()
                .filter(finding -> finding.severity() == Severity.LIKELY)
                .findFirst();
    }

    /** The warnings that the causes do not say better. */
    static String notes(Judgement judgement) {
        return Warning.lines(Judgement.lines(judgement.findings().stream()
                .filter(finding -> finding.isBreach()
                        ? !judgement.modes().enforces(finding.code().check())
                        : finding.severity() != Severity.LIKELY
                                && !finding.severity().meansNever()
                                && finding.code() != Code.SCALE_UP_FAILING)
                .toList()));
    }
}
