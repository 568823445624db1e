package io.gpuusher.report;

import com.fasterxml.jackson.annotation.JsonValue;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.Preview;
import io.gpuusher.admission.json.PodTemplates;
import io.gpuusher.admission.json.Review;
import io.gpuusher.admission.json.WorkloadReader;
import io.gpuusher.decision.Assessment;
import io.gpuusher.decision.Decider;
import io.gpuusher.decision.Decision;
import io.gpuusher.decision.PolicyStage;
import io.gpuusher.decision.Trace;
import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Denial;
import io.gpuusher.decision.message.Warning;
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
import java.util.function.Supplier;
import java.util.stream.Collectors;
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
        Pod pod = PodTemplates.of(review).get(0).pod();
        Optional<Trace> trace = Decider.trace(pod.uninjected(), snapshot);
        Optional<Diagnosis> settled = notUpToTheScheduler(review, trace);
        if (settled.isPresent()) {
            return settled.get();
        }
        Assessment subject = new Assessment(pod, snapshot);
        Optional<Denial> breach =
                PolicyStage.request(subject).filter(PolicyStage.Ruling::refuses).map(PolicyStage.Ruling::denial);
        if (breach.isPresent()) {
            return new Diagnosis(
                    State.NOT_PERMITTED,
                    breach.get().code().name(),
                    breach.get().explanation().message(),
                    trace);
        }
        Decision decision = Decider.decideFinal(subject);
        Denial denial = decision.denial();
        Optional<Denial> cause = Optional.ofNullable(denial).or(decision::likelyDenial);
        if (cause.isPresent()) {
            Decision patched = Decider.decide(subject);
            boolean patchWouldDo = patched.denial() == null
                    && (denial != null || patched.likelyDenial().isEmpty());
            return new Diagnosis(
                    denial != null ? State.NEVER : State.NO_KNOWN_POOL,
                    cause.get().code().name(),
                    cause.get().explanation().message()
                            + (patchWouldDo ? UNPATCHED : "")
                            + (denial != null ? "" : "\n" + Warning.lines(decision.warnings())),
                    trace);
        }
        String scheduler = schedulersWords(review);
        if (trace.isEmpty()) {
            return new Diagnosis(State.NO_ACCELERATOR, "", "gpu-usher leaves it alone." + scheduler, trace);
        }
        List<Candidate> usable = trace.get().remaining().stream()
                .filter(candidate -> candidate.isUsableNow(inventory.vocabulary()))
                .toList();
        if (usable.isEmpty()) {
            String doubt = decision.warnings().stream()
                    .map(warning -> "\n" + warning.line())
                    .collect(Collectors.joining());
            return new Diagnosis(
                    State.WAITING_FOR_NODE,
                    "",
                    "No node that fits is up and schedulable; one must be added or recover." + doubt + scheduler,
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
                            .filter(node -> hasFree(node, used.getOrDefault(node.name(), Map.of()), decision.demand()))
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
        Outcome outcome = Preview.workload(review, snapshot);
        Optional<Trace> trace = WorkloadReader.read(review, review.object(), snapshot.config()).templates().stream()
                .flatMap(template -> Decider.trace(template.pod(), snapshot).stream())
                .min(Comparator.comparing(each -> !each.remaining().isEmpty()));
        if (!outcome.isOfInterest()) {
            return new Diagnosis(State.NO_ACCELERATOR, "", "gpu-usher leaves it alone.", trace);
        }
        return ofFault(outcome, "", trace)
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
                    return ofFault(patched, "", Optional.empty())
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
        return ofFault(webhook.ask(pod).orElseThrow(), UNPATCHED, Optional.empty())
                .filter(found -> found.state == State.NEVER);
    }

    private static Optional<Diagnosis> ofFault(Outcome outcome, String more, Optional<Trace> trace) {
        return outcome.code()
                .filter(code -> code.isDenial() || code.isAboutTheJob())
                .map(code -> new Diagnosis(
                        code.isAboutTheJob()
                                ? State.STUCK
                                : code.compareTo(Code.NOT_PERMITTED) >= 0 ? State.NOT_PERMITTED : State.NEVER,
                        code.name(),
                        outcome.message() + more,
                        trace));
    }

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
}
