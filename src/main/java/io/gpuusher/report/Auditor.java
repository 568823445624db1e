package io.gpuusher.report;

import io.gpuusher.admission.Admission;
import io.gpuusher.admission.Caller;
import io.gpuusher.admission.Judgement;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.Verdict;
import io.gpuusher.admission.json.Review;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Severity;
import io.gpuusher.decision.placement.PodPatch;
import io.gpuusher.diagnosis.WorkloadDiagnoser;
import io.gpuusher.input.Field;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Snapshot;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.kube.ApiException;
import io.gpuusher.model.Pod;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Examines one existing object at a time. */
public final class Auditor {

    private static final int PROGRESS_EVERY = 2_000;

    private final Snapshot snapshot;

    private final Map<String, String> poolsOfGpuNodes;
    private int scanned;

    public Auditor(Snapshot snapshot) {
        this.snapshot = snapshot;

        Vocabulary vocabulary = snapshot.inventory().vocabulary();
        poolsOfGpuNodes = snapshot.inventory().index().candidates().stream()
                .filter(candidate -> candidate.isNode() && candidate.capacity().hasAccelerator(vocabulary))
                .collect(Collectors.toMap(Candidate::name, node -> node.pool(vocabulary)));
    }

    /** Goes through one namespace or, if that is empty, all. */
    public AuditReport audit(ClusterReading reading, String namespace, Console console) {
        List<AuditReport.Item> findings = new ArrayList<>();
        List<String> errors = new ArrayList<>();
        // A DaemonSet is never refused.
        Stream<WorkloadObjects.Type> workloads = snapshot.config().workloadKinds().stream()
                .filter(kind -> !kind.kind().equals("DaemonSet"))
                .map(WorkloadObjects.Type::of);
        for (WorkloadObjects.Type type :
                Stream.concat(Stream.of(WorkloadObjects.Type.POD), workloads).toList()) {
            try {
                reading.objects().each(type, namespace, console, object -> {
                    examine(object).ifPresent(findings::add);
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
        findings.sort(Comparator.comparing(AuditReport.Item::namespace)
                .thenComparing(AuditReport.Item::code)
                .thenComparing(AuditReport.Item::kind)
                .thenComparing(AuditReport.Item::name));
        long refused = findings.stream().filter(AuditReport.Item::refused).count();
        return new AuditReport(
                findings, errors, new AuditReport.AuditSummary(scanned, refused, findings.size() - refused));
    }

    private Optional<AuditReport.Item> examine(Review object) {
        if (WorkloadDiagnoser.hasFinished(object)) {
            return Optional.empty();
        }
        Judgement judgement = Admission.judge(object, snapshot, Caller.AUDIT);
        Outcome outcome = judgement.outcome();
        if (outcome.verdict() == Verdict.DENY) {
            return Optional.of(new AuditReport.Item(
                    object.namespace(), outcome.codeLabel(), object.kind(), object.name(), true, outcome.message()));
        }
        boolean placedAlready =
                object.isPod() && object.object().get("spec", "nodeName").isPresent();
        if (!placedAlready
                && outcome.findings().stream()
                        .map(Finding::severity)
                        .anyMatch(severity ->
                                severity.meansNever() || severity == Severity.STALL || severity == Severity.LIKELY)) {
            return Optional.of(finding(object, outcome.codeLabel(), outcome.message()));
        }
        if (!object.isPod() || judgement.pods().isEmpty()) {
            return Optional.empty();
        }
        Evaluation evaluation = judgement.pods().get(0).evaluation();
        Pod pod = evaluation.submitted();
        if (outcome.request().isEmpty()) {
            return Optional.ofNullable(poolsOfGpuNodes.get(pod.scheduling().nodeName()))
                    .filter(pool -> pod.placer() != Pod.Placer.DAEMON_SET)
                    .map(pool -> finding(
                            object,
                            "GPU_UNUSED",
                            "On a GPU node of pool " + Text.name(pool) + ", without asking for a GPU."));
        }
        PodPatch missing = pod.isPatched()
                ? PodPatch.NONE
                : pod.isBound() ? patchAtCreation(object).essential() : evaluation.patch();
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of(finding(object, "UNPATCHED", "Lacks the patch: " + missing.description() + "."));
    }

    private static AuditReport.Item finding(Review pod, String code, String message) {
        return new AuditReport.Item(pod.namespace(), code, pod.kind(), pod.name(), false, message);
    }

    /** A pod had no node when it was created. */
    private PodPatch patchAtCreation(Review bound) {
        ObjectNode pod = ((ObjectNode) bound.object().node()).deepCopy();
        pod.withObject("/spec").remove("nodeName");
        return Admission.judge(Review.creating(Field.root(pod), bound.namespace()), snapshot, Caller.AUDIT)
                .pods()
                .get(0)
                .evaluation()
                .patch();
    }
}
