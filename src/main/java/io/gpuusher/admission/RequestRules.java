package io.gpuusher.admission;

import static java.util.stream.Collectors.toCollection;

import io.gpuusher.admission.json.Review;
import io.gpuusher.decision.Evaluation;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Finding;
import io.gpuusher.decision.message.Severity;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.Inventory;
import io.gpuusher.model.Container;
import io.gpuusher.model.Pod;
import io.gpuusher.model.Quantity;
import io.gpuusher.model.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The API server's own rules for an accelerator request. The webhook never needs them; a check of a manifest does. */
final class RequestRules {
    private RequestRules() {}

    /** The findings on a pod spec, with what the API server will refuse of it. */
    static List<Finding> appliedTo(List<Finding> findings, Review review, JudgedPod judged) {
        Evaluation evaluation = judged.evaluation();
        Inventory inventory = evaluation.context().inventory();
        Optional<Finding> invalid = review.isBuiltIn()
                ? check(evaluation.pod(), evaluation).map(finding -> finding.as(Severity.INVALID))
                : Optional.empty();
        // With no class in sight, they may just be missing from the files, or unreadable.
        Severity ofMissingClass =
                judged.template().advisory() || inventory.runtimeClasses().isEmpty()
                        ? Severity.DOUBT
                        : Severity.INVALID;
        Optional<Finding> missingClass = evaluation.demand().accelerators().isEmpty()
                ? Optional.empty()
                : checkRuntimeClass(evaluation.submitted(), inventory).map(finding -> finding.as(ofMissingClass));
        return Stream.of(
                        invalid.stream(),
                        findings.stream()
                                .filter(finding -> invalid.isEmpty()
                                        || finding.code() != invalid.get().code()),
                        missingClass.stream())
                .flatMap(each -> each)
                .collect(toCollection(ArrayList::new));
    }

    static Optional<Finding> check(Pod pod, Evaluation evaluation) {
        if (evaluation.demand().hasInvalidName() && evaluation.impossibility().isPresent()) {
            return evaluation.impossibility();
        }
        List<Explanation.Fault> faults = new ArrayList<>();
        for (Container container : pod.containers()) {
            for (String name : container.names()) {
                if (Syntax.isExtendedResource(name) && container.role() != Container.Role.OVERHEAD) {
                    fault(container, name)
                            .ifPresent(fault -> faults.add(new Explanation.Fault(
                                    Code.INVALID_REQUEST,
                                    Text.name(name) + " (from " + container.path() + ") " + fault + ".",
                                    "")));
                }
            }
        }
        String remedy =
                "The API server will refuse this. Give each container a whole number under limits, and either the same under requests or none.";
        return faults.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        Finding.of(Code.INVALID_REQUEST, () -> new Explanation(faults, List.of(), List.of(remedy))));
    }

    private static Optional<String> fault(Container container, String name) {
        Long request = container.requests().get(name);
        Long limit = container.limits().get(name);
        long amount = container.amount(name);
        if (container.role() == Container.Role.POD_LEVEL) {
            return Optional.of("cannot be set for the whole pod");
        }
        if (amount < 0) {
            return Optional.of("is negative");
        }
        if (amount % Quantity.ONE != 0 && amount != Quantity.AMPLE) {
            return Optional.of("is a fraction, " + Quantity.format(name, amount));
        }
        if (limit == null) {
            return Optional.of("has a request but no limit");
        }
        return request == null || request.equals(limit)
                ? Optional.empty()
                : Optional.of("has a request of " + Quantity.format(name, request) + " but a limit of "
                        + Quantity.format(name, limit));
    }

    /** The API server refuses a pod whose RuntimeClass does not exist. */
    private static Optional<Finding> checkRuntimeClass(Pod pod, Inventory inventory) {
        String name = pod.scheduling().runtimeClass();
        Set<String> known = new TreeSet<>(inventory.runtimeClasses().keySet());
        if (name.isEmpty() || known.contains(name)) {
            return Optional.empty();
        }
        Explanation.Fault finding = new Explanation.Fault(
                Code.INVALID_REQUEST,
                "RuntimeClass " + Text.name(name) + " (from " + pod.path() + ".runtimeClassName) was not found.",
                known.isEmpty() ? "" : "Classes: " + Text.names(known, Wording.LISTED) + ".");
        return Optional.of(Finding.of(
                Code.INVALID_REQUEST,
                () -> new Explanation(
                        List.of(finding),
                        List.of(),
                        List.of("The API server refuses pods of a class that does not exist."))));
    }
}
