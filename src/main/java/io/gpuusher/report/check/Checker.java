package io.gpuusher.report.check;

import io.gpuusher.admission.Admission;
import io.gpuusher.admission.Caller;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.Verdict;
import io.gpuusher.admission.json.JudgedFields;
import io.gpuusher.admission.json.Review;
import io.gpuusher.admission.json.WorkloadReader;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.cluster.Cluster;
import io.gpuusher.cluster.ClusterFiles;
import io.gpuusher.config.CatalogFile;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.kube.ApiException;
import io.gpuusher.report.ClusterReading;
import io.gpuusher.report.Console;
import io.gpuusher.report.InstalledWebhook;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Judges the manifests in some files. */
public final class Checker {
    private final ClusterReading reading;
    private final String namespace;
    private final Function<Review, Optional<Outcome>> judge;
    private final Vocabulary vocabulary;
    private final List<Input> inputs;
    private final Map<Verdict, Integer> verdicts = new EnumMap<>(Verdict.class);
    private final Map<String, Totals.InputError> faults = new LinkedHashMap<>();
    private final List<Unjudged> unjudged = new ArrayList<>();
    private int skipped;

    /** The namespace is for objects that state none. With a webhook, that is asked, and the cluster is not read. */
    public Checker(
            List<Input> inputs,
            ClusterReading reading,
            Optional<InstalledWebhook> webhook,
            String namespace,
            Console console) {
        this.inputs = inputs;
        this.reading = reading;
        this.namespace = namespace;
        if (webhook.isPresent()) {
            judge = webhook.get()::ask;
            vocabulary = new Vocabulary(CatalogFile.load(), reading.config().overrides(), Vocabulary.Learned.NOTHING);
        } else {
            inputs.forEach(input -> anticipate(input, reading.cluster(), namespace));
            Snapshot snapshot = reading.snapshot(console);
            judge = review -> Optional.of(
                    Admission.judge(JudgedFields.under(snapshot.config()).keptOf(review), snapshot, Caller.CHECK)
                            .outcome());
            vocabulary = snapshot.inventory().vocabulary();
        }
    }

    /** A namespace or a claim may come after the pods that need it. */
    public static void anticipate(Input input, Cluster cluster, String namespace) {
        try {
            input.objects(
                    text -> cluster.kinds().anyMatch(text::contains),
                    object -> ClusterFiles.anticipate(cluster, object, namespace));
        } catch (InputException unreadable) {
            // The second reading reports it.
        }
    }

    public Totals check(Output output) {
        inputs.forEach(input -> check(input, output));
        ToIntFunction<Verdict> count = verdict -> verdicts.getOrDefault(verdict, 0);
        Totals totals = new Totals(
                List.copyOf(faults.values()),
                unjudged,
                new Totals.Summary(
                        Stream.of(Verdict.values()).mapToInt(count).sum(),
                        count.applyAsInt(Verdict.ALLOW),
                        count.applyAsInt(Verdict.WARN),
                        count.applyAsInt(Verdict.DENY),
                        skipped,
                        faults.size()));
        output.finish(totals);
        return totals;
    }

    private void check(Input input, Output output) {
        try {
            if (input.isPlainlyNoManifest()) {
                skipped++;
            } else {
                input.objects(
                        text -> true, object -> output.manifest(input.name(), object, judge(input, object, output)));
            }
        } catch (InputException e) {
            unreadable(input, e);
        }
    }

    /** Returns the patch. */
    private JsonNode judge(Input input, Field object, Output output) {
        try {
            Review review = Review.creating(object, namespace);
            if (review.kind().isEmpty() && object.get("spec").isPresent()) {
                throw object.get("kind").fault("is missing");
            }
            Optional<Outcome> outcome = WorkloadReader.read(review, object, reading.config())
                            .templates()
                            .isEmpty()
                    ? Optional.empty()
                    : judge.apply(review);
            if (outcome.isPresent()) {
                verdicts.merge(outcome.get().verdict(), 1, Integer::sum);
                output.result(Result.of(input.name(), review, outcome.get()));
                return outcome.get().patch();
            }
            skipped++;
            Unjudged.of(input.name(), review, vocabulary)
                    .filter(unused -> !reading.cluster().keeps(object))
                    .ifPresent(unjudged::add);
        } catch (InputException e) {
            unreadable(input, new InputException(e.reason(), e.line() > 0 ? e.line() : object.line()));
        } catch (ApiException e) {
            unreadable(input, new InputException("the dry run failed: " + e.reason(), object.line()));
        }
        return Json.array();
    }

    /** A file's first fault stands for all of them. */
    private void unreadable(Input input, InputException cause) {
        faults.computeIfAbsent(
                input.name(),
                file -> new Totals.InputError(
                        file,
                        cause.line(),
                        cause.reason()
                                + (cause.line() > 0 && input.hasTemplateMarkers()
                                        ? " (a template that was not rendered? Render it, or use --exclude)"
                                        : "")));
    }
}
