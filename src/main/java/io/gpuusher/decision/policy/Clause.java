package io.gpuusher.decision.policy;

import io.gpuusher.model.Requirement;
import java.util.List;
import java.util.function.Predicate;

/**
 * One thing that every affinity term of a confined pod must say.
 *
 * @param anyOf what we write; with none, no label can say it and nothing is open
 * @param alsoSaidBy a pod's own ways of saying it, which will do for a pod that we may not patch
 */
public record Clause(List<Requirement> anyOf, Predicate<Requirement> alsoSaidBy) {
    public boolean isImpliedBy(List<Requirement> all) {
        return all.stream().anyMatch(own -> anyOf.stream().anyMatch(own::implies));
    }

    public boolean isMetBy(List<Requirement> all) {
        return isImpliedBy(all) || all.stream().anyMatch(own -> own.isIn() && alsoSaidBy.test(own));
    }

    /** Whether no node can meet both this and that, whatever nodes there are. */
    public boolean contradicts(Requirement own) {
        return own.isIn()
                && anyOf.stream()
                        .allMatch(option -> option.key().equals(own.key())
                                && own.values().stream().noneMatch(option::accepts));
    }
}
