package io.gpuusher.admission;

import com.google.common.collect.Iterables;
import io.gpuusher.admission.json.PatchWriter;
import io.gpuusher.admission.json.PodTemplate;
import io.gpuusher.admission.json.Review;
import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Warning;
import io.gpuusher.input.Json;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Basis;
import io.gpuusher.model.PodEdit;
import io.gpuusher.model.Quantity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;

/**
 * All that is found on one object, before any mode is applied.
 *
 * @param pods those of its pod specs that were judged
 * @param findings the gravest first
 * @param placed a description of what was, or in audit mode would be, added
 * @param basis what must be current for this to stand, if anything must
 */
public record Judgement(
        Review review,
        Modes modes,
        List<JudgedPod> pods,
        List<Finding> findings,
        ArrayNode patch,
        String placed,
        Optional<Basis> basis) {
    private static final int WARNINGS_SHOWN = 8;

    public Judgement {
        findings = findings.size() < 2
                ? findings
                : findings.stream().sorted(Finding.GRAVEST_FIRST).toList();
    }

    static Judgement saying(Review review, Modes modes, List<Finding> findings) {
        return new Judgement(review, modes, List.of(), findings, Json.array(), "", Optional.empty());
    }

    /** The same with only these findings. */
    public Judgement finding(List<Finding> some) {
        return new Judgement(review, modes, pods, some, patch, placed, basis);
    }

    Judgement patching(ArrayNode operations) {
        return new Judgement(review, modes, pods, findings, operations, placed, basis);
    }

    /** The answer, with the modes applied. */
    public Outcome outcome() {
        Modes.Ruling ruling = modes.apply(findings);
        boolean refusable = !ruling.denials().isEmpty();
        List<Warning> warnings = refusable ? List.of() : lines(ruling.warnings());
        String message = refusable
                ? Explanation.merged(ruling.denials().stream()
                                .map(Finding::explanation)
                                .toList())
                        .message()
                : Warning.lines(warnings);
        List<Finding> leading = refusable ? ruling.denials() : ruling.warnings();
        return new Outcome(
                ruling.verdict(),
                ruling.mode(),
                findings,
                leading.isEmpty()
                        ? Optional.empty()
                        : Optional.of(leading.get(0).code()),
                message,
                ruling.verdict() == Verdict.WARN ? warnings : List.of(),
                patch,
                () -> fix(ruling.denials()),
                request(),
                placed,
                refusable);
    }

    /** As warnings, however they are ruled on. */
    public static List<Warning> lines(List<Finding> findings) {
        return findings.isEmpty()
                ? List.of()
                : findings.stream()
                        .flatMap(finding -> finding.explanation().warnings().stream())
                        .distinct()
                        .limit(WARNINGS_SHOWN)
                        .toList();
    }

    private ArrayNode fix(List<Finding> denials) {
        Map<PodTemplate, List<PodEdit>> fixes = new LinkedHashMap<>();
        for (JudgedPod pod : pods) {
            Stream.concat(
                            denials.stream(),
                            findings.stream()
                                    .filter(finding -> finding.severity().meansNever()
                                            && !finding.explanation().fix().isEmpty()))
                    .filter(finding ->
                            finding.template().equals(pod.template().pod().path()))
                    .findFirst()
                    .ifPresent(finding -> fixes.put(
                            pod.template(),
                            pod.template().writable(finding.explanation().fix())));
        }
        return PatchWriter.write(review.object().node(), fixes);
    }

    private String request() {
        Map<String, Long> largest = new TreeMap<>();
        for (JudgedPod pod : pods) {
            ResourceDemand demand = pod.evaluation().demand();
            Iterables.concat(demand.acceleratorNames(), demand.typos().keySet())
                    .forEach(name -> largest.merge(name, demand.amount(name), Math::max));
        }
        List<String> asked = new ArrayList<>();
        largest.forEach((name, amount) ->
                asked.add(Text.name(name) + (amount == 0 ? "" : "=" + Quantity.format(name, amount))));
        return Text.list(asked, 4);
    }
}
