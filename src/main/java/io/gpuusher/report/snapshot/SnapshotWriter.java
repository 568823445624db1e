package io.gpuusher.report.snapshot;

import io.gpuusher.admission.json.Review;
import io.gpuusher.cluster.Recording;
import io.gpuusher.cluster.usage.Pods;
import io.gpuusher.config.Config;
import io.gpuusher.config.WorkloadKind;
import io.gpuusher.input.Projection;
import io.gpuusher.kube.Api;
import io.gpuusher.kube.ApiException;
import io.gpuusher.kube.Listing;
import io.gpuusher.kube.Query;
import io.gpuusher.report.Console;
import io.gpuusher.report.WorkloadObjects;
import io.gpuusher.usage.PodRelations;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.JsonNode;

/** Prints a cluster as one List for {@code --cluster}, an object at a time. */
public final class SnapshotWriter {
    /** What {@code explain} reads of a template, and a judgement does not. */
    private static final Projection RELATIONS =
            Projection.of("spec(%s jobTemplate(spec(%<s)))".formatted("template(spec(" + PodRelations.FIELDS + "))"));

    private final Api api;
    private final Console console;
    private final List<String> unread = new ArrayList<>();

    public SnapshotWriter(Api api, Console console) {
        this.api = api;
        this.console = console;
    }

    /**
     * Prints the snapshot.
     *
     * @param given in place of the installed configuration, to say which kinds are workloads
     */
    public void write(boolean withPods, Optional<Config> given, InstantSource clock) {
        Recording recording = new Recording(api, withPods, clock);
        recording
                .troubles()
                .forEach(trouble ->
                        console.err().println("warning: " + trouble + ", so the snapshot leaves that unknown"));
        Config config = given.orElseGet(recording::config);
        JsonGenerator json = console.json()
                .writeStartObject()
                .writeStringProperty("apiVersion", "v1")
                .writeStringProperty("kind", "List")
                .writeArrayPropertyStart("items");
        Consumer<JsonNode> print = object -> json.writePOJO(Redaction.withoutSecrets(object));
        recording.objects().forEach(print);
        for (WorkloadKind kind : config.workloadKinds()) {
            WorkloadObjects.Type type = WorkloadObjects.Type.of(kind);
            list(type, type.query(config).plus(RELATIONS), object -> {
                if (!object.isBuiltIn()) {
                    Redaction.keepPlacement(object.object().get("spec").node(), kind);
                }
                print.accept(object.object().node());
            });
        }
        Query pods = WorkloadObjects.Type.POD.query(config);
        if (withPods) {
            list(
                    WorkloadObjects.Type.POD,
                    pods.plus(Projection.of(Pods.UNSTARTED)),
                    pod -> print.accept(pod.object().node()));
        } else {
            unread.add(pods.resource());
        }
        json.writePOJO(recording.summary(clock.instant(), unread))
                .writeEndArray()
                .writeEndObject()
                .writeRaw('\n')
                .flush();
    }

    /** A kind that may not be read is left out, and named. Any other failure ends the snapshot, which is then no whole JSON. */
    private void list(WorkloadObjects.Type type, Query query, Consumer<Review> sink) {
        try {
            Listing.of(api, query)
                    .ifPresent(listing -> listing.list(
                            object -> sink.accept(type.typed(object)),
                            (object, fault) -> type.nameUnreadable(object, fault, console)));
        } catch (ApiException e) {
            if (!e.isForbidden()) {
                throw e;
            }
            unread.add(query.resource());
            console.err().println("warning: " + query.resource() + " are left out: " + e.reason());
        }
    }
}
