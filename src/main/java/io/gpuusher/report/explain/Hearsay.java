package io.gpuusher.report.explain;

import static java.util.Comparator.comparing;

import com.google.common.collect.Streams;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.json.Review;
import io.gpuusher.availability.Cause;
import io.gpuusher.availability.Held;
import io.gpuusher.availability.NotStarting;
import io.gpuusher.config.ApiTypes;
import io.gpuusher.diagnosis.Bulletin;
import io.gpuusher.diagnosis.Diagnoser;
import io.gpuusher.diagnosis.Diagnosis;
import io.gpuusher.diagnosis.State;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Text;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.ApiException;
import io.gpuusher.kube.Listing;
import io.gpuusher.kube.Query;
import io.gpuusher.model.Pod;
import io.gpuusher.report.InstalledWebhook;
import io.gpuusher.usage.ClusterEvent;
import io.gpuusher.usage.ObjectRef;
import io.gpuusher.usage.Owners;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** What someone with rights in one namespace can learn: the webhook's answer to a dry run, and the monitor's Events. */
record Hearsay(Api api, Owners owners, Instant now) {
    private static final String CANNOT_SEE =
            "gpu-usher would admit it; to see what is free, you must be allowed to list nodes and all pods.";

    /** What the monitor last said of this object, or else of one of its owners. */
    Optional<Diagnosis> about(Review object) {
        List<ClusterEvent> events;
        try {
            events = events(object.namespace());
        } catch (ApiException e) {
            if (!e.isForbidden()) {
                throw e;
            }
            return Optional.empty();
        }
        ObjectRef self = ObjectRef.to(object.object());
        return Stream.concat(
                        Stream.of(self),
                        ObjectRef.ownerOf(object.object()).stream()
                                .flatMap(owner -> owners.chain(object.namespace(), owner)))
                .flatMap(subject ->
                        Streams.findLast(
                                events.stream().filter(event -> event.about().isSameAs(subject)))
                                .stream())
                .findFirst()
                .flatMap(event -> Bulletin.read(event, now));
    }

    /** The last word on each workload, and on each pod that has no owner. */
    List<ExplainReport> in(String namespace) {
        Map<List<String>, ExplainReport> reports = new LinkedHashMap<>();
        for (ClusterEvent event : events(namespace)) {
            ObjectRef about = event.about();
            if (!about.kind().equals("Pod")
                    || owners.of(event.namespace(), about).isEmpty()) {
                Bulletin.read(event, now)
                        .ifPresent(found -> reports.put(
                                List.of(event.namespace(), about.kind(), about.name()),
                                ExplainReport.of(about.kind(), event.namespace(), about.name(), found)));
            }
        }
        return reports.values().stream()
                .filter(report -> report.diagnosis().main().cause() != Cause.NONE)
                .toList();
    }

    /** Oldest first. */
    private List<ClusterEvent> events(String namespace) {
        List<ClusterEvent> events = new ArrayList<>();
        Listing.of(
                        api,
                        Query.all("", "events", "metadata(namespace) " + ClusterEvent.FIELDS)
                                .in(namespace)
                                .where("source=" + Bulletin.SOURCE))
                .orElseThrow()
                .list(event -> events.add(ClusterEvent.read(event)));
        events.sort(comparing(ClusterEvent::time));
        return events;
    }

    static Diagnosis ofManifest(Review manifest, InstalledWebhook webhook) {
        Outcome outcome = webhook.ask(manifest)
                .orElseThrow(() -> new InputException("the webhook is not sent a " + Text.name(manifest.kind())
                        + ", and to judge without it takes the right to list nodes"));
        return Diagnosis.ofFault(outcome, check -> outcome.refusable())
                .orElseGet(() -> Diagnosis.of(Cause.UNKNOWN.because(CANNOT_SEE)).withNotes(outcome.message()));
    }

    /** What the webhook would say to the same object now. */
    static Diagnosis byDryRun(Review stored, InstalledWebhook webhook) {
        Field spec = stored.object().get("spec");
        if (stored.isPod() && !spec.get("nodeName").text().isEmpty()) {
            return Diagnosis.of(State.SCHEDULED, NotStarting.byStatus(stored.object()));
        }
        if (stored.isPod() && !spec.get("schedulingGates").items().isEmpty()) {
            return Diagnosis.of(State.GATED, Held.byGates(spec));
        }
        Review again = InstalledWebhook.resubmitted(stored);
        Diagnosis patched = ofManifest(again, webhook);
        if (patched.state().isHopeless() || !stored.isPod()) {
            return patched;
        }
        // A pod from before a policy lacks its confinement, and that keeps it from nothing.
        ((ObjectNode) again.object().node()).withObject("/metadata/annotations").put(Pod.INJECT, "false");
        String scheduler = Text.line(
                ApiTypes.condition(stored.object(), "PodScheduled")
                        .get("message")
                        .text(),
                600);
        return Diagnosis.ofFault(webhook.ask(again).orElseThrow(), check -> false)
                .filter(found -> found.state() == State.NEVER)
                .map(found -> found.reworded(why -> why + Diagnoser.UNPATCHED))
                .orElseGet(() -> patched.reworded(
                        why -> why + (scheduler.isEmpty() ? "" : "\nThe scheduler says: " + scheduler)));
    }
}
