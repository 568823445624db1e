package io.gpuusher.report;

import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.Preview;
import io.gpuusher.admission.Verdict;
import io.gpuusher.admission.json.PodTemplates;
import io.gpuusher.admission.json.Review;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.config.Mode;
import io.gpuusher.decision.Decider;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.placement.Placement;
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
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Examines one existing object at a time. */
public final class Auditor {

    private static final int PROGRESS_EVERY = 2_000;

    private final Snapshot snapshot;

    private final Map<String, String> poolsOfGpuNodes;
    private int scanned;

    public Auditor(Snapshot snapshot) {
        this.snapshot = snapshot.enforcingPolicy();

        Vocabulary vocabulary = snapshot.inventory().vocabulary();
        poolsOfGpuNodes = snapshot.inventory().index().candidates().stream()
                .filter(candidate -> candidate.isNode() && candidate.capacity().hasAccelerator(vocabulary))
                .collect(Collectors.toMap(Candidate::name, node -> node.pool(vocabulary)));
    }

    /** Goes through one namespace or, if that is empty, all. */
    public AuditReport audit(ClusterReading reading, String namespace, Console console) {
        List<AuditReport.Finding> findings = new ArrayList<>();
        List<String> errors = new ArrayList<>();
        // A DaemonSet is never refused.
        Stream<ClusterReading.Type> workloads = snapshot.config().workloadKinds().stream()
                .filter(kind -> !kind.kind().equals("DaemonSet"))
                .map(ClusterReading.Type::of);
        for (ClusterReading.Type type :
                Stream.concat(Stream.of(ClusterReading.Type.POD), workloads).toList()) {
            try {
                reading.each(type, namespace, object -> {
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
        findings.sort(Comparator.comparing(AuditReport.Finding::namespace)
                .thenComparing(AuditReport.Finding::code)
                .thenComparing(AuditReport.Finding::kind)
                .thenComparing(AuditReport.Finding::name));
        long refused = findings.stream().filter(AuditReport.Finding::refused).count();
        return new AuditReport(findings, errors, new AuditReport.Summary(scanned, refused, findings.size() - refused));
    }

    private Optional<AuditReport.Finding> examine(Review object) {
        if (hasFinished(object)) {
            return Optional.empty();
        }
        Outcome outcome = Preview.under(Mode.ENFORCE, object, snapshot);
        if (outcome.verdict() == Verdict.DENY) {
            return Optional.of(new AuditReport.Finding(
                    object.namespace(), outcome.codeLabel(), object.kind(), object.name(), true, outcome.message()));
        }
        if (outcome.code()
                .filter(code -> code.isAboutTheJob() || (code.isDenial() && !object.isBuiltIn()))
                .isPresent()) {
            return Optional.of(finding(object, outcome.codeLabel(), outcome.message()));
        }
        if (outcome.code().equals(Optional.of(Code.UNVERIFIED))
                && outcome.warnings().stream()
                        .anyMatch(warning -> warning.code().isDenial())) {
            return Optional.of(finding(object, outcome.codeLabel(), outcome.message()));
        }
        if (!object.isPod() || object.isMirror()) {
            return Optional.empty();
        }
        Pod pod = PodTemplates.of(object).get(0).pod();
        if (outcome.request().isEmpty()) {
            return Optional.ofNullable(poolsOfGpuNodes.get(pod.scheduling().nodeName()))
                    .filter(pool -> pod.placer() != Pod.Placer.DAEMON_SET)
                    .map(pool -> finding(
                            object,
                            "GPU_UNUSED",
                            "On a GPU node of pool " + Text.name(pool) + ", without asking for a GPU."));
        }
        // It had no node when it was created.
        Placement whole = Decider.decide(pod.unbound(), snapshot).placement();
        Placement missing = pod.isBound() ? whole.essential() : whole;
        return missing.isEmpty() || pod.annotations().containsKey(Pod.PLACED)
                ? Optional.empty()
                : Optional.of(finding(object, "UNPATCHED", "Lacks the patch: " + missing.account() + "."));
    }

    private static boolean hasFinished(Review object) {
        return ClusterReading.hasFinished(object)
                || object.object().get("status", "conditions").items().stream()
                        .anyMatch(condition -> Set.of("Complete", "Completed", "Succeeded", "Failed")
                                        .contains(condition.get("type").text())
                                && condition.get("status").text().equals("True"));
    }

    private static AuditReport.Finding finding(Review pod, String code, String message) {
        return new AuditReport.Finding(pod.namespace(), code, pod.kind(), pod.name(), false, message);
    }
}
