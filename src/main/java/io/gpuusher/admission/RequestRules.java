package io.gpuusher.admission;

import io.gpuusher.decision.Decision;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Denial;
import io.gpuusher.decision.message.Explanation;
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

/** The API server's own rules for an accelerator request. The webhook never needs them; a check of a manifest does. */
final class RequestRules {
    private RequestRules() {}

    static Optional<Denial> check(Pod pod, Decision decision) {
        Denial denial = decision.denial();
        if (denial != null && decision.demand().hasInvalidName()) {
            return Optional.of(denial);
        }
        List<Explanation.Finding> findings = new ArrayList<>();
        for (Container container : pod.containers()) {
            for (String name : container.names()) {
                if (Syntax.isExtendedResource(name) && container.role() != Container.Role.OVERHEAD) {
                    fault(container, name)
                            .ifPresent(fault -> findings.add(new Explanation.Finding(
                                    Code.INVALID_REQUEST,
                                    Text.name(name) + " (from " + container.path() + ") " + fault + ".",
                                    "")));
                }
            }
        }
        String remedy =
                "The API server will refuse this. Give each container a whole number under limits, and either the same under requests or none.";
        return findings.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new Denial(Code.INVALID_REQUEST, () -> new Explanation(findings, List.of(), List.of(remedy))));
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
    static Optional<Denial> checkRuntimeClass(Pod pod, Inventory inventory) {
        String name = pod.scheduling().runtimeClass();
        Set<String> known = new TreeSet<>(inventory.runtimeClasses().keySet());
        if (name.isEmpty() || known.contains(name)) {
            return Optional.empty();
        }
        Explanation.Finding finding = new Explanation.Finding(
                Code.INVALID_REQUEST,
                "RuntimeClass " + Text.name(name) + " (from " + pod.path() + ".runtimeClassName) was not found.",
                known.isEmpty() ? "" : "Classes: " + Text.names(known, Wording.LISTED) + ".");
        return Optional.of(new Denial(
                Code.INVALID_REQUEST,
                () -> new Explanation(
                        List.of(finding),
                        List.of(),
                        List.of("The API server refuses pods of a class that does not exist."))));
    }
}
