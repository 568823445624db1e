package io.gpuusher.inventory.index;

import com.google.common.cache.CacheBuilder;
import io.gpuusher.catalog.Catalog;
import io.gpuusher.catalog.Dimension;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.inventory.candidate.Candidate;
import io.gpuusher.inventory.candidate.Source;
import io.gpuusher.model.Answer;
import io.gpuusher.model.Requirement;
import io.gpuusher.model.Term;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The candidates, indexed so that a question costs a few operations on bit sets however many there are.
 *
 * <p>Columns for the labels and resources that most decisions need are built up front, and others on first use. The next index
 * shares those that a change leaves as they are.
 */
public final class CandidateIndex {

    private static final int RESULTS_KEPT = 64;

    private final Vocabulary vocabulary;
    private final CandidateOrder order;
    private final CandidateSet all;
    private final CandidateSet nodes;
    private final CandidateSet unknownNode;
    private final CandidateSet unknownTaints;
    private final CandidateSet known;
    private final CandidateSet managed;
    private final CandidateSet karpenter;
    private final OptInColumn optIns;
    private final TaintColumn taints;
    private final Names names;
    private final Map<String, String> poolsByObjectName = new HashMap<>();
    private final Map<String, CandidateSet> zones;
    private final Map<String, CandidateSet> models;
    private final NavigableMap<Integer, CandidateSet> gpuMemory;
    private final List<Catalog.Platform> platforms;
    private final NamedColumns<LabelColumn.Cell, LabelColumn> labels;
    private final NamedColumns<ResourceColumn.Cell, ResourceColumn> resources;
    private final Map<Object, Object> derived = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(RESULTS_KEPT)
            .build()
            .asMap();
    /** A class's terms may name every node, and all its claims share the one list. */
    private final Map<List<Term>, CandidateSet> volumeMatches = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .weakKeys()
            .maximumSize(RESULTS_KEPT)
            .<List<Term>, CandidateSet>build()
            .asMap();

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
        order = new CandidateOrder(
                live, others, Candidate.unknown(Source.UNSEEN, "", "no node of that name has joined yet"), vocabulary);
        BitSet last = new BitSet();
        last.set(order.candidates().size() - 1);
        unknownNode = CandidateSet.surely(last).doubted();

        ColumnReuse next = new ColumnReuse(previous, order, vocabulary);
        all = next.column(
                CandidateIndex::all,
                candidate -> candidate.doubt().isEmpty(),
                cells -> cells.where(sure -> sure)
                        .or(cells.where(any -> true).doubted())
                        .without(unknownNode));
        nodes = next.column(CandidateIndex::nodes, Candidate::isNode, cells -> cells.where(node -> node));
        unknownTaints = next.column(
                CandidateIndex::unknownTaints, Candidate::allTaintsKnown, cells -> cells.where(known -> !known));
        known = next.column(CandidateIndex::known, Candidate::isGuess, cells -> cells.where(guess -> !guess));
        managed = next.column(
                index -> index.managed,
                candidate -> candidate.labels().platform(),
                cells -> cells.where(platform -> !platform.isEmpty()));
        karpenter = next.column(
                index -> index.karpenter, Candidate::source, cells -> cells.where(Source.KARPENTER::equals));
        optIns = next.column(CandidateIndex::optIns, Candidate::optIn, OptInColumn::new);
        zones = next.column(
                CandidateIndex::zones,
                candidate -> candidate.labels().zones(vocabulary),
                cells -> Collections.unmodifiableMap(cells.grouped(each -> each)));
        models = next.column(
                CandidateIndex::models,
                candidate -> vocabulary.modelOrMachines(candidate.labels().fixed()),
                CandidateIndex::byValue);
        // Like nodes differ in their other labels, and working out a model's memory takes several patterns.
        Map<List<String>, Integer> sizes = new HashMap<>();
        gpuMemory = next.column(
                CandidateIndex::gpuMemory,
                candidate -> sizes.computeIfAbsent(
                        vocabulary.gpuLabels(candidate.labels().fixed()),
                        unused -> vocabulary.gpuGib(candidate.labels().fixed())),
                cells -> Collections.unmodifiableNavigableMap(
                        new TreeMap<>(cells.grouped(gib -> gib == 0 ? List.<Integer>of() : List.of(gib)))));
        taints = next.column(index -> index.taints, TaintColumn.Cell::of, cells -> TaintColumn.of(cells, vocabulary));
        names = next.column(index -> index.names, Names.Cell::of, Names::of);
        labels = next.columns(index -> index.labels, key -> LabelColumn.aspect(key, vocabulary), LabelColumn::new);
        resources = next.columns(
                index -> index.resources,
                name -> ResourceColumn.aspect(name, vocabulary),
                cells -> new ResourceColumn(cells.held()));

        others.stream()
                .filter(other -> other.source().equals(Source.DECLARED))
                .forEach(declared -> poolsByObjectName.put(declared.name(), declared.pool(vocabulary)));
        platforms = vocabulary.catalog().platforms().stream()
                .filter(platform -> platform.markers().stream().anyMatch(this::lists)
                        || others.stream()
                                .anyMatch(other -> other.labels().platform().equals(platform.name())))
                .toList();
        buildUsualColumns();
    }

    private static Map<String, CandidateSet> byValue(Cells<String> cells) {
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

    CandidateOrder order() {
        return order;
    }

    public Vocabulary vocabulary() {
        return vocabulary;
    }

    /** Every candidate, each with the best answer that it can give. */
    public CandidateSet all() {
        return all;
    }

    /** All but the guesses. */
    public CandidateSet known() {
        return known;
    }

    public OptInColumn optIns() {
        return optIns;
    }

    public CandidateSet nodes() {
        return nodes;
    }

    /** Stands for a node that a pod is bound to by name and that we have not seen. It is not part of {@link #all}. */
    public CandidateSet unknownNode() {
        return unknownNode;
    }

    public CandidateSet unknownTaints() {
        return unknownTaints;
    }

    /** Every taint but the lifecycle ones, sorted. */
    public List<Tainted> taints() {
        return taints.lasting();
    }

    public boolean isLifecycleKey(String key) {
        return taints.passingKeys().contains(key);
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

    public Map<String, CandidateSet> zones() {
        return zones;
    }

    public Map<String, CandidateSet> models() {
        return models;
    }

    public Candidate candidate(int position) {
        return order.candidates().get(position);
    }

    public List<Candidate> candidates() {
        return order.candidates().subList(0, unknownNode.next(0));
    }

    public String pool(int position) {
        return order.pool(position);
    }

    /** A declared pool may have a name of its own beside the value of its pool label. */
    public String poolCalled(String name) {
        return poolsByObjectName.getOrDefault(name, name);
    }

    /** The pools that these candidates belong to, sorted. */
    public List<String> pools(CandidateSet among) {
        return order.pools(among);
    }

    public CandidateSet members(String pool) {
        return order.members(pool);
    }

    public LabelColumn label(String key) {
        return labels.get(lists(key) ? key : vocabulary.likeUnlisted(key));
    }

    public ResourceColumn resource(String name) {
        return resources.get(name);
    }

    public CandidateSet match(Requirement requirement) {
        if (!requirement.isUnderstood()) {
            return all.or(unknownNode).doubted();
        }
        String key = requirement.key();
        LabelColumn column = label(key);
        CandidateSet match = column.match(requirement);
        if (vocabulary.isAboutState(requirement)) {
            return match.or(all.doubted());
        }
        if (!requirement.isIn()) {
            return match;
        }
        // A node that is yet to come cannot have the name of one that is here.
        if ((key.equals(Requirement.NODE_NAME) || key.equals("kubernetes.io/hostname"))
                && column.values().containsAll(requirement.values())) {
            return match.best();
        }
        return vocabulary.dimension(key) == Dimension.MODEL && isMisspelt(requirement, column)
                ? match.without(managed)
                : match;
    }

    /** Whether Karpenter would make up a value for this label on one of these candidates, if a pod said {@code NotIn} of it. */
    public boolean mayInventValue(String key, CandidateSet among) {
        return among.intersects(karpenter)
                && !vocabulary.catalog().keys().standard().contains(key)
                && vocabulary.catalog().platforms().stream()
                        .noneMatch(platform -> platform.machineLabels().containsKey(key))
                && match(new Requirement(key, Requirement.DOES_NOT_EXIST, List.of()))
                        .and(karpenter)
                        .intersects(among);
    }

    private boolean isMisspelt(Requirement model, LabelColumn column) {
        for (String value : model.values()) {
            if (column.values().contains(value) || !vocabulary.catalog().isMisspeltModel(model.key(), value)) {
                return false;
            }
        }
        return true;
    }

    /** The candidates that meet at least one of the terms. */
    public CandidateSet matchAny(List<Term> terms) {
        return CandidateSet.anyOf(
                terms,
                term -> term.requirements().stream()
                        .map(this::match)
                        .reduce(CandidateSet::and)
                        .orElse(CandidateSet.NONE));
    }

    /** The same for a volume's terms, worked out once. */
    public CandidateSet matchVolume(List<Term> terms) {

        return volumeMatches.computeIfAbsent(terms, this::matchAny);
    }

    /** Something that follows from this index and the key alone, worked out once. */
    public <T> T derived(Object key, Class<T> type, Supplier<T> work) {

        return type.cast(derived.computeIfAbsent(key, unused -> work.get()));
    }

    /** The accelerator names that some candidate surely has. */
    public List<String> offeredAccelerators() {
        return advertised().stream()
                .filter(name -> vocabulary.isAccelerator(name)
                        && resource(name).offered().answer() == Answer.YES)
                .toList();
    }

    /** The names of the groups, such as {@link #zones}, that have some of these candidates. */
    public static List<String> among(Map<String, CandidateSet> groups, CandidateSet candidates) {
        return groups.entrySet().stream()
                .filter(group -> group.getValue().intersects(candidates))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** By the nominal memory of each device, in GiB, where that is known. */
    public NavigableMap<Integer, CandidateSet> gpuMemory() {
        return gpuMemory;
    }

    public CandidateSet withGpuMemory(int leastGib) {
        return CandidateSet.anyOf(gpuMemory.tailMap(leastGib, true).values(), each -> each);
    }

    /** The least GPU memory known among these; 0 if none is known. */
    public int leastGpuMemory(CandidateSet among) {
        return gpuMemory.entrySet().stream()
                .filter(size -> size.getValue().intersects(among))
                .mapToInt(Map.Entry::getKey)
                .findFirst()
                .orElse(0);
    }

    /** The candidates by an aspect of theirs, without those that have none. It takes a pass over all, so it is not for requests. */
    public <K> Map<K, CandidateSet> by(Function<Candidate, Optional<K>> aspect) {
        Map<K, BitSet> holders = new HashMap<>();
        order.cells(aspect)
                .forEach((cell, position) -> cell.ifPresent(key ->
                        holders.computeIfAbsent(key, unused -> new BitSet()).set(position)));
        return holders.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, each -> CandidateSet.surely(each.getValue())));
    }

    public int size() {
        return order.candidates().size();
    }
}
