package io.gpuusher.decision;

import io.gpuusher.inventory.Answer;
import io.gpuusher.inventory.CandidateIndex;
import io.gpuusher.inventory.Dimension;
import io.gpuusher.inventory.LabelColumn;
import io.gpuusher.inventory.Match;
import io.gpuusher.inventory.Quantity;
import io.gpuusher.inventory.Requirement;
import io.gpuusher.inventory.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Proposes edits by working back from witnesses: candidates that pass all but the relaxed steps. It keeps every condition that some
 * witness meets, and bends the others to what the witnesses have.
 */
final class Repair {
    private static final int POOLS_TRIED = 3;
    private static final int CONDITIONS_BENT = 8;

    private final Funnel funnel;
    private final Needs needs;
    private final CandidateIndex index;
    private final List<Edit> edits = new ArrayList<>();
    private Match witnesses;

    private Repair(Funnel funnel, Match witnesses) {
        this.funnel = funnel;
        this.witnesses = witnesses;
        needs = funnel.needs();
        index = needs.index();
    }

    static List<List<Edit>> proposals(Funnel funnel, Set<Step> relaxed) {
        List<Match> byTerm = funnel.passingAllBut(relaxed);
        int term = IntStream.range(0, byTerm.size())
                .boxed()
                .max(Comparator.comparing(at -> byTerm.get(at).answer()))
                .orElseThrow();
        return byTerm.get(term).isEmpty()
                ? List.of()
                : new Repair(funnel, byTerm.get(term).best()).propose(relaxed, term);
    }

    private List<List<Edit>> propose(Set<Step> relaxed, int term) {
        List<Condition> unmet = new ArrayList<>();
        Stream.concat(needs.conditions().stream(), needs.terms().get(term).stream())
                .filter(condition -> relaxed.contains(condition.step()))
                .forEach(condition -> {
                    if (!narrow(condition.match(index))) {
                        unmet.add(condition);
                    }
                });
        if (unmet.size() > CONDITIONS_BENT) {
            return List.of();
        }
        List<String> tooLarge = new ArrayList<>();
        if (relaxed.contains(Step.SIZE)) {
            needs.demand().amounts().forEach((name, amount) -> {
                if (!narrow(index.resource(name).atLeast(amount))) {
                    tooLarge.add(name);
                }
            });
        }
        boolean barred =
                relaxed.contains(Step.TAINTS) && !narrow(funnel.tolerance().unbarred(witnesses));

        bend(unmet, term);
        tooLarge.forEach(this::shrink);
        if (relaxed.contains(Step.SHARING)) {
            needs.wantedInSeveralUnits().forEach(name -> {
                if (!narrow(index.resource(name).severalUnits())) {
                    edits.addAll(Shrinking.eachTo(edited(), name, Quantity.ONE));
                }
            });
        }
        return barred ? pastTaints() : List.of(edits);
    }

    /** Keeps only the witnesses that match, unless there would be none. */
    private boolean narrow(Match match) {
        boolean some = witnesses.intersects(match);
        if (some) {
            witnesses = witnesses.and(match);
        }
        return some;
    }

    private Pod edited() {
        return needs.pod().with(edits);
    }

    private void bend(List<Condition> unmet, int position) {
        List<Term> affinity = needs.pod().scheduling().affinity();
        List<Requirement> term = new ArrayList<>(
                affinity.isEmpty() ? List.of() : affinity.get(position).requirements());
        boolean termChanged = false;
        for (Condition condition : unmet) {
            if (condition instanceof Condition.Label label && label.affinity()) {
                term.removeIf(label.requirement()::equals);
                valueFor(label.requirement())
                        .ifPresent(value ->
                                term.add(Requirement.in(label.requirement().key(), value)));
                termChanged = true;
            } else if (condition instanceof Condition.Label label) {
                edits.add(new Edit.SetSelector(
                        label.requirement().key(), valueFor(label.requirement()).orElse(null)));
            } else if (condition instanceof Condition.Ask ask) {
                // An empty annotation switches the namespace's default off.
                boolean hasDefault = needs.inventory()
                        .namespace(needs.pod().namespace())
                        .defaults()
                        .containsKey(ask.annotation());
                edits.add(new Edit.SetAnnotation(ask.annotation(), valueFor(ask).orElse(hasDefault ? "" : null)));
            } else if (condition instanceof Condition.NodeName) {
                edits.add(new Edit.DropNodeName());
            } else {
                termChanged = true;
            }
        }
        if (termChanged) {
            edits.add(term.isEmpty() ? new Edit.DropAffinity() : new Edit.ReplaceTerm(position, new Term(term)));
        }
    }

    private Optional<String> valueFor(Requirement requirement) {
        if (!requirement.isIn() && index.vocabulary().dimension(requirement.key()) == Dimension.OTHER) {
            return Optional.empty();
        }
        LabelColumn column = index.label(requirement.key());
        return pick(requirement.values(), column.valuesAmong(witnesses), column::holders);
    }

    private Optional<String> valueFor(Condition.Ask ask) {
        if (ask.dimension() == Dimension.POOL) {
            return pick(
                    ask.values(),
                    index.pools(witnesses).stream()
                            .filter(pool -> index.vocabulary().poolLabels().stream()
                                    .anyMatch(key -> index.lists(key)
                                            && index.label(key).values().contains(pool)))
                            .toList(),
                    this::membersOf);
        }
        Map<String, Match> groups = ask.dimension() == Dimension.ZONE ? index.zones() : index.models();
        List<String> names = groups.entrySet().stream()
                .filter(group -> group.getValue().intersects(witnesses))
                .map(Map.Entry::getKey)
                .toList();
        return pick(ask.values(), names, name -> groups.getOrDefault(name, Match.NONE));
    }

    private Match membersOf(String pool) {
        return Match.anyOf(
                index.vocabulary().poolLabels().stream().filter(index::lists).toList(),
                key -> index.label(key).holders(pool));
    }

    private Optional<String> pick(List<String> wanted, List<String> options, Function<String, Match> holders) {
        if (options.isEmpty()) {
            return Optional.empty();
        }
        String choice = Spelling.closest(wanted.isEmpty() ? "" : wanted.get(0), options);
        narrow(holders.apply(choice));
        return Optional.of(choice);
    }

    private void shrink(String name) {
        long largest = index.resource(name).largestAmong(witnesses);
        narrow(index.resource(name).atLeast(largest));
        edits.addAll(largest == 0 ? Fixes.renames(edited(), name, null) : Shrinking.totalTo(edited(), name, largest));
    }

    /** Naming the pool is the better way in; tolerations are for taints that naming does not lift. */
    private List<List<Edit>> pastTaints() {
        List<List<Edit>> proposals = new ArrayList<>();
        if (needs.injecting()) {
            proposals.add(edits);
            index.pools(witnesses).stream()
                    .limit(POOLS_TRIED)
                    .forEach(pool -> proposals.add(plus(Stream.of(new Edit.SetAnnotation(Pod.POOL, pool)))));
        }
        Tolerance tolerance = funnel.tolerance();
        List<CandidateIndex.Tainted> barriers = tolerance.barriersAmong(witnesses);
        int easiest = witnesses
                .positions()
                .limit(256)
                .boxed()
                .min(Comparator.comparingInt(at -> index.candidate(at).taints().size()))
                .orElseThrow();
        proposals.add(plus(barriers.stream()
                .filter(barrier -> barrier.holders().answer(easiest) != Answer.NO)
                .map(barrier -> new Edit.AddToleration(tolerance.tolerationFor(barrier.taint())))));
        return proposals;
    }

    private List<Edit> plus(Stream<? extends Edit> more) {
        return Stream.<Edit>concat(edits.stream(), more).toList();
    }
}
