package io.gpuusher.decision.filter;

import io.gpuusher.catalog.Dimension;
import io.gpuusher.decision.demand.NodeConstraint;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.demand.Spelling;
import io.gpuusher.inventory.index.CandidateIndex;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.inventory.index.LabelColumn;
import io.gpuusher.model.Pod;
import io.gpuusher.model.PodEdit;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A fix under construction: the candidates that it aims at, and the edits that the filters have made so far. */
public final class Relaxation {
    private static final int CONSTRAINTS_RELAXED = 8;

    private final PodConstraints constraints;
    private final int term;
    private final int wantedGib;
    private final List<PodEdit> edits = new ArrayList<>();
    private final List<List<PodEdit>> endings = new ArrayList<>();
    private @Nullable List<Requirement> changedTerm;
    private CandidateSet targets;
    private int termChangedAt;
    private int relaxedCount;

    private Relaxation(PodConstraints constraints, int term, CandidateSet targets, int wantedGib) {
        this.wantedGib = wantedGib;
        this.constraints = constraints;
        this.term = term;
        this.targets = targets;
    }

    /** Works back from the candidates that pass all but the relaxed filters. What is proposed has yet to be confirmed. */
    public static List<List<PodEdit>> proposals(Funnel funnel, Set<Filter> relaxed) {
        List<CandidateSet> byTerm = funnel.passingAllBut(relaxed);
        int term = IntStream.range(0, byTerm.size())
                .boxed()
                .max(Comparator.comparing(at -> byTerm.get(at).answer()))
                .orElseThrow();
        if (byTerm.get(term).isEmpty()) {
            return List.of();
        }
        Relaxation fix =
                new Relaxation(funnel.constraints(), term, byTerm.get(term).best(), funnel.wantedGib());
        if (fix.wantedGib > 0) {
            fix.narrow(fix.index().withGpuMemory(fix.wantedGib));
        }
        List<Filter> filters = Funnel.FILTERS.stream().filter(relaxed::contains).toList();
        filters.forEach(filter -> filter.narrow(fix));
        filters.forEach(filter -> filter.relax(fix));
        return fix.relaxedCount > CONSTRAINTS_RELAXED ? List.of() : fix.finished();
    }

    private List<List<PodEdit>> finished() {
        if (changedTerm != null) {
            edits.add(
                    termChangedAt,
                    changedTerm.isEmpty()
                            ? new PodEdit.DropAffinity()
                            : new PodEdit.ReplaceTerm(term, new Term(changedTerm)));
        }
        return endings.isEmpty()
                ? List.of(edits)
                : endings.stream()
                        .map(ending ->
                                Stream.concat(edits.stream(), ending.stream()).toList())
                        .toList();
    }

    PodConstraints constraints() {
        return constraints;
    }

    CandidateIndex index() {
        return constraints.index();
    }

    int wantedGib() {
        return wantedGib;
    }

    CandidateSet targets() {
        return targets;
    }

    Stream<NodeConstraint> nodeConstraints() {
        return Stream.concat(constraints.nodeConstraints().stream(), constraints.terms().get(term).stream());
    }

    Pod edited() {
        return constraints.pod().with(edits);
    }

    /** Keeps only the targets among these, unless there would be none. */
    boolean narrow(CandidateSet wanted) {
        boolean some = targets.intersects(wanted);
        targets = some ? targets.and(wanted) : targets;
        return some;
    }

    void add(List<PodEdit> more) {
        edits.addAll(more);
    }

    /** One of several ways to finish, best first. */
    void offer(List<PodEdit> ending) {
        endings.add(ending);
    }

    /** Changes a constraint to a value that some target has, or else removes it. */
    void relax(NodeConstraint constraint) {
        relax(constraint, value -> true);
    }

    void relax(NodeConstraint constraint, Predicate<String> usable) {
        if (++relaxedCount > CONSTRAINTS_RELAXED) {
            return;
        }
        if (constraint instanceof NodeConstraint.Label label && label.affinity()) {
            List<Requirement> requirements = changedTerm();
            requirements.removeIf(label.requirement()::equals);
            valueFor(label.requirement(), usable)
                    .ifPresent(value ->
                            requirements.add(Requirement.in(label.requirement().key(), value)));
        } else if (constraint instanceof NodeConstraint.Label label) {
            edits.add(new PodEdit.SetSelector(
                    label.requirement().key(),
                    valueFor(label.requirement(), usable).orElse(null)));
        } else if (constraint instanceof NodeConstraint.Ask ask) {
            // An empty annotation switches the namespace's default off.
            boolean hasDefault = constraints
                    .inventory()
                    .namespace(constraints.pod().namespace())
                    .defaults()
                    .containsKey(ask.annotation());
            edits.add(new PodEdit.SetAnnotation(
                    ask.annotation(), valueFor(ask, usable).orElse(hasDefault ? "" : null)));
        } else if (constraint instanceof NodeConstraint.NodeName) {
            edits.add(new PodEdit.DropNodeName());
        } else if (constraint instanceof NodeConstraint.EmptyTerm) {
            changedTerm = changedTerm();
        }
    }

    private List<Requirement> changedTerm() {
        if (changedTerm == null) {
            termChangedAt = edits.size();
            changedTerm = new ArrayList<>(
                    constraints.pod().scheduling().affinity().get(term).requirements());
        }
        return changedTerm;
    }

    private Optional<String> valueFor(Requirement requirement, Predicate<String> usable) {
        if (!requirement.isIn() && index().vocabulary().dimension(requirement.key()) == Dimension.OTHER) {
            return Optional.empty();
        }
        LabelColumn column = index().label(requirement.key());
        return pick(
                requirement.values(),
                column.valuesAmong(targets).stream()
                        .filter(value ->
                                usable.test(value) && !index().vocabulary().isState(requirement.key(), value))
                        .toList(),
                value -> index().match(Requirement.in(requirement.key(), value)));
    }

    private Optional<String> valueFor(NodeConstraint.Ask ask, Predicate<String> usable) {
        if (ask.annotation().equals(Pod.SPOT)) {
            return Optional.of("allow");
        }
        if (ask.annotation().equals(Pod.MIN_MEMORY)) {
            return Optional.of(index().leastGpuMemory(targets))
                    .filter(gib -> gib > 0)
                    .map(gib -> gib + "Gi");
        }
        if (ask.dimension() == Dimension.POOL) {
            List<String> nameable = index().pools(targets).stream()
                    .filter(pool -> !membersOf(pool).isEmpty())
                    .toList();
            return pick(ask.named(), nameable, this::membersOf);
        }
        Map<String, CandidateSet> groups = ask.dimension() == Dimension.ZONE ? index().zones() : index().models();
        return pick(
                ask.named(),
                CandidateIndex.among(groups, targets).stream().filter(usable).toList(),
                name -> groups.getOrDefault(name, CandidateSet.NONE));
    }

    private CandidateSet membersOf(String pool) {
        return CandidateSet.anyOf(
                index().vocabulary().poolLabels().stream()
                        .filter(index()::lists)
                        .toList(),
                key -> index().label(key).holders(pool));
    }

    private Optional<String> pick(List<String> wanted, List<String> options, Function<String, CandidateSet> holders) {
        if (options.isEmpty()) {
            return Optional.empty();
        }
        String choice = Spelling.closest(wanted.isEmpty() ? "" : wanted.get(0), options);
        narrow(holders.apply(choice));
        return Optional.of(choice);
    }
}
