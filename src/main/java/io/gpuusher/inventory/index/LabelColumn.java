package io.gpuusher.inventory.index;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Labels;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Requirement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One label key across all candidates: who has which value, who lacks it, and for whom it is unknown. */
public final class LabelColumn {
    /** A candidate's value; failing that, the bounds on its provisioner's choice; failing those, whether it may have a value at all. */
    record Cell(@Nullable String value, List<Requirement> choices, boolean mayHaveOne) {}

    private final NavigableMap<String, BitSet> byValue = new TreeMap<>();
    private final BitSet present = new BitSet();
    private final BitSet absent = new BitSet();
    private final BitSet unknown = new BitSet();
    private final Map<List<Requirement>, BitSet> choosers = new HashMap<>();

    LabelColumn(Cells<Cell> cells) {
        cells.forEach((cell, position) -> {
            if (cell.value != null) {
                byValue.computeIfAbsent(cell.value, unused -> new BitSet()).set(position);
                present.set(position);
            } else if (cell.choices.isEmpty()) {
                (cell.mayHaveOne ? unknown : absent).set(position);
            } else {
                choosers.computeIfAbsent(cell.choices, unused -> new BitSet()).set(position);
            }
        });
    }

    static Function<Candidate, Cell> aspect(String key, Vocabulary vocabulary) {
        String alias = vocabulary.canonical(key);
        return candidate -> {
            Labels labels = candidate.labels();
            String ownKey = candidate.isNode() ? key : alias;
            String value = candidate.isNode() && key.equals(Requirement.NODE_NAME)
                    ? candidate.name()
                    : labels.fixed().get(ownKey);
            if (value != null) {
                return new Cell(value, List.of(), true);
            }
            List<Requirement> choices = labels.choices().isEmpty()
                    ? List.of()
                    : labels.choices().stream()
                            .filter(choice -> choice.key().equals(ownKey))
                            .toList();
            return new Cell(null, choices, labels.mayHaveUnlisted(ownKey, vocabulary));
        };
    }

    CandidateSet match(Requirement requirement) {

        BitSet yes = new BitSet();
        if (requirement.isIn() || requirement.operator().equals(Requirement.NOT_IN)) {
            for (String value : requirement.values()) {
                BitSet holders = byValue.get(value);
                if (holders != null) {
                    yes.or(holders);
                }
            }
            if (!requirement.isIn()) {
                yes.xor(present);
            }
        } else if (requirement.operator().equals(Requirement.EXISTS)) {
            yes.or(present);
        } else if (!requirement.acceptsAbsence()) {
            byValue.forEach((value, holders) -> {
                if (requirement.accepts(value)) {
                    yes.or(holders);
                }
            });
        }
        if (requirement.acceptsAbsence()) {
            yes.or(absent);
        }
        BitSet maybe = CandidateSet.copy(unknown);
        choosers.forEach((choices, holders) -> {
            Answer answer = canChoose(choices, requirement);
            if (answer != Answer.NO) {
                (answer == Answer.YES ? yes : maybe).or(holders);
            }
        });
        return CandidateSet.of(yes, maybe);
    }

    /** Whether a provisioner bound by {@code choices} can pick a value that meets the pod's requirement. */
    private static Answer canChoose(List<Requirement> choices, Requirement wanted) {
        Predicate<String> permitted = value -> choices.stream().allMatch(choice -> choice.accepts(value));
        for (Requirement choice : choices) {
            if (choice.operator().equals(Requirement.DOES_NOT_EXIST)) {
                return Answer.of(wanted.acceptsAbsence());
            }
            if (choice.isIn()) {
                return Answer.of(choice.values().stream().filter(permitted).anyMatch(wanted::accepts));
            }
        }
        return wanted.isIn() && wanted.values().stream().noneMatch(permitted) ? Answer.NO : Answer.MAYBE;
    }

    /** The candidates known to have exactly this value. */
    public CandidateSet holders(String value) {
        BitSet holders = byValue.get(value);
        return holders == null ? CandidateSet.NONE : CandidateSet.surely(holders);
    }

    /** Every value that a candidate is known to have, sorted. */
    public Set<String> values() {
        return Collections.unmodifiableSet(byValue.keySet());
    }

    public List<String> valuesAmong(CandidateSet candidates) {
        List<String> values = new ArrayList<>();
        byValue.forEach((value, holders) -> {
            if (candidates.intersects(CandidateSet.surely(holders))) {
                values.add(value);
            }
        });
        return values;
    }

    public int holderCount() {
        return present.cardinality();
    }

    /** Whether some of these candidates may have a value that no one lists. */
    public boolean isOpenAmong(CandidateSet candidates) {
        return candidates.intersects(CandidateSet.surely(unknown))
                || choosers.values().stream().anyMatch(holders -> candidates.intersects(CandidateSet.surely(holders)));
    }
}
