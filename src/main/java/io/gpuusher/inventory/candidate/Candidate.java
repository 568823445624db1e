package io.gpuusher.inventory.candidate;

import io.gpuusher.catalog.Vocabulary;
import io.gpuusher.model.Taint;
import java.util.List;

/**
 * Something that a pod could run on: a node, or a description of nodes that may come.
 *
 * @param name the node's, or that of the object that describes the pool
 * @param allTaintsKnown false if it may carry more taints than those listed
 * @param doubt why it can answer no better than maybe; empty if it can answer yes
 */
public record Candidate(
        Source source,
        String name,
        Labels labels,
        List<Taint> taints,
        boolean allTaintsKnown,
        Capacity capacity,
        String doubt) {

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

    public Candidate with(Capacity other) {
        return new Candidate(source, name, labels, taints, allTaintsKnown, other, doubt);
    }

    /** Nodes without a pool label are grouped by model. */
    public String pool(Vocabulary vocabulary) {
        String pool = vocabulary.pool(labels.fixed());
        if (!pool.isEmpty()) {
            return pool;
        }
        String fallback = isNode() ? vocabulary.model(labels.fixed()) : name;
        return fallback.isEmpty() ? "(unlabelled)" : fallback;
    }
}
