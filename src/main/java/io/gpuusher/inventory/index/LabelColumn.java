package io.gpuusher.inventory.index;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.Dimension;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Labels;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Requirement;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One label key across all candidates: who has which value, who lacks it, and for whom it is unknown. */
public final class LabelColumn {
    /**
     * A candidate's value; failing that, the bounds on its provisioner's choice; failing those, whether it may have a value at all.
     *
     * @param awaited the value that a daemon is about to give it; it is also the value, if the candidate is known by it
     */
    record Cell(
            @Nullable String value,
            @Nullable Choice choice,
            boolean mayHaveOne,
            @Nullable String awaited) {
        static Cell of(String value) {
            return new Cell(value, null, true, null);
        }
    }

    /** @param sure the values known to be on offer; if absent, all those that the bounds list
     * @param free whether it is a label of the administrator's own, to which Karpenter gives any value that a pod asks for
     */
    record Choice(List<Requirement> bounds, Optional<List<String>> sure, boolean free) {
        List<String> sureValues() {
            return Requirement.accepted(
                    sure.or(() -> Requirement.listedBy(bounds)).orElse(List.of()), bounds);
        }

        /** Whether the provisioner can pick a value that meets the pod's requirement. */
        Answer answer(Requirement wanted) {
            if (bounds.stream().anyMatch(bound -> bound.operator().equals(Requirement.DOES_NOT_EXIST))) {
                return Answer.of(wanted.acceptsAbsence());
            }
            if (sureValues().stream().anyMatch(wanted::accepts)
                    || (free
                            && wanted.isIn()
                            && !Requirement.accepted(wanted.values(), bounds).isEmpty())) {
                return Answer.YES;
            }
            List<Requirement> all =
                    Stream.concat(bounds.stream(), Stream.of(wanted)).toList();
            return Requirement.listedBy(all)
                            .filter(values -> Requirement.accepted(values, all).isEmpty())
                            .isPresent()
                    ? Answer.NO
                    : Answer.MAYBE;
        }
    }

    private final NavigableMap<String, Holders> byValue = new TreeMap<>();
    private final BitSet present = new BitSet();
    private final BitSet absent = new BitSet();
    private final BitSet unknown = new BitSet();
    private final Map<Choice, BitSet> choosers = new HashMap<>();
    private final Map<String, BitSet> awaited = new HashMap<>();

    LabelColumn(Cells<Cell> cells) {
        cells.forEach((cell, position) -> {
            if (cell.value != null) {
                byValue.computeIfAbsent(cell.value, unused -> new Holders()).add(position);
                present.set(position);
            } else if (cell.choice != null) {
                choosers.computeIfAbsent(cell.choice, unused -> new BitSet()).set(position);
            } else {
                (cell.mayHaveOne ? unknown : absent).set(position);
            }
            if (cell.awaited != null) {
                awaited.computeIfAbsent(cell.awaited, unused -> new BitSet()).set(position);
            }
        });
    }

    static Function<Candidate, Cell> aspect(String key, Vocabulary vocabulary) {
        String alias = vocabulary.canonical(key);
        Catalog.LabelKeys keys = vocabulary.catalog().keys();
        Map<List<Object>, Boolean> gaps = new HashMap<>();
        boolean custom = vocabulary.isCustom(key)
                && !vocabulary.isDaemonLabel(key)
                && vocabulary.dimension(key) != Dimension.ZONE;
        return candidate -> {
            Labels labels = candidate.labels();
            String ownKey = candidate.isNode() ? key : alias;
            String value = candidate.isNode() && key.equals(Requirement.NODE_NAME)
                    ? candidate.name()
                    : labels.fixed().get(ownKey);
            if (value != null) {
                return labels.late().contains(key)
                        ? new Cell(value, null, true, value)
                        : Cell.of(candidate.isNode() ? value : spelt(value, key, keys));
            }
            if (candidate.isNode()
                    && keys.lateZones().contains(key)
                    && labels.fixed().containsKey(Vocabulary.ZONE)) {
                return new Cell(null, null, false, spelt(labels.zone(), key, keys));
            }
            List<Requirement> bounds = labels.choicesOf(ownKey);
            boolean zone = ownKey.equals(Vocabulary.ZONE);
            if (!bounds.isEmpty() || (zone && !labels.sureZones().isEmpty())) {
                return new Cell(
                        null,
                        new Choice(
                                bounds,
                                zone ? Optional.of(labels.sureZones()) : Optional.empty(),
                                custom && labels.gaps() == Labels.Gaps.PROVISIONED),
                        true,
                        null);
            }
            return new Cell(
                    null,
                    null,
                    labels.open().contains(ownKey)
                            || gaps.computeIfAbsent(
                                    List.of(labels.gaps(), labels.platform()),
                                    unused -> Labels.mayHave(ownKey, labels.gaps(), labels.platform(), vocabulary)),
                    null);
        };
    }

    /** Azure's disk driver gives a node outside any zone an empty one. */
    private static String spelt(String value, String key, Catalog.LabelKeys keys) {
        return keys.emptyWithoutZone().contains(key) && value.chars().allMatch(Character::isDigit) ? "" : value;
    }

    CandidateSet match(Requirement requirement) {

        BitSet yes = new BitSet();
        if (requirement.isIn() || requirement.operator().equals(Requirement.NOT_IN)) {
            for (String value : requirement.values()) {
                Holders holders = byValue.get(value);
                if (holders != null) {
                    holders.addTo(yes);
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
                    holders.addTo(yes);
                }
            });
        }
        if (requirement.acceptsAbsence()) {
            yes.or(absent);
        }
        BitSet maybe = CandidateSet.copy(unknown);
        choosers.forEach((choice, holders) -> {
            Answer answer = choice.answer(requirement);
            if (answer != Answer.NO) {
                (answer == Answer.YES ? yes : maybe).or(holders);
            }
        });
        awaited.forEach((value, holders) -> {
            if (!requirement.acceptsAbsence() && requirement.accepts(value)) {
                yes.andNot(holders);
                maybe.or(holders);
            }
        });
        return CandidateSet.of(yes, maybe);
    }

    /** The candidates known to have exactly this value. */
    public CandidateSet holders(String value) {
        Holders holders = byValue.get(value);
        return holders == null ? CandidateSet.NONE : CandidateSet.surely(holders.bits());
    }

    /** Every value that a candidate is known to have, sorted. */
    public Set<String> values() {
        return Collections.unmodifiableSet(byValue.keySet());
    }

    /** The values that some of these candidates have, or can surely be given, sorted. */
    public List<String> valuesAmong(CandidateSet candidates) {
        SortedSet<String> values = new TreeSet<>();
        byValue.forEach((value, holders) -> {
            if (holders.intersects(candidates)) {
                values.add(value);
            }
        });
        choosers.forEach((choice, holders) -> {
            if (candidates.intersects(CandidateSet.surely(holders))) {
                values.addAll(choice.sureValues());
            }
        });
        return List.copyOf(values);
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
