package io.gpuusher.admission;

import io.gpuusher.admission.json.PatchWriter;
import io.gpuusher.admission.json.PodTemplate;
import io.gpuusher.admission.json.Review;
import io.gpuusher.config.Mode;
import io.gpuusher.decision.Decision;
import io.gpuusher.decision.demand.ResourceDemand;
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
import java.util.function.Supplier;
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
            fixes.put(template, denial.explanation().fix());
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

    void warn(List<Warning> more) {
        warnings.addAll(more);
    }

    void placed(String account) {
        placed = account;
    }

    void patch(ArrayNode operations) {
        patch = operations;
    }

    Outcome build() {
        String asked = Text.list(
                request.entrySet().stream()
                        .map(entry -> Text.name(entry.getKey())
                                + (entry.getValue() == 0
                                        ? ""
                                        : "=" + Quantity.format(entry.getKey(), entry.getValue())))
                        .toList(),
                4);
        boolean audit = mode == Mode.AUDIT;
        Supplier<ArrayNode> fix = () -> PatchWriter.write(review.object().node(), fixes);
        if (refusal != null) {
            return new Outcome(
                    audit ? Verdict.ALLOW : Verdict.DENY,
                    mode,
                    Optional.of(refusal.code()),
                    refusal.explanation().message(),
                    List.of(),
                    patch,
                    fix,
                    asked,
                    placed);
        }
        List<Warning> shown = warnings.stream().distinct().limit(WARNINGS_SHOWN).toList();
        return new Outcome(
                audit || shown.isEmpty() ? Verdict.ALLOW : Verdict.WARN,
                mode,
                Warning.firstCode(shown),
                Warning.lines(shown),
                audit ? List.of() : shown,
                patch,
                fix,
                asked,
                placed);
    }
}
