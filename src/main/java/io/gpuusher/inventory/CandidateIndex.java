package io.gpuusher.inventory;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The candidates, indexed so that a question costs a few operations on bit sets however many there are.
 *
 * <p>Columns for the labels and resources that most decisions need are built up front. Others are built on first use and kept.
 */
public final class CandidateIndex {
    /** Pods can name any key, so the columns kept for them are bounded. */
    private static final int COLUMNS_KEPT = 256;

    /** One taint, and the candidates that carry it. */
    public record Tainted(Taint taint, TaintClass taintClass, Match holders) {}

    private final Vocabulary vocabulary;
    private final Roster roster;
    private final Match all;
    private final Match nodes;
    private final Match stranger;
    private final Match unknownTaints;
    private final List<Tainted> taints = new ArrayList<>();
    private final Set<String> lifecycleKeys = new HashSet<>();
    private final SortedSet<String> advertised = new TreeSet<>();
    private final Set<String> listedKeys = new HashSet<>();
    private final Map<String, String> poolsByObjectName = new HashMap<>();
    private final Map<String, Match> zones;
    private final Map<String, Match> models;
    private final List<Catalog.Platform> platforms;
    private final Map<String, LabelColumn> labelColumns = new ConcurrentHashMap<>();
    private final Map<String, ResourceColumn> resourceColumns = new ConcurrentHashMap<>();

    public CandidateIndex(List<Candidate> candidates, Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
        roster = new Roster(
                candidates, Candidate.unknown(Source.UNSEEN, "", "no node of that name has joined yet"), vocabulary);
        BitSet last = new BitSet();
        last.set(candidates.size());
        stranger = Match.surely(last).doubted();
        all = roster.where(candidate -> candidate.doubt().isEmpty())
                .or(roster.where(candidate -> true).doubted())
                .without(stranger);
        nodes = roster.where(Candidate::isNode);
        unknownTaints = roster.where(candidate -> !candidate.allTaintsKnown());
        zones = groupedBy(vocabulary::zone);
        models = groupedBy(vocabulary::model);
        indexTaints();
        indexNames();
        platforms = vocabulary.catalog().platforms().stream()
                .filter(platform -> platform.markers().stream().anyMatch(listedKeys::contains))
                .toList();
        Stream.of(vocabulary.poolLabels(), vocabulary.modelLabels(), List.of(Vocabulary.ZONE))
                .flatMap(List::stream)
                .filter(listedKeys::contains)
                .forEach(this::label);
        advertised.stream()
                .filter(name -> name.equals("cpu") || name.equals("memory") || vocabulary.isAccelerator(name))
                .forEach(this::resource);
    }

    private Map<String, Match> groupedBy(Function<Map<String, String>, String> label) {
        SortedMap<String, Match> groups = roster.grouped(
                candidate -> List.of(label.apply(candidate.labels().fixed())));
        groups.remove("");
        return Collections.unmodifiableMap(groups);
    }

    private void indexTaints() {
        roster.grouped(Candidate::taints).forEach((taint, holders) -> {
            TaintClass taintClass = vocabulary.classify(taint);
            if (taintClass == TaintClass.LIFECYCLE) {
                lifecycleKeys.add(taint.key());
            } else {
                taints.add(new Tainted(taint, taintClass, holders));
            }
        });
    }

    private void indexNames() {
        Set<String> resources = new HashSet<>();
        // Like nodes share their set of keys.
        Set<Set<String>> keySets = Collections.newSetFromMap(new IdentityHashMap<>());
        roster.forEach((candidate, position) -> {
            resources.addAll(candidate.capacity().amounts().keySet());
            keySets.add(candidate.labels().fixed().keySet());
            listedKeys.addAll(candidate.labels().provisioned());
            candidate.labels().choices().forEach(choice -> listedKeys.add(choice.key()));
            if (candidate.source() == Source.DECLARED) {
                poolsByObjectName.put(candidate.name(), roster.pool(position));
            }
        });
        keySets.forEach(listedKeys::addAll);
        advertised.addAll(resources);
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
        return Collections.unmodifiableList(taints);
    }

    public boolean isLifecycleKey(String key) {
        return lifecycleKeys.contains(key);
    }

    /** The resource names that some candidate lists, sorted. */
    public Set<String> advertised() {
        return Collections.unmodifiableSet(advertised);
    }

    public boolean lists(String key) {
        return listedKeys.contains(key);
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
        boolean distinct = listedKeys.contains(key)
                || vocabulary.dimension(key) != Dimension.OTHER
                || key.equals(Requirement.NODE_NAME);
        String shared = distinct
                ? key
                : vocabulary.catalog().keys().daemon().contains(key) ? "feature.node.kubernetes.io/?" : "?";
        return kept(labelColumns, shared, unused -> new LabelColumn(shared, roster, vocabulary));
    }

    public ResourceColumn resource(String name) {
        return kept(resourceColumns, name, unused -> new ResourceColumn(name, roster, vocabulary));
    }

    private static <C> C kept(Map<String, C> columns, String key, Function<String, C> build) {
        C column = columns.get(key);
        if (column != null) {
            return column;
        }
        return columns.size() < COLUMNS_KEPT ? columns.computeIfAbsent(key, build) : build.apply(key);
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
