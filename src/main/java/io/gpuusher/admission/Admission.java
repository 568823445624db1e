package io.gpuusher.admission;

import com.google.common.collect.Lists;
import io.gpuusher.admission.json.PodTemplate;
import io.gpuusher.admission.json.Review;
import io.gpuusher.admission.json.WorkloadReader;
import io.gpuusher.config.Config;
import io.gpuusher.config.Policy;
import io.gpuusher.decision.Budget;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Severity;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.inventory.device.ClaimReader;
import io.gpuusher.model.Pod;
import io.gpuusher.policy.NamespaceRules;
import io.gpuusher.policy.PolicyCheck;
import java.util.List;
import java.util.Optional;

/** The one door. Both webhooks, {@code check}, {@code explain} and {@code audit} have an object judged here, and nowhere else. */
public final class Admission {
    private final Review review;
    private final Snapshot snapshot;
    private final Caller caller;
    private final Modes modes;
    private WorkloadReader.Reading now = WorkloadReader.Reading.NOTHING;
    private WorkloadReader.Reading before = WorkloadReader.Reading.NOTHING;
    private Optional<InputException> unread;

    /** Reads the object's pod specs, and no more yet. */
    public Admission(Review review, Snapshot snapshot, Caller caller) {
        this.review = review;
        this.snapshot = snapshot;
        this.caller = caller;
        modes = Modes.of(review, snapshot, caller);
        unread = review.unread();
        try {
            if (unread.isEmpty() && isSubject()) {
                now = WorkloadReader.read(review, review.object(), snapshot.config());
                before = review.oldObject().isPresent()
                        ? WorkloadReader.read(review, review.oldObject(), snapshot.config())
                        : before;
            }
        } catch (InputException fault) {
            unread = Optional.of(fault);
        }
    }

    public static Judgement judge(Review review, Snapshot snapshot, Caller caller) {
        return new Admission(review, snapshot, caller).judge();
    }

    /** Whether judging it takes so little that other requests can wait. A workload is never quick, since its checks walk the nodes. */
    public boolean isQuick() {
        return review.isPod()
                && !review.oldObject().isPresent()
                && (now.templates().isEmpty() || isLight(now.templates().get(0).pod()));
    }

    /** A queued pod is judged once for each flavor. */
    private boolean isLight(Pod pod) {
        return Budget.isLight(pod, snapshot.inventory())
                && !(pod.placer() == Pod.Placer.QUEUE
                        && snapshot.inventory().allowances().hasKueue());
    }

    /** Throws an {@link InputException} if the object cannot be read, unless the policy must refuse it for that. */
    public Judgement judge() {
        if (unread.isPresent()) {
            return unreadable(unread.get());
        }
        if (isProbe()) {
            return Judgement.saying(
                    review,
                    modes.aloud(),
                    List.of(Finding.of(
                            Code.PROBE,
                            (caller == Caller.MUTATE ? "/mutate" : "/validate") + " was called, with configuration "
                                    + snapshot.config().hash() + ".")));
        }
        if (review.isCreation()
                && review.group().equals(ClaimReader.GROUP)
                && ClaimReader.KINDS.contains(review.kind())) {
            return claim();
        }
        if (now.templates().isEmpty() || (isExempt() && caller != Caller.CHECK)) {
            return Judgement.saying(review, modes, List.of());
        }
        Optional<String> overBudgetReason =
                overBudgetReason(now).or(() -> review.isPod() ? overBudgetReason(before) : Optional.empty());
        Pipeline pipeline = new Pipeline(review, snapshot, modes, caller, overBudgetReason);
        Judgement judgement =
                review.isPod() ? pod(new PodAdmission(pipeline, now.templates().get(0))) : workload(pipeline);
        return isExempt()
                ? Judgement.saying(
                        review,
                        modes,
                        judgement.findings().stream()
                                .filter(finding -> finding.severity() == Severity.INVALID)
                                .toList())
                : judgement;
    }

    private Judgement claim() {
        List<Finding> findings = caller == Caller.MUTATE
                ? List.of()
                : new PolicyCheck(new NamespaceRules(snapshot))
                        .ofClaim(review.namespace(), ClaimReader.read(review.object())).stream()
                                .toList();
        return new Judgement(
                review,
                modes,
                List.of(),
                findings,
                Json.array(),
                "",
                Bases.of(review, snapshot.inventory(), List.of(), findings));
    }

    private Judgement pod(PodAdmission pod) {
        if (review.isCreation()) {
            return caller == Caller.MUTATE ? pod.patch() : pod.creation();
        }
        return before.templates().isEmpty()
                ? Judgement.saying(review, modes, List.of())
                : pod.update(before.templates().get(0));
    }

    private Judgement workload(Pipeline pipeline) {
        return caller == Caller.MUTATE
                ? new TemplateSteering(pipeline, now, before).patch()
                : new WorkloadAdmission(pipeline, now, before).judge();
    }

    private Optional<String> overBudgetReason(WorkloadReader.Reading object) {
        return Budget.overBudgetReason(Lists.transform(object.templates(), PodTemplate::pod), snapshot.inventory());
    }

    /** An update of a pod may come through a subresource, such as its ephemeral containers. */
    private boolean isSubject() {
        boolean whole = review.subResource().isEmpty();
        return review.isCreation() ? whole : review.operation().equals("UPDATE") && (whole || review.isPod());
    }

    /** Whether we leave it alone. The API server's own rules still hold for it. */
    private boolean isExempt() {
        if (caller == Caller.EXPLAIN) {
            return false;
        }
        if (review.isPod()) {
            return review.isCreation()
                    && review.isMirror()
                    && ((review.isFromANode() && caller != Caller.CHECK) || !isHeldToAPolicy());
        }
        return snapshot.config().workloads() == Config.Workloads.OFF
                || review.metadata().get("deletionTimestamp").isPresent()
                || (caller != Caller.MUTATE && review.hasJudgedOwner(snapshot.config()));
    }

    /** Lets anyone see, in any mode, that the API server really calls us. A dry run creates nothing, so it bypasses nothing. */
    private boolean isProbe() {
        return (caller == Caller.MUTATE || caller == Caller.VALIDATE)
                && review.dryRun()
                && review.metadata().get("annotations", Pod.PROBE).isPresent();
    }

    /** A legal pod can be past our limits. An error would leave it to failurePolicy, which must be no way round the policy. */
    private Judgement unreadable(InputException fault) {
        boolean restricted = review.isCreation()
                && modes.enforcesPolicy()
                && new NamespaceRules(snapshot).restricts(review.namespace());
        boolean guarded = modes.enforces(Code.Check.TOLERATION_GUARD) || modes.enforces(Code.Check.DEVICE_GUARD);
        if ((caller != Caller.VALIDATE && caller != Caller.MUTATE) || !review.isPod() || !(restricted || guarded)) {
            throw fault;
        }
        if (caller == Caller.MUTATE) {
            // An error here would keep /validate from saying why.
            return Judgement.saying(review, modes, List.of());
        }
        return Judgement.saying(
                review,
                modes,
                List.of(PolicyCheck.unchecked(Text.line(fault.reason(), 500), "Make that part of the pod smaller.")
                        .as(Severity.INVALID)));
    }

    /** Anyone can write a mirror pod's annotation, so under a policy it counts only from a node. */
    private boolean isHeldToAPolicy() {
        Policy policy = snapshot.config().policy();
        return policy.hasRules() || policy.guards().applyIn(review.namespace());
    }
}
