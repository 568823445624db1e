package io.gpuusher.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonValue;
import io.gpuusher.admission.Admission;
import io.gpuusher.admission.Caller;
import io.gpuusher.admission.JudgedPod;
import io.gpuusher.admission.Judgement;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.json.Review;
import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.Trace;
import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Severity;
import io.gpuusher.input.Field;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.model.Pod;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** Why an existing pod is not running. Unlike an admission, this looks at what is free. */
record Diagnosis(State state, String code, String message, Optional<Trace> trace) {
    private static final String UNPATCHED = "\nIt was not patched. Create it again with gpu-usher running.";

    enum State {
        NEVER("can never run"),
        NOT_PERMITTED("asks for what the policy does not permit"),
        STUCK("has pods that fit one by one, but will get stuck"),
        NO_KNOWN_POOL("fits no pool that gpu-usher knows"),
        WAITING_FOR_GPU("is waiting for a free GPU"),
        WAITING_FOR_NODE("is waiting for a node"),
        GATED("is held by scheduling gates"),
        WAITING("is waiting for something other than a GPU, or for the scheduler"),
        UNKNOWN("can run, once a node has room"),
        SCHEDULED("is already scheduled"),
        NO_ACCELERATOR("asks for no accelerator");

        private final String words;

        State(String words) {
            this.words = words;
        }

        @JsonValue
        String label() {
            return Text.label(this);
        }

        String words() {
            return words;
        }
    }

    /** @param usage what is in use on each node, if that can be known; asked for only when it matters */
    static Diagnosis of(Review review, Snapshot snapshot, Supplier<Optional<Map<String, Map<String, Long>>>> usage) {
        Inventory inventory = snapshot.inventory();
        Judgement judgement = Admission.judge(review, snapshot, Caller.EXPLAIN);
JudgedPod judged = judgement.pods().get(0);
Evaluation standing = judged.standing();
Pod pod = standing.submitted();
Optional<Trace> trace = standing.funnel().map(Trace::of);
        Optional<Diagnosis> settled = notUpToTheScheduler(review, trace);
        if (settled.isPresent()) {
            return settled.get();
        }
        Optional<Finding> breach = judged.requestBreach().filter(finding -> judgement.modes().enforces(Code.Check.POLICY));
        if (breach.isPresent()) {
            return new Diagnosis(
                    State.NOT_PERMITTED,
                    breach.get().code().name(),
                    breach.get().explanation().message(),
                    trace);
        }
        Optional<Finding> cause = standing.impossibility().or(() -> likely(standing));
String doubts = Judgement.lines(judgement.findings().stream().filter(finding -> !cause.equals(Optional.of(finding)) && finding.severity() != Severity.LIKELY && !(finding.severity().meansNever() && !finding.isBreach())).toList()).stream().map(warning -> "\n" + warning.line()).collect(joining());
if (cause.isPresent()) {
 boolean never = standing.impossibility().isPresent();
 boolean patchWouldDo = judged.evaluation().impossibility().isEmpty() && (never || likely(judged.evaluation()).isEmpty());
 return new Diagnosis(never ? State.NEVER : State.NO_KNOWN_POOL, cause.get().code().name(), cause.get().explanation().message() + (patchWouldDo ? UNPATCHED : "") + doubts, trace); }
String scheduler = doubts + schedulersWords(review);
        if (trace.isEmpty()) {
            return new Diagnosis(State.NO_ACCELERATOR, "", "gpu-usher leaves it alone." + scheduler, trace);
        }
        List<Candidate> usable = trace.get().remaining().stream()
                .filter(candidate -> candidate.isUsableNow(inventory.vocabulary()))
                .toList();
        if (usable.isEmpty()) {
            
            return new Diagnosis(
                    State.WAITING_FOR_NODE,
                    "",
                    "No node that fits is up and schedulable; one must be added or recover." + scheduler,
                    trace);
        }
        String fitting = Text.count(usable.size(), "node") + " would hold it when empty";
        if (!pod.deviceClaims().isEmpty()) {
            return new Diagnosis(
                    State.UNKNOWN, "", fitting + "; other claims may hold the devices now." + scheduler, trace);
        }
        return usage.get()
                .map(used -> {
                    List<String> free = usable.stream()
                            .filter(node -> hasFree(node, used.getOrDefault(node.name(), Map.of()), standing.demand()))
                            .map(Candidate::name)
                            .toList();
                    return free.isEmpty()
                            ? new Diagnosis(
                                    State.WAITING_FOR_GPU,
                                    "",
                                    fitting + "; too few accelerators are free there now." + scheduler,
                                    trace)
                            : new Diagnosis(
                                    State.WAITING,
                                    "",
                                    fitting + "; accelerators seem to be free on " + Text.names(free, 3) + "."
                                            + scheduler,
                                    trace);
                })
                .orElseGet(() -> new Diagnosis(
                        State.UNKNOWN,
                        "",
                        fitting + "; to see what is free, you must be allowed to list all pods." + scheduler,
                        trace));
    }

    /** Whether a workload can ever run. What one of its pods is waiting for is a question about that pod. */
    static Diagnosis ofWorkload(Review review, Snapshot snapshot) {
        Judgement judgement = Admission.judge(review, snapshot, Caller.EXPLAIN);
Outcome outcome = judgement.outcome();
Optional<Trace> trace = judgement.pods().stream().flatMap(pod -> pod.evaluation().funnel().map(Trace::of).stream())
                .min(Comparator.comparing(each -> !each.remaining().isEmpty()));
        if (!outcome.isOfInterest()) {
            return new Diagnosis(State.NO_ACCELERATOR, "", "gpu-usher leaves it alone.", trace);
        }
        return ofFault(outcome, judgement.modes()::enforces, "", trace)
                .orElseGet(() -> new Diagnosis(
                        State.UNKNOWN,
                        "",
                        (outcome.message() + "\nTo see what it is waiting for, explain one of its pods.").strip(),
                        trace));
    }

    /** For someone who may not read the cluster: what the webhook would say to the same object now. */
    static Diagnosis byDryRun(Review review, InstalledWebhook webhook) {
        return Optional.of(review)
                .filter(Review::isPod)
                .flatMap(pod -> notUpToTheScheduler(pod, Optional.empty()))
                .orElseGet(() -> {
                    Review again = InstalledWebhook.resubmitted(review);
                    Outcome patched = webhook.ask(again).orElseThrow();
                    return ofFault(patched, check -> patched.refusable(), "", Optional.empty())
                            .or(() -> review.isPod() ? asItStands(again, webhook) : Optional.empty())
                            .orElseGet(() -> new Diagnosis(
                                    State.UNKNOWN,
                                    "",
                                    (patched.message()
                                                            + "\ngpu-usher would admit it; to see what is free, you must be allowed to list nodes and all pods.")
                                                    .strip()
                                            + schedulersWords(review),
                                    Optional.empty()));
                });
    }

    /** A pod from before a policy lacks its confinement, and that keeps it from nothing. */
    private static Optional<Diagnosis> asItStands(Review pod, InstalledWebhook webhook) {
        ((ObjectNode) pod.object().node()).withObject("/metadata/annotations").put(Pod.INJECT, "false");
        return ofFault(webhook.ask(pod).orElseThrow(), check -> false, UNPATCHED, Optional.empty())
                .filter(found -> found.state == State.NEVER);
    }

/** A breach of what is only on trial keeps no pod from running. */
private static Optional<Diagnosis> ofFault(Outcome outcome, Predicate<Code.Check> enforced, String more, Optional<Trace> trace) {
return outcome.findings().stream().filter(finding -> finding.isBreach() ? enforced.test(finding.code().check()) : finding.severity().meansNever() || finding.severity() == Severity.STALL).findFirst()
 .map(finding -> new Diagnosis(finding.code().usualSeverity() == Severity.STALL ? State.STUCK : finding.isBreach() ? State.NOT_PERMITTED : State.NEVER, finding.code().name(), outcome.message() + more, trace)); }

    private static Optional<Diagnosis> notUpToTheScheduler(Review pod, Optional<Trace> trace) {
        Field spec = pod.object().get("spec");
        if (!spec.get("nodeName").text().isEmpty()) {
            return Optional.of(new Diagnosis(
                    State.SCHEDULED,
                    "",
                    "It is on node " + Text.name(spec.get("nodeName").text()) + ".",
                    Optional.empty()));
        }
        return spec.get("schedulingGates").items().stream()
                .findFirst()
                .map(gate -> new Diagnosis(
                        State.GATED, "", "Whoever removes its gates may still change where it goes.", trace));
    }

    private static String schedulersWords(Review pod) {
        return pod.object().get("status", "conditions").items().stream()
                .filter(condition -> condition.get("type").text().equals("PodScheduled"))
                .map(condition -> condition.get("message").text())
                .filter(said -> !said.isEmpty())
                .map(said -> "\nThe scheduler says: " + Text.line(said, 600))
                .findFirst()
                .orElse("");
    }

    private static boolean hasFree(Candidate node, Map<String, Long> used, ResourceDemand demand) {
        return demand.acceleratorNames().stream()
                .allMatch(name -> node.capacity().amount(name) - used.getOrDefault(name, 0L)
                        >= demand.amounts().getOrDefault(name, 0L));
    }

private static Optional<Finding> likely(Evaluation evaluation) { return evaluation.findings().stream().filter(finding -> finding.severity() == Severity.LIKELY).findFirst(); }
}
