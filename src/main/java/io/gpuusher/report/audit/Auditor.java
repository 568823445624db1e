package io.gpuusher.report.audit;

import static java.util.Comparator.comparing;

import com.google.common.collect.Iterables;
import io.gpuusher.admission.json.Review;
import io.gpuusher.diagnosis.WorkloadDiagnoser;
import io.gpuusher.kube.ApiException;
import io.gpuusher.report.ClusterReading;
import io.gpuusher.report.Console;
import io.gpuusher.report.WorkloadObjects;
import io.gpuusher.usage.ObjectRef;
import io.gpuusher.usage.Owners;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts one question to every workload and pod. A workload and its pods are one finding. */
public final class Auditor {
    private static final int PROGRESS_EVERY = 2_000;

    private final ClusterReading reading;
    private final Question question;
    private final Console console;
    private final Owners owners;

    /** By namespace, kind and name. */
    private final Map<List<String>, AuditReport.Item> findings = new HashMap<>();

    private final List<String> errors = new ArrayList<>();
    private int scanned;

    public Auditor(ClusterReading reading, Question question, Console console) {
        this.reading = reading;
        this.question = question;
        this.console = console;
        owners = reading.owners();
    }

    /** Goes through one namespace or, if that is empty, all. The pods come last, so that they can join their workloads' findings. */
    public AuditReport audit(String namespace) {
        reading.objects().workloadTypes().forEach(type -> scan(type, namespace));
        scan(WorkloadObjects.Type.POD, namespace);
        List<AuditReport.Item> sorted = findings.values().stream()
                .sorted(comparing(AuditReport.Item::namespace)
                        .thenComparing(AuditReport.Item::code)
                        .thenComparing(AuditReport.Item::kind)
                        .thenComparing(AuditReport.Item::name))
                .toList();
        long refused = sorted.stream().filter(AuditReport.Item::refused).count();
        return new AuditReport(
                sorted, errors, new AuditReport.AuditSummary(scanned, refused, sorted.size() - refused), question);
    }

    private void scan(WorkloadObjects.Type type, String namespace) {
        try {
            reading.objects().each(type, namespace, console, object -> {
                if (!WorkloadDiagnoser.hasFinished(object)) {
                    question.ask(object).ifPresent(item -> add(item, object));
                }
                if (++scanned % PROGRESS_EVERY == 0) {
                    console.err().println("scanned " + scanned + " objects...");
                }
            });
        } catch (ApiException e) {
            String fault = "cannot list " + type.plural() + ": " + e.reason();
            if (type.group().contains(".")) {
                console.err().println("warning: " + fault);
            } else {
                errors.add(fault);
            }
        }
    }

    /** A pod's finding goes to the nearest of its owners that has one, or else to its top owner. */
    private void add(AuditReport.Item item, Review object) {
        List<List<String>> chain = ObjectRef.ownerOf(object.object()).filter(unused -> object.isPod()).stream()
                .flatMap(owner -> owners.chain(item.namespace(), owner))
                .map(owner -> List.of(item.namespace(), owner.kind(), owner.name()))
                .toList();
        if (chain.isEmpty()) {
            findings.put(List.of(item.namespace(), item.kind(), item.name()), item);
        } else {
            List<String> owner =
                    chain.stream().filter(findings::containsKey).findFirst().orElse(Iterables.getLast(chain));
            findings.merge(owner, item.asPodOf(owner.get(1), owner.get(2)), AuditReport.Item::plus);
        }
    }
}
