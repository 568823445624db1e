package io.gpuusher.admission;

import io.gpuusher.admission.json.PatchWriter;
import io.gpuusher.admission.json.PodTemplate;
import io.gpuusher.admission.json.Review;
import io.gpuusher.config.Mode;
import io.gpuusher.decision.Decision;
import io.gpuusher.decision.PolicyStage;
import io.gpuusher.decision.demand.ResourceDemand;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Denial;
import io.gpuusher.decision.message.Warning;
import io.gpuusher.input.Json;
import io.gpuusher.input.Text;
import io.gpuusher.model.PodEdit;
import io.gpuusher.model.Quantity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;

/** Gathers the decisions on an object's pod specs into one outcome, under a mode. */
final class OutcomeBuilder {
    private static final int WARNINGS_SHOWN = 8;

    private final Review review;
    private final Mode mode;
    private final List<Warning> warnings = new ArrayList<>();
    private final Map<String, Long> request = new TreeMap<>();
    private final List<PolicyStage.Ruling> rulings = new ArrayList<>();
    private @Nullable Denial refusal;
    private final Map<PodTemplate, List<PodEdit>> fixes = new LinkedHashMap<>();
    private ArrayNode patch = Json.array();
    private String placed = "";

    OutcomeBuilder(Review review, Mode mode) {
        this.review = review;
        this.mode = mode;
    }

    OutcomeBuilder add(PodTemplate template, Decision decision) {
        Denial denial = decision.denial();
        if (denial != null) {
            if (decision.binding() && mode != Mode.WARN) {
                refusal = denial;
            } else {
                warnings.addAll(denial.explanation().warnings());
            }
            fixes.put(template, template.writable(denial.explanation().fix()));
        }
        warnings.addAll(decision.everyWarning());
        ResourceDemand demand = decision.demand();
        if (!demand.accelerators().isEmpty()) {
            warnings.addAll(template.misplaced(review));
        }
        Stream.concat(demand.acceleratorNames().stream(), demand.typos().keySet().stream())
                .forEach(name -> request.merge(name, demand.amount(name), Math::max));
        return this;
    }

    OutcomeBuilder ruled(PodTemplate template, List<PolicyStage.Ruling> more) {
        rulings.addAll(more);
        more.stream()
                .filter(PolicyStage.Ruling::refuses)
                .findFirst()
                .ifPresent(ruling -> fixes.put(
                        template,
                        template.writable(ruling.denial().explanation().fix())));
        return this;
    }

    void warn(List<Warning> more) {
        warnings.addAll(more);
    }

    /** Findings on the pods together are sure, so they come before any doubt about each. */
    void lead(List<Denial> findings) {
        int at = (int) warnings.stream()
                .takeWhile(warning -> warning.code().isDenial())
                .count();
        warnings.addAll(
                at,
                findings.stream()
                        .flatMap(finding -> finding.explanation().warnings().stream())
                        .toList());
    }

    /** For a finding that is among the warnings already. */
    void refuse(Denial denial) {
        if (refusal == null && mode != Mode.WARN) {
            refusal = denial;
        }
    }

    void placed(String account) {
        placed = account;
    }

    void patch(ArrayNode operations) {
        patch = operations;
    }

    /** The policy's modes are its own. A finding in audit mode is recorded only if there is nothing that the pod's author will be told. */
    Outcome build() {
        Optional<Denial> breach = breaches(Mode.ENFORCE).findFirst();
        if (breach.isPresent() || (refusal != null && mode == Mode.ENFORCE)) {
            return denied(breach.or(() -> Optional.ofNullable(refusal)).orElseThrow(), Mode.ENFORCE);
        }
        List<Warning> onTrial = breaches(Mode.WARN)
                .flatMap(denial -> denial.explanation().warnings().stream())
                .toList();
        List<Warning> shown =
                shown(Stream.concat(onTrial.stream(), mode == Mode.AUDIT ? Stream.empty() : warnings.stream()));
        if (!shown.isEmpty()) {
            return outcome(
                    Verdict.WARN,
                    onTrial.isEmpty() ? mode : Mode.WARN,
                    Warning.firstCode(shown),
                    Warning.lines(shown),
                    shown);
        }
        List<Warning> unsaid = shown(warnings.stream());
        return breaches(Mode.AUDIT)
                .findFirst()
                .or(() -> Optional.ofNullable(refusal))
                .map(denial -> denied(denial, Mode.AUDIT))
                .orElseGet(() ->
                        outcome(Verdict.ALLOW, mode, Warning.firstCode(unsaid), Warning.lines(unsaid), List.of()));
    }

    private Stream<Denial> breaches(Mode under) {
        return rulings.stream().filter(ruling -> ruling.mode() == under).map(PolicyStage.Ruling::denial);
    }

    private static List<Warning> shown(Stream<Warning> all) {
        return all.distinct().limit(WARNINGS_SHOWN).toList();
    }

    private Outcome denied(Denial denial, Mode under) {
        return outcome(
                under == Mode.AUDIT ? Verdict.ALLOW : Verdict.DENY,
                under,
                Optional.of(denial.code()),
                denial.explanation().message(),
                List.of());
    }

    private Outcome outcome(Verdict verdict, Mode under, Optional<Code> code, String message, List<Warning> shown) {
        String asked = Text.list(
                request.entrySet().stream()
                        .map(entry -> Text.name(entry.getKey())
                                + (entry.getValue() == 0
                                        ? ""
                                        : "=" + Quantity.format(entry.getKey(), entry.getValue())))
                        .toList(),
                4);
        return new Outcome(
                verdict,
                under,
                code,
                message,
                shown,
                patch,
                () -> PatchWriter.write(review.object().node(), fixes),
                asked,
                placed,
                verdict == Verdict.DENY
                        || (under == Mode.AUDIT
                                && (refusal != null
                                        || breaches(Mode.AUDIT).findAny().isPresent())));
    }
}
