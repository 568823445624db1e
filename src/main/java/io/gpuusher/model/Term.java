package io.gpuusher.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Requirements that must all hold. As in the scheduler, an empty term matches no node. */
public record Term(List<Requirement> requirements) {
    public Term and(Requirement requirement) {
        List<Requirement> more = new ArrayList<>(requirements);
        more.add(requirement);
        return new Term(more);
    }

    public boolean impliesAny(List<Requirement> options) {
        for (Requirement own : requirements) {
            if (own.impliesAny(options)) {
                return true;
            }
        }
        return false;
    }

    public boolean isEmpty() {
        return requirements.isEmpty();
    }

    /** The same choice of terms in fewer: those that differ only in the values of one {@code In} become one. */
    public static List<Term> merged(List<Term> terms) {
        List<Term> merged = terms;
        int longest =
                terms.stream().mapToInt(term -> term.requirements.size()).max().orElse(0);
        for (int at = 0; at < longest; at++) {
            merged = mergedAt(at, merged);
        }
        return merged;
    }

    private static List<Term> mergedAt(int at, List<Term> terms) {
        Map<Term, Set<String>> values = new LinkedHashMap<>();
        List<Term> merged = new ArrayList<>();
        for (Term term : terms) {
            if (at < term.requirements.size() && term.requirements.get(at).isIn()) {
                values.computeIfAbsent(term.listing(at, List.of()), unused -> new TreeSet<>())
                        .addAll(term.requirements.get(at).values());
            } else {
                merged.add(term);
            }
        }
        values.forEach((rest, listed) -> merged.add(rest.listing(at, listed)));
        return merged;
    }

    private Term listing(int at, Collection<String> values) {
        List<Requirement> changed = new ArrayList<>(requirements);
        changed.set(at, Requirement.in(requirements.get(at).key(), values));
        return new Term(changed);
    }
}
