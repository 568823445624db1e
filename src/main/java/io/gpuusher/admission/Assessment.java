package io.gpuusher.admission;

import io.gpuusher.config.Mode;
import io.gpuusher.decision.Decision;
import io.gpuusher.decision.Demand;
import io.gpuusher.decision.Denial;
import io.gpuusher.decision.Notice;
import io.gpuusher.input.Json;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;

/** Gathers the decisions on an object's pod specs into one outcome, under a mode. */
final class Assessment {
    private static final int WARNINGS_SHOWN = 8;

    private final Review review;
    private final Mode mode;
    private final List<Notice> warnings = new ArrayList<>();
    private final Map<String, Long> request = new TreeMap<>();
    private @Nullable Denial refusal;
    private Supplier<ArrayNode> fix = Json::array;
    private boolean fixFound;
    private ArrayNode patch = Json.array();
    private String placed = "";

    Assessment(Review review, Mode mode) {
        this.review = review;
        this.mode = mode;
    }

    /** @param binding whether a denial refuses the object, modes aside */
    void add(PodSite site, Decision decision, boolean binding) {
        Denial denial = decision.denial();
        if (denial != null) {
            if (binding && mode != Mode.WARN) {
                refusal = denial;
            } else {
                warnings.addAll(denial.explanation().warnings());
            }
            if (!fixFound) {
                fix = () -> PatchWriter.write(
                        review.object().node(), site, denial.explanation().fix());
            }
            fixFound = true;
        }
        warnings.addAll(decision.warnings());
        Demand demand = decision.demand();
        Stream.concat(demand.acceleratorNames().stream(), demand.typos().keySet().stream())
                .forEach(name -> request.merge(name, demand.amounts().getOrDefault(name, 0L), Math::max));
    }

    void warn(List<Notice> more) {
        warnings.addAll(more);
    }

    void placed(String account) {
        placed = account;
    }

    void patch(ArrayNode operations) {
        patch = operations;
    }

    Outcome outcome() {
        String asked = Text.list(
                request.entrySet().stream()
                        .map(entry -> Text.name(entry.getKey())
                                + (entry.getValue() == 0
                                        ? ""
                                        : "=" + Quantity.format(entry.getKey(), entry.getValue())))
                        .toList(),
                4);
        boolean audit = mode == Mode.AUDIT;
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
        List<Notice> shown = warnings.stream().distinct().limit(WARNINGS_SHOWN).toList();
        return new Outcome(
                audit || shown.isEmpty() ? Verdict.ALLOW : Verdict.WARN,
                mode,
                Notice.firstCode(shown),
                Notice.lines(shown),
                audit ? List.of() : shown,
                patch,
                fix,
                asked,
                placed);
    }
}
