package io.gpuusher.decision.filter;

import static java.util.stream.Collectors.toSet;

import io.gpuusher.catalog.Dimension;
import io.gpuusher.catalog.MachineType;
import io.gpuusher.catalog.Machines;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.decision.demand.NodeConstraint;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Explanation;
import io.gpuusher.decision.message.Wording;
import io.gpuusher.input.Text;
import io.gpuusher.inventory.index.CandidateSet;
import io.gpuusher.model.Pod;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** Runs the candidates through the filters. Each affinity term keeps its own survivors, since one term must pass them all. */
public final class Funnel {
    /** In order. The first that leaves no candidate names the denial. */
    public static final List<Filter> FILTERS = List.of(
            new AcceleratorFilter(),
            new ModelFilter(),
            DeviceFilter.inKind(),
            new NodeFilter(),
            new ZoneFilter(),
            new VolumeFilter(),
            new SizeFilter(),
            DeviceFilter.inNumber(),
            new PolicyFilter(),
            new TaintFilter(),
            new SharingFilter(),
            new MinValuesFilter());

    /** A filter, the candidates that entered it, and those that it left. */
    public record Stage(Filter filter, CandidateSet entered, CandidateSet left) {}

    private final PodConstraints constraints;
    private final List<Stage> stages = new ArrayList<>();
    private final List<Stage> faults = new ArrayList<>();

    public Funnel(PodConstraints constraints) {
        this.constraints = constraints;
        CandidateSet entered = constraints.candidates();
        List<CandidateSet> survivors = Collections.nCopies(constraints.terms().size(), entered);
        for (Filter filter : FILTERS) {
            if (!filter.appliesTo(constraints)) {
                continue;
            }
            List<CandidateSet> next = apply(filter, survivors, entered);
            Stage stage = new Stage(filter, entered, union(next));
            stages.add(stage);
            // A filter that leaves nothing is passed over, so that the later ones can show faults of their own.
            if (stage.left.isEmpty()) {
                faults.add(stage);
            } else {
                survivors = next;
                entered = stage.left;
            }
            if (constraints.offering().isEmpty()) {
                break;
            }
        }
        if (!faults.isEmpty()) {
            blameUnmetSelector();
        }
    }

    /**
     * A mistyped selector may leave only pools that we know too little of, which then fail a later step. The selector is a fault too, and is the first if
     * those pools merely have a taint.
     */
    private void blameUnmetSelector() {
        for (Stage stage : stages.subList(0, stages.indexOf(faults.get(0)))) {
            if (stage.filter instanceof ConstraintFilter selecting
                    && selecting.passesOnlyByDoubt(constraints, stage.entered)) {
                faults.add(
                        failsFirstAt(TaintFilter.class) ? 0 : faults.size(),
                        new Stage(selecting, stage.entered.best(), CandidateSet.NONE));
            }
        }
    }

    private List<CandidateSet> apply(Filter filter, List<CandidateSet> byTerm, CandidateSet entered) {
        CandidateSet kept = filter.keep(constraints, entered);
        List<CandidateSet> next = new ArrayList<>(byTerm.size());
        for (int term = 0; term < byTerm.size(); term++) {
            next.add(filter.keep(
                    constraints,
                    constraints.terms().get(term),
                    byTerm.size() == 1 ? kept : kept.and(byTerm.get(term))));
        }
        return next;
    }

    private static CandidateSet union(List<CandidateSet> byTerm) {
        return CandidateSet.anyOf(byTerm, term -> term);
    }

    public PodConstraints constraints() {
        return constraints;
    }

    public List<Stage> stages() {
        return stages;
    }

    public List<Stage> faults() {
        return faults;
    }

    public boolean failsAt(Class<? extends Filter> filter) {
        return faults.stream().anyMatch(fault -> filter.isInstance(fault.filter));
    }

    public boolean failsFirstAt(Class<? extends Filter> filter) {
        return !faults.isEmpty() && filter.isInstance(faults.get(0).filter);
    }

    public List<Explanation.Fault> explainFaults() {
        return faults.stream()
                .map(fault -> fault.filter.explain(this, fault.entered))
                .distinct()
                .toList();
    }

    /** The candidates that the pod can run on, if there are no faults. */
    public CandidateSet remaining() {
        return stages.get(stages.size() - 1).left;
    }

    /** For each term, the candidates that pass every filter but the relaxed ones. */
    public List<CandidateSet> passingAllBut(Set<Filter> relaxed) {
        List<CandidateSet> byTerm = Collections.nCopies(constraints.terms().size(), constraints.candidates());
        for (Filter filter : FILTERS) {
            byTerm = relaxed.contains(filter) || !filter.appliesTo(constraints)
                    ? byTerm
                    : apply(filter, byTerm, union(byTerm));
        }
        return byTerm;
    }

    /** For messages: the model, where the pod names one that exists; otherwise its accelerators. */
    String subject() {
        Stream<NodeConstraint> always = constraints.terms().size() == 1
                ? constraints.everyConstraint()
                : constraints.nodeConstraints().stream();
        return always.filter(constraint -> constraint.topic() == NodeConstraint.Topic.MODEL
                        && !failsAt(ModelFilter.class)
                        && !(constraint instanceof NodeConstraint.Ask ask
                                && ask.annotation().equals(Pod.MIN_MEMORY)))
                .map(NodeConstraint::named)
                .filter(names -> !names.isEmpty())
                .map(names -> Wording.joined(names.stream().map(Text::name).toList(), " or "))
                .findFirst()
                .orElseGet(() -> Wording.resources(constraints.demand().acceleratorNames(), " and "));
    }

    /** The GPU memory, in GiB, of what the pod asks for by a slice, a model or a pool; 0 if it asks for none, or that is unknown. */
    public int wantedGib() {
        OptionalInt slice = constraints.demand().acceleratorNames().stream()
                .flatMapToInt(name -> Machines.sliceGib(name).stream())
                .max();
        Vocabulary vocabulary = constraints.index().vocabulary();
        return slice.orElseGet(() -> constraints
                .everyConstraint()
                .filter(constraint -> !constraint.named().isEmpty())
                .mapToInt(constraint -> {
                    boolean picksHardware = constraint.topic() == NodeConstraint.Topic.MODEL
                            || constraint.requirements().stream()
                                    .anyMatch(each -> vocabulary.dimension(each.key()) == Dimension.POOL
                                            || each.key().equals(MachineType.LABEL));
                    int existing = picksHardware
                            ? constraints
                                    .index()
                                    .leastGpuMemory(constraint
                                            .match(constraints.index())
                                            .best()
                                            .and(constraints.offering()))
                            : 0;
                    return existing > 0 || constraint.topic() != NodeConstraint.Topic.MODEL
                            ? existing
                            : constraint.named().stream()
                                    .limit(16)
                                    .mapToInt(name ->
                                            vocabulary.catalog().machines().gibOf(Text.name(name)))
                                    .min()
                                    .orElse(0);
                })
                .max()
                .orElse(0));
    }

    /** The candidates that the pod could run on if someone gave it every toleration, as Kueue may for a flavor. */
    public CandidateSet remainingIfTolerated() {
        return union(passingAllBut(
                FILTERS.stream().filter(TaintFilter.class::isInstance).collect(toSet())));
    }

    /** The candidates that it could run on if they were large enough. */
    public CandidateSet remainingAtAnySize() {
        return union(passingAllBut(FILTERS.stream()
                .filter(filter -> filter.code() == Code.TOO_LARGE)
                .collect(toSet())));
    }
}
