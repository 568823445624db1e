package io.gpuusher.decision.context;

import io.gpuusher.decision.message.Wording;
import io.gpuusher.model.Requirement;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * One thing that every affinity term of a confined pod must say.
 *
 * @param anyOf what we write; with none, no label can say it and nothing is open
 * @param alsoSaidBy a pod's own ways of saying it, which will do for a pod that we may not patch
 * @param description what a pod's record says once this is written
 */
public record Clause(List<Requirement> anyOf, Predicate<Requirement> alsoSaidBy, String description) {
    public Clause(List<Requirement> anyOf, Predicate<Requirement> alsoSaidBy) {
        this(
                anyOf,
                alsoSaidBy,
                "selects " + anyOf.stream().map(Clause::words).collect(Collectors.joining(" or ")) + " (policy)");
    }

    private static String words(Requirement option) {
        return option.key()
                + (option.acceptsAbsence() ? "!=" : "=")
                + (option.values().isEmpty() ? "*" : Wording.joined(option.values(), "|"));
    }

    public boolean isMetBy(List<Requirement> all) {
        for (Requirement own : all) {
            if (own.impliesAny(anyOf) || (own.isIn() && alsoSaidBy.test(own))) {
                return true;
            }
        }
        return false;
    }

    /** Whether no node can meet both this and that, whatever nodes there are. */
    public boolean contradicts(Requirement own) {
        for (Requirement option : anyOf) {
            if (!option.key().equals(own.key()) || own.values().stream().anyMatch(option::accepts)) {
                return false;
            }
        }
        return own.isIn();
    }
}
