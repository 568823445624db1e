package io.gpuusher.report.check;

import io.gpuusher.admission.Admission;
import io.gpuusher.admission.Caller;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.Verdict;
import io.gpuusher.admission.json.JudgedFields;
import io.gpuusher.admission.json.Review;
import io.gpuusher.admission.json.WorkloadReader;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.config.CatalogFile;
import io.gpuusher.decision.message.Code;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Json;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.kube.ApiException;
import io.gpuusher.report.ClusterReading;
import io.gpuusher.report.Console;
import io.gpuusher.report.InstalledWebhook;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Judges the manifests in some files. */
public final class Checker {
    private final ClusterReading reading;
    private final String namespace;
    private final Optional<InstalledWebhook> webhook;
    private final Optional<Companions> companions;
    private final Console console;

    /** What any file that bears on accelerators has in it. */
    private final Pattern acceleratorSign;

    private final Vocabulary vocabulary;
    private final List<Input> inputs;
    private final Map<Verdict, Integer> verdicts = new EnumMap<>(Verdict.class);
    private final Map<String, Totals.InputError> faults = new LinkedHashMap<>();
    private final List<Unjudged> unjudged = new ArrayList<>();
    private final Set<String> unrelated = new HashSet<>();
    private final Set<Code> codes = EnumSet.noneOf(Code.class);
    private Optional<Snapshot> snapshot;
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
        this.webhook = webhook;
        this.console = console;
        companions = webhook.isPresent()
                ? Optional.empty()
                : Optional.of(Companions.addTo(reading.cluster(), inputs, namespace, console));
        snapshot = companions.map(unused -> reading.snapshot(console));
        vocabulary = snapshot.map(read -> read.inventory().vocabulary())
                .orElseGet(() ->
                        new Vocabulary(CatalogFile.load(), reading.config().overrides(), Vocabulary.Learned.NOTHING));
        acceleratorSign = Pattern.compile(
                Stream.of(
                                List.of("gpu", "accelerator", "resourceClaim"),
                                vocabulary.acceleratorNames(),
                                vocabulary.configuredAcceleratorPrefixes())
                        .flatMap(List::stream)
                        .map(Pattern::quote)
                        .collect(Collectors.joining("|")),
                Pattern.CASE_INSENSITIVE);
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
                        faults.size()),
                codes);
        output.finish(totals);
        return totals;
    }

    private void check(Input input, Output output) {
        try {
            if (input.isPlainlyNoManifest()) {
                skipped++;
            } else if (input.isKustomizePatch()) {
                skipped++;
                console.err()
                        .println("note: " + Text.line(input.name(), 1000)
                                + " is a kustomize patch, and is not judged; check the output of kustomize build");
            } else {
                if (companions.isPresent() && companions.get().turnTo(input)) {
                    snapshot = Optional.of(reading.snapshot());
                }
                input.objectsWithSources((object, source) ->
                        output.manifest(input.name(), object, judge(input, source, object, output)));
            }
        } catch (InputException e) {
            unreadable(input, e);
        }
    }

    /** Returns the patch. */
    private JsonNode judge(Input input, String source, Field object, Output output) {
        try {
            Review review = Review.creating(object, namespace);
            if (review.kind().isEmpty() && object.get("spec").isPresent()) {
                throw object.get("kind").fault("is missing");
            }
            Optional<Outcome> outcome = WorkloadReader.readRendered(review, reading.config())
                            .templates()
                            .isEmpty()
                    ? Optional.empty()
                    : outcome(review);
            if (outcome.isPresent()) {
                verdicts.merge(outcome.get().verdict(), 1, Integer::sum);
                outcome.get().findings().forEach(finding -> codes.add(finding.code()));
                output.result(Result.of(input.name(), source, review, outcome.get()));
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

    private Optional<Outcome> outcome(Review review) {
        return snapshot.map(read -> Admission.judge(
                                JudgedFields.under(read.config()).keptOf(review), read, Caller.CHECK)
                        .outcome())
                .or(() -> webhook.flatMap(installed -> installed.ask(review)));
    }

    /** A file's first fault stands for all of them. In a folder, one that names no accelerator is someone else's business. */
    private void unreadable(Input input, InputException cause) {
        if (input.isUnrelatedTo(acceleratorSign)) {
            if (unrelated.add(input.name())) {
                skipped++;
                console.err()
                        .println("note: " + Text.line(cause.in(input.name()).reason(), 1000)
                                + "; it names no accelerator, and is skipped");
            }
            return;
        }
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
