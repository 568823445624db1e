package io.gpuusher.inventory;

import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;

/**
 * The candidates, indexed so that a question costs a few operations on bit sets however many there are.
 *
 * <p>Columns for the labels and resources that most decisions need are built up front, and others on first use. The next index
 * shares those that a change leaves as they are.
 */
public final class CandidateIndex {
    /** One taint, and the candidates that carry it. */
    public record Tainted(Taint taint, TaintClass taintClass, Match holders) {}

    private final Vocabulary vocabulary;
    private final Roster roster;
    private final Match all;
    private final Match nodes;
    private final Match stranger;
    private final Match unknownTaints;
    private final TaintColumn taints;
    private final Names names;
    private final Map<String, String> poolsByObjectName = new HashMap<>();
    private final Map<String, Match> zones;
    private final Map<String, Match> models;
    private final List<Catalog.Platform> platforms;
    private final NamedColumns<LabelColumn.Cell, LabelColumn> labels;
    private final NamedColumns<ResourceColumn.Cell, ResourceColumn> resources;

    /**
     * @param live the nodes by pool, each pool's in the order of their names
     * @param others every candidate that is not a node
     * @param previous saves work, and changes no answer
     */
    public CandidateIndex(
            SortedMap<String, List<Candidate>> live,
            List<Candidate> others,
            Vocabulary vocabulary,
            Optional<CandidateIndex> previous) {
        this.vocabulary = vocabulary;
        roster = new Roster(
                live, others, Candidate.unknown(Source.UNSEEN, "", "no node of that name has joined yet"), vocabulary);
        BitSet last = new BitSet();
        last.set(roster.candidates().size() - 1);
        stranger = Match.surely(last).doubted();

        Succession next = new Succession(previous, roster, vocabulary);
        all = next.column(
                CandidateIndex::all,
                candidate -> candidate.doubt().isEmpty(),
                cells -> cells.where(sure -> sure)
                        .or(cells.where(any -> true).doubted())
                        .without(stranger));
        nodes = next.column(CandidateIndex::nodes, Candidate::isNode, cells -> cells.where(node -> node));
        unknownTaints = next.column(
                CandidateIndex::unknownTaints, Candidate::allTaintsKnown, cells -> cells.where(known -> !known));
        zones = next.column(
                CandidateIndex::zones,
                candidate -> vocabulary.zone(candidate.labels().fixed()),
                CandidateIndex::byValue);
        models = next.column(
                CandidateIndex::models,
                candidate -> vocabulary.model(candidate.labels().fixed()),
                CandidateIndex::byValue);
        taints = next.column(index -> index.taints, Candidate::taints, cells -> TaintColumn.of(cells, vocabulary));
        names = next.column(index -> index.names, Names.Cell::of, Names::of);
        labels = next.columns(index -> index.labels, key -> LabelColumn.aspect(key, vocabulary), LabelColumn::new);
        resources = next.columns(
                index -> index.resources, name -> ResourceColumn.aspect(name, vocabulary), ResourceColumn::new);

        others.stream()
                .filter(other -> other.source() == Source.DECLARED)
                .forEach(declared -> poolsByObjectName.put(declared.name(), declared.pool(vocabulary)));
        platforms = vocabulary.catalog().platforms().stream()
                .filter(platform -> platform.markers().stream().anyMatch(this::lists))
                .toList();
        buildUsualColumns();
    }

    private static Map<String, Match> byValue(Cells<String> cells) {
        return Collections.unmodifiableMap(cells.grouped(value -> value.isEmpty() ? List.of() : List.of(value)));
    }

    private void buildUsualColumns() {
        Stream.of(vocabulary.poolLabels(), vocabulary.modelLabels(), List.of(Vocabulary.ZONE))
                .flatMap(List::stream)
                .filter(this::lists)
                .forEach(this::label);
        advertised().stream()
                .filter(name -> name.equals("cpu") || name.equals("memory") || vocabulary.isAccelerator(name))
                .forEach(this::resource);
    }

    Roster roster() {
        return roster;
    }

    public Vocabulary vocabulary() {
        return vocabulary;
    }

    /** Every candidate, each with the best answer that it can give. */
    public Match all() {
        return all;
    }

    public Match nodes() {
        return nodes;
    }

    /** Stands for a node that a pod is bound to by name and that we have not seen. It is not part of {@link #all}. */
    public Match stranger() {
        return stranger;
    }

    public Match unknownTaints() {
        return unknownTaints;
    }

    /** Every taint but the lifecycle ones, sorted. */
    public List<Tainted> taints() {
        return taints.lasting();
    }

    public boolean isLifecycleKey(String key) {
        return taints.lifecycleKeys().contains(key);
    }

    /** The resource names that some candidate lists, sorted. */
    public Set<String> advertised() {
        return names.resources();
    }

    public boolean lists(String key) {
        return names.labelKeys().contains(key);
    }

    public List<Catalog.Platform> platforms() {
        return platforms;
    }

    public Map<String, Match> zones() {
        return zones;
    }

    public Map<String, Match> models() {
        return models;
    }

    public Candidate candidate(int position) {
        return roster.candidates().get(position);
    }

    public List<Candidate> candidates() {
        return roster.candidates().subList(0, stranger.next(0));
    }

    public String pool(int position) {
        return roster.pool(position);
    }

    /** A declared pool may have a name of its own beside the value of its pool label. */
    public String poolCalled(String name) {
        return poolsByObjectName.getOrDefault(name, name);
    }

    /** The pools that these candidates belong to, sorted. */
    public List<String> pools(Match among) {
        return roster.pools(among);
    }

    public LabelColumn label(String key) {
        // All the keys that no one lists and that mean nothing to us have the same column.
        boolean distinct =
                lists(key) || vocabulary.dimension(key) != Dimension.OTHER || key.equals(Requirement.NODE_NAME);
        return labels.get(
                distinct
                        ? key
                        : vocabulary.catalog().keys().daemon().contains(key) ? "feature.node.kubernetes.io/?" : "?");
    }

    public ResourceColumn resource(String name) {
        return resources.get(name);
    }

    public Match match(Requirement requirement) {
        return requirement.isUnderstood()
                ? label(requirement.key()).match(requirement)
                : all.or(stranger).doubted();
    }

    /** The candidates that meet at least one of the terms. */
    public Match matchAny(List<Term> terms) {
        return Match.anyOf(
                terms,
                term -> term.requirements().stream()
                        .map(this::match)
                        .reduce(Match::and)
                        .orElse(Match.NONE));
    }
}
