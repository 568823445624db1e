package io.gpuusher.inventory.candidate;

import io.gpuusher.catalog.TaintClass;
import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.model.Taint;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Something that a pod could run on: a node, or a description of nodes that may come.
 *
 * @param name the node's, or that of the object that describes the pool
 * @param standings of those of its taints that are not simply its own
 * @param allTaintsKnown false if it may carry more taints than those listed
 * @param doubt why it can answer no better than maybe; empty if it can answer yes
 * @param optIn absent if it counts for every pod
 */
public record Candidate(
        Source source,
        String name,
        Labels labels,
        List<Taint> taints,
        Map<Taint, TaintStanding> standings,
        boolean allTaintsKnown,
        Capacity capacity,
        String doubt,
        Optional<OptInLabel> optIn) {
    /** The pool of nodes that have neither a pool label nor a model. */
    public static final String NO_POOL = "(unlabelled)";

    public Candidate(
            Source source,
            String name,
            Labels labels,
            List<Taint> taints,
            boolean allTaintsKnown,
            Capacity capacity,
            String doubt) {
        this(source, name, labels, taints, Map.of(), allTaintsKnown, capacity, doubt, Optional.empty());
    }

    /** A candidate of which nothing is known, and which may therefore suit any pod. */
    public static Candidate unknown(Source source, String name, String doubt) {
        return unknown(source, name, Labels.UNKNOWN, doubt);
    }

    public static Candidate unknown(Source source, String name, Labels labels, String doubt) {
        return new Candidate(source, name, labels, List.of(), false, Capacity.UNKNOWN, doubt);
    }

    public boolean isNode() {
        return source.equals(Source.NODE);
    }

    /** Whether it only stands for what we cannot see, and is no pool to send anyone to. */
    public boolean isGuess() {
        return !doubt.isEmpty()
                && (source.strength() == Source.Strength.HINT
                        || (!isNode()
                                && !source.equals(Source.REMEMBERED)
                                && capacity.amounts().isEmpty()));
    }

    /** Whether it is a node that is up and schedulable. */
    public boolean isUsableNow(Vocabulary vocabulary) {
        return isNode()
                && doubt.isEmpty()
                && taints.stream()
                        .noneMatch(taint -> taint.blocks()
                                && (standing(taint).isFence() || vocabulary.classify(taint) == TaintClass.LIFECYCLE));
    }

    public Candidate with(Capacity other) {
        return new Candidate(source, name, labels, taints, standings, allTaintsKnown, other, doubt, optIn);
    }

    public Candidate with(Labels other) {
        return new Candidate(source, name, other, taints, standings, allTaintsKnown, capacity, doubt, optIn);
    }

    public TaintStanding standing(Taint taint) {
        return standings.getOrDefault(taint, TaintStanding.OWN);
    }

    public Candidate withStandings(Map<Taint, TaintStanding> others) {
        return others.equals(standings)
                ? this
                : new Candidate(source, name, labels, taints, others, allTaintsKnown, capacity, doubt, optIn);
    }

    public Candidate doubting(String why) {
        return new Candidate(source, name, labels, taints, standings, allTaintsKnown, capacity, why, optIn);
    }

    public Candidate behind(OptInLabel other) {
        return new Candidate(
                source, name, labels, taints, standings, allTaintsKnown, capacity, doubt, Optional.of(other));
    }

    /** Nodes without a pool label are grouped by model. */
    public String pool(Vocabulary vocabulary) {
        String pool = vocabulary.pool(labels.fixed());
        if (!pool.isEmpty()) {
            return pool;
        }
        String fallback = isNode() ? vocabulary.model(labels.fixed()) : name;
        return fallback.isEmpty() ? NO_POOL : fallback;
    }
}
