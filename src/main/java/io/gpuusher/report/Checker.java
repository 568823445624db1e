package io.gpuusher.report;

import io.fabric8.zjsonpatch.JsonPatch;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.Preview;
import io.gpuusher.admission.Verdict;
import io.gpuusher.admission.json.Review;
import io.gpuusher.admission.json.WorkloadReader;
import io.gpuusher.cluster.Cluster;
import io.gpuusher.cluster.ClusterFiles;
import io.gpuusher.input.Documents;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import io.gpuusher.input.Manifests;
import io.gpuusher.input.Text;
import io.gpuusher.input.YamlWriter;
import io.gpuusher.inventory.Snapshot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Judges the manifests in some files. */
public final class Checker {
    private record Document(String file, Field object) {}

    private final Console console;
    private final boolean echo;
    private final List<CheckReport.Result> results = new ArrayList<>();
    private final List<CheckReport.Fault> faults = new ArrayList<>();
    private final List<Unjudged> unjudged = new ArrayList<>();
    private int skipped;

    /** With {@code echo}, it prints each manifest, patched. */
    public Checker(Console console, boolean echo) {
        this.console = console;
        this.echo = echo;
    }

    /** The namespace is for objects that state none. */
    public CheckReport check(List<Path> inputs, ClusterReading reading, String namespace) {
        List<Document> documents = read(inputs);
        if (documents.isEmpty() && faults.isEmpty()) {
            console.err().println("warning: the input holds no objects");
        }
        documents.forEach(document -> ClusterFiles.anticipate(reading.cluster(), document.object, namespace));
        Snapshot snapshot = reading.snapshot(console);
        documents.forEach(document -> judge(document, reading.cluster(), snapshot, namespace));
        return new CheckReport(
                results,
                faults,
                unjudged,
                new CheckReport.Summary(
                        results.size(),
                        count(Verdict.ALLOW),
                        count(Verdict.WARN),
                        count(Verdict.DENY),
                        skipped,
                        faults.size()));
    }

    private int count(Verdict verdict) {
        return (int) results.stream()
                .filter(result -> result.outcome().verdict() == verdict)
                .count();
    }

    private List<Document> read(List<Path> inputs) {
        List<Document> documents = new ArrayList<>();
        for (Path input : inputs) {
            List<Path> files = Manifests.filesIn(input);
            if (files.isEmpty()) {
                unreadable(input.toString(), new InputException("holds no .yaml, .yml or .json file"));
            }
            for (Path file : files) {
                String name = Console.nameOf(file);
                try {
                    Documents.objects(console.read(file), object -> documents.add(new Document(name, object)));
                } catch (InputException e) {
                    unreadable(name, e);
                }
            }
        }
        return documents;
    }

    private void judge(Document document, Cluster cluster, Snapshot snapshot, String namespace) {
        JsonNode shown = document.object.node();
        try {
            Review review = Review.creating(document.object, namespace);
            if (review.kind().isEmpty() && document.object.get("spec").isPresent()) {
                throw document.object.get("kind").fault("is missing");
            }
            if (WorkloadReader.read(review, review.object(), snapshot.config())
                    .templates()
                    .isEmpty()) {
                skipped++;
                Unjudged.of(document.file, review, snapshot.inventory().vocabulary())
                        .filter(unused -> !cluster.keeps(document.object))
                        .ifPresent(unjudged::add);
            } else {
                Outcome outcome = Preview.of(review, snapshot);
                results.add(CheckReport.Result.of(document.file, review, outcome));
                shown = echo ? JsonPatch.apply(outcome.patch(), shown) : shown;
            }
        } catch (InputException e) {
            unreadable(document.file, e);
        }
        if (echo) {
            String yaml = YamlWriter.write(shown);
            console.out().print(yaml);
            if (yaml.contains("\uFFFD")) {
                console.err()
                        .println("warning: " + Text.line(document.file, 1000) + ":" + document.object.line()
                                + ": some characters are not Unicode and were replaced; save the file as UTF-8");
            }
        }
    }

    private void unreadable(String file, InputException cause) {
        faults.add(new CheckReport.Fault(file, cause.line(), cause.reason()));
    }
}
